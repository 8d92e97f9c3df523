import "./lobby.css";
import type { ComponentChildren } from "preact";
import { Icon } from "../kit/index.ts";

/** The frame of every page that is not a table. */
export function CoverPage({ children }: { children: ComponentChildren }) {
  return (
    <main class="cover stack">
      <div class="cover-title">
        <Icon name="dice" />
        <h1>Rollbook</h1>
        <p>Every roll written down, and every turn yours to take back.</p>
      </div>
      {children}
    </main>
  );
}
