import { useEffect, useState } from "preact/hooks";
import {
  type ArgsOf,
  client,
  type LoggedCommit,
  type LogPage,
  type RollbookError,
  runQuery,
} from "../kit/index.ts";

export interface TimelineMark {
  seq: number;
  kind: "session" | "encounter" | "round" | "bookmark";
  name: string;
}

const KINDS = ["SessionStarted", "EncounterStarted", "RoundStarted"];
const MAX_MARKS = 500;

/** The last `most` matching commits that are not struck. It may return up to a page more. */
export async function fetchLogBackwards(
  args: ArgsOf<"log"> & { before: number },
  most: number,
): Promise<LoggedCommit[]> {
  let found: LoggedCommit[] = [];
  let before: number | undefined = args.before;
  while (before !== undefined && found.length < most) {
    const page: LogPage = await runQuery("log", { ...args, before, limit: most });
    found = [...page.commits.filter(({ struck }) => !struck), ...found];
    before = page.next;
  }
  return found;
}

function marksIn({ seq, events }: LoggedCommit): TimelineMark[] {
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
    return client().on(
      "commit",
      ({ events }) => events.some(({ type }) => type === "HistoryChanged" || KINDS.includes(type)) && count(),
    );
  }, []);
  useEffect(() => {
    let wanted = true;
    fetchLogBackwards({ after: first - 1, before: (last ?? client().seq) + 1, kinds: KINDS }, MAX_MARKS).then(
      (commits) => wanted && setState({ marks: commits.flatMap(marksIn) }),
      (error) => wanted && setState({ marks: [], error }),
    );
    return () => {
      wanted = false;
    };
  }, [first, last, changes]);
  return state;
}
