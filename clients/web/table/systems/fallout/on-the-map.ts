import type { FalloutAttackArgs, FalloutAttackChoice } from "../../kit/index.ts";
import type { Character } from "../../play/characters/lookup.ts";
import type { AttackOption, MapScreens, Order } from "../../play/map-screens.ts";
import { attack } from "./attack.tsx";
import { actionsOf } from "./stats.ts";

/** What stands between them and using the weapon, if anything does. */
function firstStep(who: Character, { weapon, ready, magazine }: FalloutAttackChoice): Order | undefined {
  const character = who.id;
  const { loaded, jammed } = actionsOf(who)?.upkeep[weapon] ?? {};
  if (!ready) return { label: "Ready it", command: "item.equip", args: { character, item: weapon } };
  if (!jammed && (loaded || !magazine)) return undefined;
  return { label: jammed ? "Unjam" : "Reload", command: "reload", args: { character, weapon } };
}

function waysToUse(who: Character, choice: FalloutAttackChoice): AttackOption[] {
  const { weapon, name, modes } = choice;
  const first = firstStep(who, choice);
  return modes.map(({ mode }, place) => ({
    label: place ? `${name}, ${mode}` : name,
    args: { weapon, mode },
    first,
  }));
}

export const onTheMap: MapScreens = {
  attacks(who) {
    const { weapons = [], moves = [] } = actionsOf(who) ?? {};
    return [...weapons, ...moves]
      .sort((a, b) => Number(b.ready) - Number(a.ready))
      .flatMap((choice) => waysToUse(who, choice));
  },
  openAttack(who, args) {
    const { target, weapon } = args as FalloutAttackArgs;
    attack(who, target ?? undefined, weapon ?? undefined);
  },
};
