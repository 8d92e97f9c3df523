// Shows the table as it was at an earlier commit, or as another seat sees it. Nothing is changed.
import { batch, signal } from "@preact/signals";
import { client, head, type RollbookError, runQuery, viewOverride } from "../kit/index.ts";
import { fetchNextPlayed } from "./story-queries.ts";

const STEP_MS = 1_100;

/** The view that the user asked for. `viewOverride` follows once the server has answered. */
export const requestedView = signal<{ at?: number; seat?: string }>({});
export const playing = signal(false);
export const viewError = signal<RollbookError>();

let fetching = false;
let behind = false;
let unsubscribers: (() => void)[] = [];
let stepTimer: ReturnType<typeof setTimeout> | undefined;

/** One request at a time: while the slider is dragged, only the latest position is fetched next. */
async function fetchView(): Promise<void> {
  behind = true;
  if (fetching) return;
  fetching = true;
  while (behind && unsubscribers.length > 0) {
    behind = false;
    const { at, seat } = requestedView.value;
    try {
      const view = await runQuery("view", { at, as_seat: seat });
      if (unsubscribers.length > 0) viewOverride.value = { at, seat, view };
      viewError.value = undefined;
    } catch (error) {
      viewError.value = error as RollbookError;
      playing.value = false;
    }
  }
  fetching = false;
  if (playing.value) scheduleNextStep();
}

function requestView(where: { at?: number; seat?: string }): void {
  if (where.at === undefined && where.seat === undefined) {
    returnToLiveView();
    return;
  }
  requestedView.value = where;
  if (unsubscribers.length === 0) {
    unsubscribers = [
      client().on("view", () => requestedView.value.at === undefined && fetchView()),
      client().on("reset", returnToLiveView),
    ];
  }
  fetchView();
}

/** Shows the table just after this commit. A number past the newest commit means the present. */
export function viewAt(seq: number): void {
  if (seq > head.value) playing.value = false;
  requestView({ ...requestedView.value, at: seq > head.value ? undefined : Math.max(1, seq) });
}

export const viewAs = (seat: string): void => requestView({ ...requestedView.value, seat });

export function returnToLiveView(): void {
  for (const stop of unsubscribers.splice(0)) stop();
  batch(() => {
    requestedView.value = {};
    playing.value = false;
    viewOverride.value = viewError.value = undefined;
  });
}

function scheduleNextStep(): void {
  clearTimeout(stepTimer);
  stepTimer = setTimeout(async () => {
    const at = requestedView.value.at ?? head.value;
    const next = await fetchNextPlayed(at).catch(() => at + 1);
    if (playing.value) viewAt(next);
  }, STEP_MS);
}

export function togglePlaying(): void {
  playing.value = !playing.value;
  if (playing.value) scheduleNextStep();
}
