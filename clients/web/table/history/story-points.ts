// The points of the story from which something is likely to have been true.
import { client, type GameEvent, type LoggedCommit, liveView } from "../kit/index.ts";
import { byPlace, happensAt } from "../log/story.ts";
import { fetchCreation, fetchNext, fetchStory } from "./story-queries.ts";

export interface StoryPoint {
  kind: "round" | "fight" | "session" | "made" | "start";
  label: string;
  /** The commit that follows the point. */
  before: LoggedCommit;
}

const eventOf = <T extends GameEvent["type"]>(commit: LoggedCommit | undefined, type: T) =>
  commit?.events.findLast((event): event is Extract<GameEvent, { type: T }> => event.type === type);

/** The points before `entry`, or before now, at which this character was there. Newest first. */
export async function fetchPoints(entry?: LoggedCommit, character?: string): Promise<StoryPoint[]> {
  const last = entry ? happensAt(entry) : client().seq;
  const isEarlier = (commit: LoggedCommit) => !entry || byPlace(commit, entry) < 0;
  const lastOf = async (kind: GameEvent["type"], first = 1) =>
    (await fetchStory({ first, last, kinds: [kind] }, 2)).findLast(isEarlier);
  const [fight, session, made] = await Promise.all([
    lastOf("EncounterStarted"),
    lastOf("SessionStarted"),
    character ? fetchCreation(character) : lastOf("TableOpened"),
  ]);
  const [round, ended] = fight
    ? await Promise.all([
        lastOf("RoundStarted", happensAt(fight)),
        lastOf("EncounterEnded", happensAt(fight)),
      ])
    : [];
  const [inRound, afterMade] = await Promise.all([
    round && !ended && round.seq !== fight?.seq ? fetchNext(round) : undefined,
    made && fetchNext(made),
  ]);
  const name = liveView.value.characters[character ?? ""]?.name;
  const points: [StoryPoint["kind"], string, LoggedCommit | undefined][] = [
    ["round", `The start of round ${eventOf(round, "RoundStarted")?.round}`, inRound],
    ["fight", `The start of ${ended ? "the last" : "this"} fight`, fight],
    ["session", "The start of this session", session],
    character
      ? ["made", `When ${name ?? "the character"} was made`, afterMade]
      : ["start", "The very start", afterMade],
  ];
  return points.flatMap(([kind, label, before]) =>
    before && isEarlier(before) && (!made || byPlace(made, before) < 0) ? { kind, label, before } : [],
  );
}
