import { useEffect, useState } from "preact/hooks";
import { client, type LoggedCommit, type RollbookError } from "../kit/index.ts";
import { happensAt, isPending } from "../log/story.ts";
import { fetchStory } from "./story-queries.ts";

export interface TimelineMark {
  seq: number;
  kind: "session" | "encounter" | "round" | "bookmark";
  name: string;
}

const KINDS = ["SessionStarted", "EncounterStarted", "RoundStarted"];
const MAX_MARKS = 500;

function marksIn(commit: LoggedCommit): TimelineMark[] {
  const [seq, events] = [happensAt(commit), commit.events];
  const encounter = events.find((event) => event.type === "EncounterStarted");
  if (encounter) return [{ seq, kind: "encounter", name: encounter.name }];
  return events.flatMap((event): TimelineMark[] => {
    if (event.type === "RoundStarted") return [{ seq, kind: "round", name: `Round ${event.round}` }];
    return event.type === "SessionStarted" ? [{ seq, kind: "session", name: event.title }] : [];
  });
}

/** Where sessions, encounters and rounds begin, from commit `first` to `last` or to the present. */
export function useTimelineMarks(first: number, last: number | undefined) {
  const [state, setState] = useState<{ marks: TimelineMark[]; error?: RollbookError }>({ marks: [] });
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    const count = () => setChanges((was) => was + 1);
    return client().on("commit", (commit) => {
      const marks = commit.events.some(({ type }) => type === "HistoryChanged" || KINDS.includes(type));
      if (marks && !isPending(commit)) count();
    });
  }, []);
  useEffect(() => {
    let wanted = true;
    fetchStory({ first, last, kinds: KINDS }, MAX_MARKS).then(
      (commits) => wanted && setState({ marks: commits.flatMap(marksIn) }),
      (error) => wanted && setState({ marks: [], error }),
    );
    return () => {
      wanted = false;
    };
  }, [first, last, changes]);
  return state;
}
