// Reads the story as it now stands, which after a revision is not in the order of the log.
import { type ArgsOf, client, type LoggedCommit, type LogPage, runQuery } from "../kit/index.ts";
import { byPlace, happensAt, isPending, placedOf } from "../log/story.ts";
import { fetchVersions } from "../log/versions.ts";

const PAGE = 500;

type Narrowing = Pick<ArgsOf<"log">, "kinds" | "character">;

/** Standing commits, until `most` are found that are in their first place. It may return a page more. */
async function fetchBackwards(args: Narrowing, after: number, last: number, most: number) {
  let found: LoggedCommit[] = [];
  let before = after < last ? last + 1 : undefined;
  while (before !== undefined && found.filter((each) => !placedOf(each)).length < most) {
    const page: LogPage = await runQuery("log", { ...args, after, before, limit: PAGE });
    found = [...page.commits.filter(({ struck }) => !struck), ...found];
    before = page.next;
  }
  return found;
}

/** What stands from commit `first` to `last`, in the story's order. Of more than `most`, the last ones. */
export async function fetchStory(
  { first = 1, last = client().seq, ...args }: Narrowing & { first?: number; last?: number },
  most: number,
): Promise<LoggedCommit[]> {
  const versions = { ...args, kinds: args.kinds ?? ["EntryPlaced"] };
  const [then, since] = await Promise.all([
    fetchBackwards(args, first - 1, last, most),
    fetchBackwards(versions, last, client().seq, Number.POSITIVE_INFINITY),
  ]);
  return [...then, ...since]
    .filter((each) => happensAt(each) >= first && happensAt(each) <= last)
    .sort(byPlace)
    .slice(-most);
}

/** The standing version of the entry that made this character. */
export const fetchCreation = async (character: string): Promise<LoggedCommit | undefined> =>
  (await fetchStory({ character, kinds: ["CharacterCreated"] }, 1))[0];

/** The commit that comes next in the story. An edit names a point by what it is `before`. */
export async function fetchNext(commit: LoggedCommit): Promise<LoggedCommit | undefined> {
  const at = happensAt(commit);
  let unmoved: LoggedCommit | undefined;
  let after: number | undefined = at;
  while (after !== undefined && !unmoved) {
    const page: LogPage = await runQuery("log", { after, limit: 50 });
    unmoved = page.commits.find((each) => !each.struck && !placedOf(each));
    after = page.next;
  }
  return [...(unmoved ? [unmoved] : []), ...(await fetchVersions(at, client().seq))]
    .filter((each) => !each.struck && byPlace(each, commit) > 0)
    .sort(byPlace)[0];
}

/** The next commit after `seq` that is more than a part of some revision. */
export async function fetchNextPlayed(seq: number): Promise<number> {
  const { commits } = await runQuery("log", { after: seq, limit: 1 });
  if (!commits.some(isPending)) return seq + 1;
  let after: number | undefined = seq;
  while (after !== undefined) {
    const page: LogPage = await runQuery("log", { after, kinds: ["HistoryChanged"], limit: 1 });
    if (page.commits[0]) return page.commits[0].seq;
    after = page.next;
  }
  return seq + 1;
}
