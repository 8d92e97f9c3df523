// Looking at the past, or through another seat's eyes. The live table is untouched.
import { batch, signal } from "@preact/signals";
import { ask, client, head, looking, type RollbookError } from "../kit/index.ts";

const STEP_MS = 1_100;

/** Where the reader has asked to look. `looking` follows once the server has answered. */
export const wanted = signal<{ at?: number; seat?: string }>({});
export const playing = signal(false);
export const lookingFault = signal<RollbookError>();

let fetching = false;
let behind = false;
let deafen: (() => void)[] = [];
let stepper: ReturnType<typeof setTimeout> | undefined;

/** One question at a time: while scrubbing, only the newest wish is fetched next. */
async function fetchView(): Promise<void> {
  behind = true;
  if (fetching) return;
  fetching = true;
  while (behind && deafen.length > 0) {
    behind = false;
    const { at, seat } = wanted.value;
    try {
      const view = await ask("view", { at, as_seat: seat });
      if (deafen.length > 0) looking.value = { at, seat, view };
      lookingFault.value = undefined;
    } catch (error) {
      lookingFault.value = error as RollbookError;
      playing.value = false;
    }
  }
  fetching = false;
  if (playing.value) playOn();
}

function look(where: { at?: number; seat?: string }): void {
  if (where.at === undefined && where.seat === undefined) {
    stopLooking();
    return;
  }
  wanted.value = where;
  if (deafen.length === 0) {
    deafen = [
      client().on("view", () => wanted.value.at === undefined && fetchView()),
      client().on("reset", stopLooking),
    ];
  }
  fetchView();
}

/** Look at the table just after this commit. Past the newest, it is the present. */
export function lookAt(seq: number): void {
  if (seq > head.value) playing.value = false;
  look({ ...wanted.value, at: seq > head.value ? undefined : Math.max(1, seq) });
}

export const lookAs = (seat: string): void => look({ ...wanted.value, seat });

export function stopLooking(): void {
  for (const stop of deafen.splice(0)) stop();
  batch(() => {
    wanted.value = {};
    playing.value = false;
    looking.value = lookingFault.value = undefined;
  });
}

function playOn(): void {
  clearTimeout(stepper);
  stepper = setTimeout(() => playing.value && lookAt((wanted.value.at ?? head.value) + 1), STEP_MS);
}

export function togglePlaying(): void {
  playing.value = !playing.value;
  if (playing.value) playOn();
}
