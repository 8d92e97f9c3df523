import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import {
  AskBefore,
  focusFirstField,
  Refusal,
  runQuery,
  useFetched,
  type View,
  viewThen,
} from "../kit/index.ts";

/**
 * Fields for an entry in the past. They read the game as it stood just `before` it, and so, while they are
 * open, do the panels behind them.
 */
export function AsItStood({ before, children }: { before: number; children: ComponentChildren }) {
  const then = useFetched(() => runQuery("as_of", { before, name: "view" }), before);
  const [shown, setShown] = useState(false);
  useLayoutEffect(() => {
    viewThen.value = then.result as View | undefined;
    setShown(!!then.result);
    return () => {
      viewThen.value = undefined;
    };
  }, [then.result]);
  if (then.error) return <Refusal of={then} />;
  if (!shown) return <p class="muted">Looking back…</p>;
  return (
    <AskBefore.Provider value={before}>
      <FocusFirstField />
      <p class="hint">This is the game as it then stood.</p>
      {children}
    </AskBefore.Provider>
  );
}

/** The dialog opened before it had any field to focus. */
function FocusFirstField() {
  useLayoutEffect(() => focusFirstField([...document.querySelectorAll("dialog[open]")].at(-1)), []);
  return null;
}
