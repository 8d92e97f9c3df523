import { useMemo, useState } from "preact/hooks";
import { canAct, view } from "../kit/index.ts";

/** State that is forgotten when the turn passes, so that nothing chosen for one character is done by the next. */
export function useTurnState<T>(): [T | undefined, (value: T | undefined) => void] {
  const { id, round, acting } = view.value.encounter ?? {};
  const turn = useMemo(() => ({}), [id, round, acting, canAct.value]);
  const [state, setState] = useState<{ turn: object; value: T | undefined }>();
  return [state?.turn === turn ? state.value : undefined, (value) => setState({ turn, value })];
}
