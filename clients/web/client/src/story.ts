import type { ShownCommit } from "./commit-stream.ts";

/**
 * The game commits that stand, in the order in which they happen in the story. A revision appends new versions
 * of old entries, so that is not the order of the log. Give commits in the log's order, with no gaps.
 */
export function inStoryOrder<C extends ShownCommit>(commits: Iterable<C>): C[] {
  const story: { commit: C; place: readonly number[] }[] = [];
  const struck = new Set<number>();
  for (const commit of commits) {
    let place = [commit.seq];
    for (const event of commit.events) {
      if (event.type === "EntryPlaced") {
        place = event.place;
        if (event.pending) struck.add(commit.seq);
      } else if (event.type === "HistoryChanged") {
        for (const seq of event.struck ?? []) struck.add(seq);
        for (const seq of [...(event.restored ?? []), ...(event.versions ?? [])]) struck.delete(seq);
      }
    }
    if (commit.game) story.push({ commit, place });
  }
  return story
    .filter(({ commit }) => !struck.has(commit.seq))
    .sort((a, b) => comparePlaces(a.place, b.place))
    .map(({ commit }) => commit);
}

/** Number by number. A place comes before any longer one that begins with it. */
function comparePlaces(a: readonly number[], b: readonly number[]): number {
  for (const [index, number] of a.entries()) {
    const other = b[index];
    if (other !== undefined && other !== number) return number - other;
  }
  return a.length - b.length;
}
