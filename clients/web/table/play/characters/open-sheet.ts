import { signal } from "@preact/signals";
import { isGm, showPanel } from "../../kit/index.ts";
import { type Character, characterById, inPlay, isMine } from "./lookup.ts";

/** Null shows the roster. Until they choose, a player with one character is shown that sheet. */
const chosen = signal<string | null>();

export function openedSheet(): Character | undefined {
  const own = chosen.value === undefined && !isGm.value ? inPlay().filter(isMine) : [];
  const who = own.length === 1 ? own[0] : characterById(chosen.value);
  return who?.sheet && who;
}

export function openSheet(id: string | null): void {
  chosen.value = id;
  showPanel("Characters");
}
