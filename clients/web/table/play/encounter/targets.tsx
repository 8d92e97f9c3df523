import { view } from "../../kit/index.ts";
import { isHelpless, type Member, member, others } from "../cast.ts";
import { PickCharacter } from "../pickers.tsx";

const lastTargets = new Map<string, string>();

export const rememberTarget = (by: string, target: string): void => void lastTargets.set(by, target);

/** Those in the fight, or outside one anybody. The other side comes first, and the fallen last. */
export function targetsFor(by: string, ...besides: string[]): Member[] {
  const order = view.value.encounter?.order;
  const side = !member(by)?.owner;
  const rank = (who: Member) => 2 * Number(isHelpless(who)) + Number(!who.owner === side);
  return others(by)
    .filter(({ id }) => !order || order.includes(id) || besides.includes(id))
    .sort((a, b) => rank(a) - rank(b));
}

/** Of those who still stand: whom they attacked last from this page, or else the only foe or the only one. */
export function likelyTarget(by: string): string {
  const standing = targetsFor(by).filter((who) => !isHelpless(who));
  const foes = standing.filter((who) => !who.owner !== !member(by)?.owner);
  const last = standing.find(({ id }) => id === lastTargets.get(by));
  const likely = foes.length > 0 ? foes : standing;
  return (last ?? (likely.length === 1 ? likely[0] : undefined))?.id ?? "";
}

export function PickTarget({ by, ...field }: { by: string; value: string; onChange(target: string): void }) {
  return <PickCharacter label="Target" among={targetsFor(by, field.value)} {...field} />;
}
