import { useEffect, useRef, useState } from "preact/hooks";
import type { ArgsOf, CommandName, QueryName, ResultOf, RollbookError } from "../../client/src/index.ts";
import { canAct, head, liveView, runQuery } from "../session/session.ts";

const SETTLE_MS = 150;

export interface Answer<T> {
  /** The last answer, which stays while the next is on its way. */
  result?: T;
  error?: RollbookError;
  /** The result for the current arguments has not arrived yet. */
  loading: boolean;
}

/** Runs the query at once, then again on each change, at most once in `SETTLE_MS`. */
function useAnswer<N extends QueryName>(name: N, args: ArgsOf<N> | undefined, version: unknown) {
  const key = args && JSON.stringify([name, args]);
  const [answer, setAnswer] = useState<{ key?: string; result?: ResultOf<N>; error?: RollbookError }>({});
  const latest = useRef({ key, askedAt: 0 }).current;
  latest.key = key;
  useEffect(() => {
    if (!args) return;
    // Accept a result even if the view has changed since, or a busy table would never show one.
    const fetch = () => {
      latest.askedAt = Date.now();
      runQuery(name, args).then(
        (result) => latest.key === key && setAnswer({ key, result }),
        (error) => latest.key === key && setAnswer({ key, error }),
      );
    };
    const timer = setTimeout(fetch, Math.max(0, latest.askedAt + SETTLE_MS - Date.now()));
    return () => clearTimeout(timer);
  }, [key, version]);
  return args
    ? { result: answer.result, error: answer.error, loading: answer.key !== key }
    : { loading: false };
}

/**
 * A query that reruns when its arguments or the view change. It is off without arguments, or if `canAct` is
 * false.
 */
export function useQuery<N extends QueryName>(name: N, args: ArgsOf<N> | undefined): Answer<ResultOf<N>> {
  return useAnswer(name, canAct.value ? args : undefined, liveView.value);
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
