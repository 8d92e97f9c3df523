import type { View } from "../../kit/index.ts";
import { type Character, isHelpless } from "../characters/lookup.ts";

/** Those who can act, in the order that they will: the rest of this round, and then the next. */
export function upcoming({ encounter, characters }: View): Character[] {
  if (!encounter) return [];
  const { order, acting, done, in_wait = [] } = encounter;
  const others = order.filter((id) => id !== acting && !in_wait.includes(id));
  return [...others.filter((id) => !done.includes(id)), ...others.filter((id) => done.includes(id))]
    .flatMap((id) => (characters[id] ? { ...characters[id], id } : []))
    .filter((who) => !isHelpless(who));
}
