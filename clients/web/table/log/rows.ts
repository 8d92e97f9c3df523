// The two ways to read the log: as the story now stands, or as it was played.
import type { LoggedCommit } from "../kit/index.ts";
import { byPlace, entryNumber, isAboutTheChange, placedOf } from "./story.ts";

export type Reading = "stands" | "played";

export interface Row extends LoggedCommit {
  /** What people call it. `seq` is the commit that is shown, which may be a later version. */
  number: number;
  /** It is struck only because another version of it stands. */
  superseded?: boolean;
}

/** The same commit always gives the same row, so that it is not drawn again. */
function remembered(make: (commit: LoggedCommit) => Row): (commit: LoggedCommit) => Row {
  const rows = new WeakMap<LoggedCommit, Row>();
  return (commit) => {
    const row = rows.get(commit) ?? make(commit);
    rows.set(commit, row);
    return row;
  };
}

const asLogged = remembered((commit) => ({ ...commit, number: commit.seq }));
const asSuperseded = remembered((commit) => ({ ...commit, number: commit.seq, superseded: true }));

// An amend's commit is two rows of the story: the entry in its place, and the amending where it was done.
const asEntry = remembered((version) => ({
  ...version,
  number: entryNumber(version),
  seat: placedOf(version)?.seat,
  events: version.events.filter((event) => !isAboutTheChange(event)),
}));
const asAmending = remembered((commit) => ({
  ...commit,
  number: commit.seq,
  game: false,
  struck: false,
  events: commit.events.filter(isAboutTheChange),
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
  const isShown = (commit: LoggedCommit) => latestOf(commit).seq === commit.seq;
  const isSpentPass = (version: LoggedCommit) => version.struck && placedOf(version)?.how === "passed";
  return [
    ...commits.flatMap((each) => (placedOf(each) ? asAmending(each) : isShown(each) ? asLogged(each) : [])),
    ...versions.filter((each) => isShown(each) && !isSpentPass(each) && belongs(each)).map(asEntry),
  ]
    .filter(({ events }) => events.length > 0)
    .sort(byPlace);
}
