import { view } from "../../kit/index.ts";
import { type Character, characterById, isHelpless, others } from "../characters/lookup.ts";
import { PickCharacter } from "../pickers.tsx";

const lastTargets = new Map<string, string>();

export const rememberTarget = (by: string, target: string): void => void lastTargets.set(by, target);

/** Possible targets: the combatants, or everyone outside an encounter. Opponents first, the helpless last. */
export function targetsFor(by: string, ...besides: string[]): Character[] {
  const order = view.value.encounter?.order;
  const side = characterById(by)?.side;
  const rank = (who: Character) => 2 * Number(isHelpless(who)) + Number(who.side === side);
  return others(by)
    .filter(({ id }) => !order || order.includes(id) || besides.includes(id))
    .sort((a, b) => rank(a) - rank(b));
}

/**
 * The default target, never a helpless one: the last attacked from this page, or the only foe, or the only
 * other character.
 */
export function likelyTarget(by: string): string {
  const standing = targetsFor(by).filter((who) => !isHelpless(who));
  const foes = standing.filter((who) => who.side !== characterById(by)?.side);
  const last = standing.find(({ id }) => id === lastTargets.get(by));
  const likely = foes.length > 0 ? foes : standing;
  return (last ?? (likely.length === 1 ? likely[0] : undefined))?.id ?? "";
}

export function PickTarget({ by, ...field }: { by: string; value: string; onChange(target: string): void }) {
  return <PickCharacter label="Target" among={targetsFor(by, field.value)} {...field} />;
}
