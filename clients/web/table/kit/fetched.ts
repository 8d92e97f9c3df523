import { useEffect, useState } from "preact/hooks";
import type { RollbookError } from "../../client/src/index.ts";
import type { Answer } from "./query.ts";

/** Work of several queries, done once for each value of `key`. */
export function useFetched<T>(fetch: () => Promise<T>, key: string | number = ""): Answer<T> {
  const [answer, setAnswer] = useState<{ key?: string | number; result?: T; error?: RollbookError }>({});
  useEffect(() => {
    let wanted = true;
    fetch().then(
      (result) => wanted && setAnswer({ key, result }),
      (error) => wanted && setAnswer({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return answer.key === key ? { ...answer, loading: false } : { loading: true };
}
