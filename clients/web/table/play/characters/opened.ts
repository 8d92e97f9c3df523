import { signal } from "@preact/signals";
import { isGm, showPanel } from "../../kit/index.ts";
import { inPlay, isMine, type Member, member } from "../cast.ts";

/** Null is the list. Until they choose, a player with one character has that sheet. */
const chosen = signal<string | null>();

export function openedSheet(): Member | undefined {
  const own = chosen.value === undefined && !isGm.value ? inPlay().filter(isMine) : [];
  const who = own.length === 1 ? own[0] : member(chosen.value);
  return who?.sheet && who;
}

export function openSheet(id: string | null): void {
  chosen.value = id;
  showPanel("Characters");
}
