import { openRedo, openUndo } from "../history/undo-redo-rewind.tsx";
import { canAct, isGm } from "../kit/index.ts";
import { focusChat } from "../log/chat.tsx";

/** Keys that work anywhere, except in a dialog or in a field that holds text. */
export function onKey(event: KeyboardEvent): void {
  if (event.repeat || event.altKey || document.querySelector("dialog[open]")) return;
  const field = (event.target as Element).closest<HTMLInputElement>(
    "textarea, select, input:not([type=range], [type=checkbox], [type=radio])",
  );
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (!isGm.value || !canAct.value || field?.value || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) openRedo();
    else openUndo();
  } else if (key === "/" && !field) {
    focusChat(); // The slash itself is then typed there.
  }
}
