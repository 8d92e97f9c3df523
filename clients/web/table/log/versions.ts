import { type LoggedCommit, type LogPage, runQuery } from "../kit/index.ts";

const PAGE = 500;

/** The commits with `after` < seq <= `last` that are later versions of an entry, or insert one. */
export async function fetchVersions(after: number, last: number, as_seat?: string | null) {
  let found: LoggedCommit[] = [];
  let before = after < last ? last + 1 : undefined;
  while (before !== undefined) {
    const args = { kinds: ["EntryPlaced"], after, before, as_seat, limit: PAGE };
    const page: LogPage = await runQuery("log", args);
    found = [...page.commits, ...found];
    before = page.next;
  }
  return found;
}

/** Where the versions of the revisions on this page begin. The log has nothing else from there to them. */
export const firstVersionIn = (commits: readonly LoggedCommit[]): number =>
  commits
    .flatMap(({ events }) => events)
    .flatMap((event) => (event.type === "HistoryChanged" && event.versions) || [])
    .reduce((first, seq) => Math.min(first, seq), Number.POSITIVE_INFINITY);
