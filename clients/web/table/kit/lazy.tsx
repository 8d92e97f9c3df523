import type { ComponentChildren } from "preact";
import { warn } from "../session/outbox.ts";
import { openDialog } from "./dialog.tsx";

/** Opens a dialog whose code is fetched only now: `openLazily(import("./big.tsx"), ({ Big }, close) => …)`. */
export function openLazily<M>(
  code: Promise<M>,
  make: (code: M, close: () => void) => ComponentChildren,
): void {
  code.then(
    (loaded) => openDialog((close) => make(loaded, close)),
    () => warn({ title: "That could not be opened", message: "Check your connection, and reload the page." }),
  );
}
