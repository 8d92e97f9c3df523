import { humanize, view } from "../../kit/index.ts";
import type { Character } from "./lookup.ts";

export interface Group {
  title: string;
  members: Character[];
}

/** By encounter, the running one first, and then by side. Someone in several is listed under the first. */
export function grouped(npcs: readonly Character[]): Group[] {
  const { encounter, prepared = {} } = view.value;
  const fights = [
    ...(encounter ? [{ name: encounter.name, characters: encounter.order }] : []),
    ...Object.values(prepared),
  ];
  const places = fights.map(({ name, characters }) => ({ name, ids: new Set(characters) }));
  const groups = new Map<string, Group & { place: number }>();
  for (const who of npcs) {
    const found = places.findIndex(({ ids }) => ids.has(who.id));
    const place = found < 0 ? places.length : found;
    const key = `${place} ${who.side}`;
    const side = who.side === "party" ? "With the party" : humanize(who.side);
    const where = places[place]?.name ?? (places.length > 0 ? "Elsewhere" : "");
    if (!groups.has(key)) groups.set(key, { title: where ? `${where} · ${side}` : side, members: [], place });
    groups.get(key)?.members.push(who);
  }
  return [...groups.values()].sort((a, b) => a.place - b.place || a.title.localeCompare(b.title));
}
