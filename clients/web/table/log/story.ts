// The story is the log's entries in the order in which they happen in the game. A revision appends new
// versions of old entries, each of which says whose version it is and where it belongs.
import type { EntryPlacedEvent, GameEvent } from "../kit/index.ts";

interface Commit {
  seq: number;
  events: readonly GameEvent[];
}

export function placedOf({ events }: Pick<Commit, "events">): EntryPlacedEvent | undefined {
  const last = events.at(-1);
  return last?.type === "EntryPlaced" ? last : undefined;
}

/** The number that its entry was first given. */
export const entryNumber = (commit: Commit): number => placedOf(commit)?.entry ?? commit.seq;

/** A version that was stored ahead of its revision's own commit. It is never news by itself. */
export const isPending = (commit: Commit): boolean => placedOf(commit)?.pending === true;

/** The turn that a revision passed for someone who had lost it, if this entry is one. */
export const passedTurn = (commit: Pick<Commit, "events">) =>
  placedOf(commit)?.how === "passed" ? commit.events.find((event) => event.type === "TurnEnded") : undefined;

const placeOf = (commit: Commit): readonly number[] => placedOf(commit)?.place ?? [commit.seq];

/** The point of the log at which it happens in the story. */
export const happensAt = (commit: Commit): number => placeOf(commit)[0] ?? commit.seq;

export function byPlace(one: Commit, other: Commit): number {
  const [a, b] = [placeOf(one), placeOf(other)];
  const differing = a.findIndex((number, index) => number !== b[index]);
  const [mine, theirs] = [a[differing], b[differing]];
  return mine === undefined || theirs === undefined ? a.length - b.length : mine - theirs;
}

/** Whether the commit is that of a revision, and did more than strike or restore what it names. */
export const isRevision = (events: readonly GameEvent[]): boolean =>
  events.some((event) =>
    event.type === "HistoryChanged"
      ? event.tool === "revise" || !!event.versions?.length
      : event.type === "StoryRevised" || event.type === "RevisionFelt",
  );

/** Whether the event only says whose version its commit is, and where that belongs. */
export const isBookkeeping = ({ type }: GameEvent): boolean => type === "Amended" || type === "EntryPlaced";

const ABOUT_THE_CHANGE: readonly GameEvent["type"][] = [
  "HistoryChanged",
  "StoryRevised",
  "EntryDropped",
  "RevisionFelt",
  "ReasonGiven",
  "Redone",
  "RequestSettled",
  "RealDiceNoted",
];

/** Whether the event tells of a change to the past, and is no part of any entry. */
export const isAboutTheChange = ({ type }: GameEvent): boolean => ABOUT_THE_CHANGE.includes(type);
