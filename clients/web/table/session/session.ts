// This tab's connection and view, as signals. Panels read these, so they follow a `ViewOverride` too.
import { batch, computed, effect, signal } from "@preact/signals";
import {
  type ArgsOf,
  type CommandName,
  type QueryName,
  type QueryOptions,
  type ResultOf,
  RollbookError,
  type Status,
  Table,
  type View,
} from "../../client/src/index.ts";
import { loadDrafts } from "./drafts.ts";
import { post, resumeOutbox, type SendOptions } from "./outbox.ts";

/** A view other than the live one: as it was `at` a commit, or as another `seat` has it. */
export interface ViewOverride {
  at?: number;
  seat?: string;
  view: View;
}

let table: Table;
let heldToken: string;
const live = signal<View>();

export const connection = signal<Status>("connecting");
export const online = signal<readonly string[]>([]);
/** The newest commit. */
export const head = signal(0);
export const viewOverride = signal<ViewOverride>();
/** The game as it stood before some entry, while a form that edits that point of the story is open. */
export const viewThen = signal<View>();
/** Options and content, by shelf. It is undefined until first fetched. */
export const rules = signal<ResultOf<"rules">>();

export const seated = computed(() => live.value !== undefined);
export const liveView = computed(() => live.value as View);
export const view = computed(() => viewOverride.value?.view ?? viewThen.value ?? liveView.value);
/** The seat that `view` is shown as. */
export const seat = computed(() => viewOverride.value?.seat ?? table.seat);
export const role = computed(() => liveView.value.seats[seat.value]?.role ?? "spectator");
export const isGm = computed(() => role.value === "gm");
/** False while the page shows the past, or another seat's view. */
export const canAct = computed(() => viewOverride.value === undefined);

/** The connection itself, with the seat and role that this tab really has. */
export const client = (): Table => table;

export const seatToken = (): string => heldToken;

/** Names this seat among all that the browser has held. */
export const seatId = (): string => `${table.id} ${table.seat}`;

/** For a refusal whose cause later play may mend: the command, and the newest commit when it was refused. */
export const refusedCommands = new WeakMap<object, { command: object; at: number }>();

export function takeSeat(token: string): void {
  heldToken = token;
  table = new Table(location.href, token);
  const stopWaiting = table.on("view", () => {
    stopWaiting();
    loadDrafts(seatId());
    resumeOutbox(table);
  });
  table.on("view", (next) =>
    batch(() => {
      live.value = next;
      head.value = table.seq;
    }),
  );
  table.on("online", (seats) => (online.value = seats));
  table.on("status", (status) => (connection.value = status));
  table.on("reset", () => (viewOverride.value = undefined));
  const homebrew = computed(() => JSON.stringify(live.value?.homebrew));
  effect(() => void (homebrew.value && fetchRules()));
}

const RULES_RETRY_MS = 2_000;

async function fetchRules(): Promise<void> {
  try {
    rules.value = await table.query("rules", {});
  } catch {
    if (table.status !== "closed") setTimeout(fetchRules, RULES_RETRY_MS);
  }
}

// What is `invalid` stays so. A `stale` command would pass a preview at once, and its sender must hear of it.
const MENDABLE = ["rule", "forbidden", "not_found", "limit"];

export async function send<N extends CommandName>(
  name: N,
  args: ArgsOf<N>,
  options: SendOptions = {},
): Promise<ResultOf<N>> {
  if (!canAct.value) {
    throw new RollbookError({
      code: "forbidden",
      message: "You are only looking: go back to the table to act",
    });
  }
  if (options.typed?.some(({ face }) => Number.isNaN(face))) {
    throw new RollbookError({
      code: "invalid",
      message: "Mend the real dice that are marked, or empty their boxes",
    });
  }
  return post(table, name, args, options).catch((error: RollbookError) => {
    if (MENDABLE.includes(error.code)) {
      refusedCommands.set(error, { command: { name, args, anyway: options.anyway }, at: head.value });
    }
    throw error;
  });
}

export function runQuery<N extends QueryName>(
  name: N,
  args: ArgsOf<N>,
  options?: QueryOptions,
): Promise<ResultOf<N>> {
  return table.query(name, args, options);
}

export const seatName = (id: string | null | undefined): string =>
  liveView.value.seats[id ?? ""]?.name ?? "Nobody";
