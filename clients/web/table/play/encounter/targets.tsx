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

/** Whom they attacked last from this page, if that one still stands. */
export const lastTarget = (by: string): string =>
  targetsFor(by).find((who) => who.id === lastTargets.get(by) && !isHelpless(who))?.id ?? "";

export function PickTarget({ by, ...field }: { by: string; value: string; onChange(target: string): void }) {
  return <PickCharacter label="Target" among={targetsFor(by, field.value)} {...field} />;
}
