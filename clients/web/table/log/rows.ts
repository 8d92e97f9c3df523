// The two ways to read the log: as the story now stands, or as it was played.
import type { GameEvent, LoggedCommit } from "../kit/index.ts";
import { isWorthListing } from "./event-groups.ts";
import { byPlace, entryNumber, isAboutTheChange, placedOf } from "./story.ts";

export type Reading = "stands" | "played";

export interface Row extends LoggedCommit {
  /** What people call it. `seq` is the commit that is shown, which may be a later version. */
  number: number;
  /** It is struck only because another version of it stands. */
  superseded?: boolean;
}

/** The same commit always gives the same row, so that it is not drawn again. */
function remembered<More extends unknown[]>(make: (commit: LoggedCommit, ...more: More) => Row) {
  const rows = new WeakMap<LoggedCommit, Row>();
  return (commit: LoggedCommit, ...more: More): Row => {
    const row = rows.get(commit) ?? make(commit, ...more);
    rows.set(commit, row);
    return row;
  };
}

const asLogged = remembered((commit) => ({ ...commit, number: commit.seq }));
const asSuperseded = remembered((commit) => ({ ...commit, number: commit.seq, superseded: true }));

type Numbers = ReadonlyMap<number, number>;

/** An undo names the commits that it strikes. In the story, each goes by the number of its entry. */
function renumbered(events: readonly GameEvent[], numbers: Numbers): GameEvent[] {
  const entries = (seqs: number[] = []) => seqs.map((seq) => numbers.get(seq) ?? seq).sort((a, b) => a - b);
  return events.map((event) =>
    event.type === "HistoryChanged"
      ? { ...event, struck: entries(event.struck), restored: entries(event.restored) }
      : event,
  );
}

const asTold = remembered((commit, numbers: Numbers) => ({
  ...commit,
  number: commit.seq,
  events: renumbered(commit.events, numbers),
}));

// An amend's commit is two rows of the story: the entry in its place, and the amending where it was done.
const asEntry = remembered((version) => ({
  ...version,
  number: entryNumber(version),
  seat: placedOf(version)?.seat,
  events: version.events.filter((event) => !isAboutTheChange(event)),
}));
const asAmending = remembered((commit, numbers: Numbers) => ({
  ...commit,
  number: commit.seq,
  game: false,
  struck: false,
  events: renumbered(commit.events.filter(isAboutTheChange), numbers),
}));

const stoodUntil = ({ struck, struck_by }: LoggedCommit): number =>
  struck ? (struck_by ?? 0) : Number.POSITIVE_INFINITY;

/** For each entry that has versions, the one that stands, or else the last that did. */
function latestVersions(commits: readonly LoggedCommit[], versions: readonly LoggedCommit[]) {
  const latest = new Map<number, LoggedCommit>();
  for (const each of [...commits, ...versions]) {
    const rival = latest.get(entryNumber(each));
    if (!rival || stoodUntil(each) >= stoodUntil(rival)) latest.set(entryNumber(each), each);
  }
  return latest;
}

/**
 * `commits` are a stretch of the log, without its pending versions. `versions` are all from its start on, and
 * `belongs` says which of them have their place in it.
 */
export function rowsOf(
  reading: Reading,
  commits: readonly LoggedCommit[],
  versions: readonly LoggedCommit[],
  belongs: (version: LoggedCommit) => boolean,
): Row[] {
  const latest = latestVersions(commits, versions);
  const latestOf = (commit: LoggedCommit) => latest.get(entryNumber(commit)) ?? commit;
  if (reading === "played")
    return commits.map((each) => (each.struck && !latestOf(each).struck ? asSuperseded : asLogged)(each));
  const numbers = new Map(versions.map((each) => [each.seq, entryNumber(each)]));
  const isShown = (commit: LoggedCommit) => latestOf(commit).seq === commit.seq;
  const isSpentPass = (version: LoggedCommit) => version.struck && placedOf(version)?.how === "passed";
  return [
    ...commits.flatMap((each) =>
      placedOf(each) ? asAmending(each, numbers) : isShown(each) ? asTold(each, numbers) : [],
    ),
    ...versions.filter((each) => isShown(each) && !isSpentPass(each) && belongs(each)).map(asEntry),
  ]
    .filter(({ events }) => isWorthListing(events))
    .sort(byPlace);
}
