import "./fallout.css";
import { isGm } from "../../kit/index.ts";
import { idsOf, namesOn, party } from "../cast.ts";
import { Modifier } from "../pickers.tsx";
import type { Screens } from "../screens.ts";
import { Actions, DeedFields, Effort, itemMenu, itemState } from "./actions.tsx";
import { Advancement } from "./advancement.tsx";
import { AttackFields, attack } from "./attack.tsx";
import { FalloutBuilder } from "./builder.tsx";
import { STATS, sheetOf, subjects } from "./figures.ts";
import { TendingFields, TreatFields } from "./medicine.tsx";
import { MoveFields } from "./movement.tsx";
import { packing } from "./packing.ts";
import { AfflictionFields, HazardFields, PoisonFields, perilsMenu, RadsFields, Strays } from "./perils.tsx";
import { Skills, Vitals } from "./sheet.tsx";
import { BuildFields } from "./workshop.tsx";

const EFFECT_TARGETS = Object.entries({
  attacks: "Attack rolls",
  skills: "All skills",
  stat_checks: "Attribute checks",
  damage: "Damage dealt",
  action_points: "Action Points",
  armor_class: "Armor Class",
  dt: "Damage Threshold",
  dr: "Damage Resistance",
  critical_chance: "Critical Chance",
  sequence: "Sequence",
  move_cost: "AP for a hex",
  max_health: "Maximum Health",
  healing_rate: "Healing Rate",
  poison_resistance: "Poison Resistance",
  radiation_resistance: "Radiation Resistance",
});

export const fallout: Screens = {
  Builder: FalloutBuilder,
  Vitals,
  Skills,
  Advancement,
  Actions,
  Effort,
  Prompts: Strays,
  canAdvance: (who) => sheetOf(who).skill_points + sheetOf(who).perk_picks > 0,
  subjects,
  effectTargets: () => [
    ...EFFECT_TARGETS,
    ...STATS,
    ...namesOn("skills").map((name) => [name, name] as const),
  ],
  attack,
  characterMenu: (who) => (isGm.value ? perilsMenu([who.id]).slice(0, 1) : []),
  packing,
  itemState,
  itemMenu,
  partyMenu: () => perilsMenu(idsOf(party())),
  amendForms: {
    act: DeedFields,
    attack: AttackFields,
    build: BuildFields,
    "condition.apply": AfflictionFields,
    hazard: HazardFields,
    irradiate: RadsFields,
    move: MoveFields,
    poison: PoisonFields,
    repair: Modifier,
    revive: TendingFields,
    treat: TreatFields,
  },
};
