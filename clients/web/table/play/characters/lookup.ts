// Finds and filters the characters in the current view.
import { type CharacterView, type Choice, isGm, seat, view } from "../../kit/index.ts";

export type Character = CharacterView & { id: string };

/** The props of anything that shows one character. */
export interface CharacterProps {
  who: Character;
}

export function characterById(id: string | null | undefined): Character | undefined {
  const found = view.value.characters[id ?? ""];
  return id && found ? { ...found, id } : undefined;
}

export const charactersById = (ids: readonly string[]): Character[] =>
  ids.flatMap((id) => characterById(id) ?? []);
export const nameOf = (id: string | null | undefined): string => characterById(id)?.name ?? "Someone";
export const idsOf = (some: readonly Character[]): string[] => some.map(({ id }) => id);

const byName = new Intl.Collator(undefined, { numeric: true });

/** The players' characters first, and then by name. */
export const allCharacters = (): Character[] =>
  charactersById(Object.keys(view.value.characters)).sort(
    (a, b) => Number(!a.owner) - Number(!b.owner) || byName.compare(a.name, b.name),
  );

export const inPlay = (): Character[] => allCharacters().filter((who) => !who.retired);
export const party = (): Character[] => inPlay().filter((who) => who.owner);
export const others = (id: string): Character[] => inPlay().filter((who) => who.id !== id);

/** Whether this seat plays the character. For a GM, that includes every character without a player. */
export const isMine = (who: Character): boolean =>
  who.owner === seat.value || who.borrower === seat.value || (isGm.value && !who.owner && !who.borrower);

export const mayPlay = (who: Character): boolean => isGm.value || isMine(who);
export const isHelpless = (who: Character): boolean => who.conditions.some(({ helpless }) => helpless);

/** Each is named with what anyone who picks them should know, such as "Thug 2 (Dead)". */
export const asChoices = (some: readonly Character[]): Choice<string>[] =>
  some.map(({ id, name, hidden, conditions }) => {
    const notes = [hidden && "hidden", conditions.find(({ helpless }) => helpless)?.name].filter(Boolean);
    return [id, notes.length > 0 ? `${name} (${notes.join(", ")})` : name];
  });

export const playingSeats = (): [seat: string, name: string][] =>
  Object.entries(view.value.seats)
    .filter(([, { role, revoked }]) => role === "player" && !revoked)
    .map(([id, { name }]) => [id, name]);
