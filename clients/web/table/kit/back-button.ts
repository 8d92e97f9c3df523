// The browser's Back closes the top dialog. A dialog adds one entry to the history, for Back to use up. The
// entry stays when the dialog is closed another way, since taking it off is asynchronous and would race with
// the next dialog; Back then passes over it.

/** The address of the added entry, while it is the current one. */
let added = history.state?.dialog ? location.href : undefined;

export function catchBack(): void {
  // In a frame, the history is the embedding site's.
  if (added || window !== window.top) return;
  history.pushState({ dialog: true }, "");
  added = location.href;
}

addEventListener("popstate", ({ state }) => {
  const wentBack = added === location.href && !state?.dialog;
  added = state?.dialog ? location.href : undefined;
  if (!wentBack) return;
  const open = [...document.querySelectorAll<HTMLDialogElement>("dialog[open]")];
  if (open.length === 0) history.back();
  if (open.length > 1) catchBack();
  open.at(-1)?.close();
});
