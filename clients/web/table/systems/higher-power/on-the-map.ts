import type { HigherPowerAttackArgs } from "../../kit/index.ts";
import type { MapScreens } from "../../play/map-screens.ts";
import { actionsOf } from "./attributes.ts";
import { attack } from "./combat.tsx";

export const onTheMap: MapScreens = {
  attacks(who) {
    const weapons = actionsOf(who)?.weapons ?? [];
    // Bare hands are listed last, and are used when nothing is equipped.
    const usual = weapons.find(({ equipped }) => equipped) ?? weapons.at(-1);
    return weapons
      .toSorted((a, b) => Number(b === usual) - Number(a === usual))
      .map(({ weapon, name }) => ({ label: name, args: { weapon } }));
  },
  openAttack(who, args) {
    const { target, weapon } = args as HigherPowerAttackArgs;
    attack(who, target, weapon ?? undefined);
  },
};
