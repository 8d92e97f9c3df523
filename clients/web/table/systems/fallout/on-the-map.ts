import {
  type FalloutAttackArgs,
  type FalloutAttackChoice,
  type FalloutBoard,
  view,
} from "../../kit/index.ts";
import type { Character } from "../../play/characters/lookup.ts";
import type { AttackOption, MapScreens, Order, Placement } from "../../play/map-screens.ts";
import { attack } from "./attack.tsx";
import { actionsOf, capitalized } from "./stats.ts";

/** What stands between them and using the weapon, if anything does. */
function firstStep(who: Character, { weapon, ready, magazine }: FalloutAttackChoice): Order | undefined {
  const character = who.id;
  const { loaded, jammed } = actionsOf(who)?.upkeep[weapon] ?? {};
  if (!ready) return { label: "Ready it", command: "item.equip", args: { character, item: weapon } };
  if (!jammed && (loaded || !magazine)) return undefined;
  return { label: jammed ? "Unjam" : "Reload", command: "reload", args: { character, weapon } };
}

function waysToUse(who: Character, choice: FalloutAttackChoice): AttackOption[] {
  const { weapon, name, modes, magazine, at_a_hex } = choice;
  const { loaded = 0, jammed } = actionsOf(who)?.upkeep[weapon] ?? {};
  const first = firstStep(who, choice);
  return modes.map(({ mode }, place) => ({
    label: place ? `${capitalized(mode)}: ${name}` : name,
    state: jammed ? "jammed" : magazine ? `${loaded}/${magazine}` : undefined,
    args: { weapon, mode },
    atCells: at_a_hex,
    first,
  }));
}

/** Blasts that missed. Only a GM's view has them. */
function placements(): Placement[] {
  const { strays = {} } = (view.value.board as FalloutBoard | undefined) ?? {};
  return Object.entries(strays).flatMap(([stray, { name, weapon, aimed_at, missed_by }]): Placement[] => {
    if (!aimed_at) return [];
    return [
      {
        id: stray,
        title: `${name}'s ${weapon} missed${missed_by ? ` by ${missed_by}` : ""}`,
        near: aimed_at,
        place: (at) => ({ label: "Place it", command: "stray.settle", args: { stray, at } }),
        waive: { label: "It does no harm", command: "stray.settle", args: { stray } },
      },
    ];
  });
}

export const onTheMap: MapScreens = {
  attacks(who) {
    const { weapons = [], moves = [] } = actionsOf(who) ?? {};
    return [...weapons, ...moves]
      .sort((a, b) => Number(b.ready) - Number(a.ready))
      .flatMap((choice) => waysToUse(who, choice));
  },
  openAttack(who, args) {
    const { target, weapon, mode, at } = args as FalloutAttackArgs;
    attack(who, target ?? undefined, weapon ?? undefined, { mode, at });
  },
  pickUp: (character, item) => ({ label: "Pick up", command: "item.pick_up", args: { character, item } }),
  placements,
};
