/** Keeps an Enter that means something else from every handler on the page. */
function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== "Enter") return;
  // Safari ends an input method's composition before it reports the key, so only the code tells.
  const confirmsInput = event.isComposing || event.keyCode === 229;
  const heldDown = event.repeat && (event.target as Element).matches("[data-sends]");
  if (!confirmsInput && !heldDown) return;
  event.stopPropagation();
  if (!event.isComposing) event.preventDefault();
}

export function guardKeys(): void {
  addEventListener("keydown", onKeyDown, true);
}
