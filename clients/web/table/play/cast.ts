// Who is in the story, as this seat sees them.
import { type CharacterView, type Choice, isGm, rules, seat, view } from "../kit/index.ts";

export type Member = CharacterView & { id: string };

/** The props of anything that shows one character. */
export interface About {
  who: Member;
}

export function member(id: string | null | undefined): Member | undefined {
  const found = view.value.characters[id ?? ""];
  return id && found ? { ...found, id } : undefined;
}

export const members = (ids: readonly string[]): Member[] => ids.flatMap((id) => member(id) ?? []);
export const nameOf = (id: string | null | undefined): string => member(id)?.name ?? "Someone";
export const idsOf = (some: readonly Member[]): string[] => some.map(({ id }) => id);

const byName = new Intl.Collator(undefined, { numeric: true });

/** The players' characters first, and then by name. */
export const everyone = (): Member[] =>
  members(Object.keys(view.value.characters)).sort(
    (a, b) => Number(!a.owner) - Number(!b.owner) || byName.compare(a.name, b.name),
  );

export const inPlay = (): Member[] => everyone().filter((who) => !who.retired);
export const party = (): Member[] => inPlay().filter((who) => who.owner);
export const others = (id: string): Member[] => inPlay().filter((who) => who.id !== id);

/** Whether this seat is the one that the table waits for: a GM's are those that no player has. */
export const isMine = (who: Member): boolean =>
  who.owner === seat.value || who.borrower === seat.value || (isGm.value && !who.owner && !who.borrower);

export const mayPlay = (who: Member): boolean => isGm.value || isMine(who);
export const isHelpless = (who: Member): boolean => who.conditions.some(({ helpless }) => helpless);

export const asChoices = (some: readonly Member[]): Choice<string>[] =>
  some.map(({ id, name, hidden }) => [id, hidden ? `${name} (hidden)` : name]);

export const playingSeats = (): [seat: string, name: string][] =>
  Object.entries(view.value.seats)
    .filter(([, { role, revoked }]) => role === "player" && !revoked)
    .map(([id, { name }]) => [id, name]);

/** The table's content of one kind, homebrew included. */
export const shelf = <Entry = { name: string; text?: string }>(name: string): Entry[] =>
  (rules.value?.content[name] ?? []) as Entry[];

export const namesOn = (name: string): string[] => shelf(name).map((entry) => entry.name);

export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`;
