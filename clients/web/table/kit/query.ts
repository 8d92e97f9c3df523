import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { ArgsOf, CommandName, QueryName, ResultOf, RollbookError } from "../../client/src/index.ts";
import { canAct, head, liveView, runQuery } from "../session/session.ts";

const SETTLE_MS = 150;

export interface Answer<T> {
  /** The last answer, which stays while the next is on its way. */
  result?: T;
  error?: RollbookError;
  /** The result for the current arguments has not arrived yet. */
  loading: boolean;
  /** How far the server has come, if the work is long. */
  percent?: number;
}

/** Inside it, `useQuery` asks about the game as it stood just before this entry. */
export const AskBefore = createContext<number | undefined>(undefined);

/** Runs the query at once, then again on each change, at most once in `SETTLE_MS`. */
function useAnswer<N extends QueryName>(name: N, args: ArgsOf<N> | undefined, version: unknown) {
  const key = args && JSON.stringify([name, args]);
  const [answer, setAnswer] = useState<{ key?: string; result?: ResultOf<N>; error?: RollbookError }>({});
  const [progress, setProgress] = useState<{ key?: string; percent: number }>();
  const latest = useRef({ key, askedAt: 0 }).current;
  latest.key = key;
  useEffect(() => {
    if (!args) return;
    // Accept a result even if the view has changed since, or a busy table would never show one.
    const fetch = () => {
      latest.askedAt = Date.now();
      const onProgress = (percent: number) => latest.key === key && setProgress({ key, percent });
      runQuery(name, args, { onProgress }).then(
        (result) => latest.key === key && setAnswer({ key, result }),
        (error) => latest.key === key && setAnswer({ key, error }),
      );
    };
    const timer = setTimeout(fetch, Math.max(0, latest.askedAt + SETTLE_MS - Date.now()));
    return () => clearTimeout(timer);
  }, [key, version]);
  const loading = answer.key !== key;
  const percent = loading && progress?.key === key ? progress?.percent : undefined;
  return args ? { result: answer.result, error: answer.error, loading, percent } : { loading: false };
}

/**
 * A query that reruns when its arguments or the view change. It is off without arguments, or if `canAct` is
 * false. With `point`, it asks about the game just before that entry.
 */
export function useQuery<N extends QueryName>(
  name: N,
  args: ArgsOf<N> | undefined,
  point?: number,
): Answer<ResultOf<N>> {
  const around = useContext(AskBefore);
  const before = point ?? around;
  const asked = args && before ? { before, name, args } : args;
  const sent = canAct.value ? (asked as ArgsOf<QueryName>) : undefined;
  return useAnswer<QueryName>(before ? "as_of" : name, sent, before ?? liveView.value) as Answer<ResultOf<N>>;
}

/** A query whose answer does not depend on the game, so it is asked once for each set of arguments. */
export function useQueryOnce<N extends QueryName>(name: N, args: ArgsOf<N> | undefined): Answer<ResultOf<N>> {
  return useAnswer(name, args, undefined);
}

/** What a command would do, kept fresh as the game moves. No die is drawn. */
export function usePreview<N extends CommandName>(
  name: N,
  args: ArgsOf<N> | undefined,
  anyway = false,
): Answer<ResultOf<"preview">> {
  const asked = args && canAct.value ? ({ name, args, anyway } as ArgsOf<"preview">) : undefined;
  return useAnswer("preview", asked, head.value);
}
