import { type ArgsOf, type LoggedCommit, liveView } from "../kit/index.ts";
import { happensAt, placedOf } from "./story.ts";

export type LogFilter = Pick<
  ArgsOf<"log">,
  "session" | "character" | "seat" | "kinds" | "search" | "as_seat"
>;

/** The server filters by who stored a commit and when. A version counts by whose act it is, and its place. */
export function versionMatches(version: LoggedCommit, filter: LogFilter): boolean {
  const { character, seat, kinds, search } = filter;
  const { events } = version;
  const session = liveView.peek().sessions.find(({ number }) => number === filter.session);
  const at = happensAt(version);
  return (
    (!session || (at >= session.start && at <= (session.end ?? at))) &&
    (!seat || placedOf(version)?.seat === seat) &&
    (!character || JSON.stringify(events).includes(JSON.stringify(character))) &&
    (!kinds?.length || events.some(({ type }) => kinds.includes(type))) &&
    (!search || events.some(({ text }) => text.toLowerCase().includes(search.toLowerCase())))
  );
}
