import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import {
  Badge,
  type LoggedCommit,
  runQuery,
  type ShownCommit,
  seatName,
  viewOverride,
} from "../kit/index.ts";
import type { Row } from "./rows.ts";
import { entryNumber } from "./story.ts";

const REMEMBERED = 400;
const VERBS = { undo: "undone", redo: "undone", rewind: "rewound", amend: "amended", revise: "struck" };

// The commits that struck others. One rewind may strike a whole window, so each is fetched once.
const strikers = signal(new Map<number, LoggedCommit>());
const asked = new Set<number>();

async function fetchStriker(seq: number): Promise<void> {
  if (asked.size > REMEMBERED) asked.clear();
  asked.add(seq);
  const [commit] = (await runQuery("log", { after: seq - 1, limit: 1 })).commits;
  if (commit) strikers.value = new Map([...strikers.value].slice(-REMEMBERED)).set(seq, commit);
}

/** Refetches a cached commit when its text is withdrawn, so that its reason is no longer shown. */
export function reviseStrikers({ events }: ShownCommit): void {
  for (const event of events) {
    if (event.type === "TextWithdrawn" && strikers.value.has(event.seq))
      fetchStriker(event.seq).catch(() => {});
  }
}

/** Whether this commit was an undo, a redo or another tool. Known only once `StruckBy` has fetched it. */
export const toolOf = (seq: number) =>
  strikers.value.get(seq)?.events.find((event) => event.type === "HistoryChanged")?.tool;

export function StruckBy({ seq, entry }: { seq: number; entry: Row }) {
  useEffect(() => {
    if (!asked.has(seq)) fetchStriker(seq).catch(() => asked.delete(seq));
  }, [seq]);
  const striker = strikers.value.get(seq);
  const tool = toolOf(seq);
  const reason = striker?.events.find((event) => event.type === "ReasonGiven");
  const mayRead = !reason?.audience || !viewOverride.value?.seat;
  const dropped = striker?.events
    .filter((event) => event.type === "EntryDropped")
    .find((event) => event.entry === entryNumber(entry));
  const why = (!viewOverride.value?.seat && dropped?.why) || (mayRead && reason?.words);
  const verb = dropped ? "dropped" : entry.superseded && tool !== "amend" ? "revised" : tool && VERBS[tool];
  return (
    <Badge tone="accent" icon="undo">
      {tool ? `${verb} by ${seatName(striker?.seat)}` : "struck"} in #{seq}
      {why && `: ${why}`}
    </Badge>
  );
}
