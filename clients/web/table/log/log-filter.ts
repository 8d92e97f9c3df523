import { type ArgsOf, type LoggedCommit, liveView, mentions } from "../kit/index.ts";
import { entryNumber, happensAt, placedOf } from "./story.ts";

export type LogFilter = Pick<
  ArgsOf<"log">,
  "session" | "character" | "seat" | "kinds" | "search" | "as_seat"
>;

/** As the server searches: a number finds its entry, and the lines that name it. */
function finds(search: string, version: LoggedCommit): boolean {
  const number = /^# ?(\d+)$/.exec(search)?.[1];
  if (!number) return version.events.some(({ text }) => mentions(text, search));
  const named = new RegExp(`#${number}(?!\\d)`);
  return entryNumber(version) === Number(number) || version.events.some(({ text }) => named.test(text));
}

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
    (!search || finds(search, version))
  );
}
