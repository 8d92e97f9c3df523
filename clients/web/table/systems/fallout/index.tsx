import "./fallout.css";
import { isGm, view } from "../../kit/index.ts";
import { idsOf, party } from "../../play/characters/lookup.ts";
import { contentNames } from "../../play/content.ts";
import { Modifier } from "../../play/pickers.tsx";
import type { Screens } from "../../play/screens.ts";
import { Actions, Effort, itemMenu, itemState, OtherActionFields } from "./actions.tsx";
import { Advancement } from "./advancement.tsx";
import { AttackFields, attack, attackAtRange } from "./attack.tsx";
import { FalloutBuilder, STEPS } from "./builder.tsx";
import { BuildFields } from "./building.tsx";
import { AfflictionFields, HazardFields, hazardsMenu, PoisonFields, RadsFields } from "./hazards.tsx";
import { HealingFields, TreatFields } from "./medicine.tsx";
import { MoveFields } from "./movement.tsx";
import { onTheMap } from "./on-the-map.ts";
import { Prompts, StrayFields } from "./prompts.tsx";
import { Skills, Vitals } from "./sheet.tsx";
import { startingItem } from "./starting-items.ts";
import { actionsOf, STATS, sheetOf, subjects } from "./stats.ts";
import { awardKarma, BuyFields, KarmaFields, SellFields } from "./trade.tsx";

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

function startingMove(character: string) {
  const to = view.value.map?.positions[character];
  return to ? { character, to } : { character, hexes: 1 };
}

export const fallout: Screens = {
  blurb: "Action points and aimed shots. In the demo, you run a raid on a pumping station.",
  Builder: FalloutBuilder,
  builderSteps: STEPS,
  Vitals,
  Skills,
  Advancement,
  Actions,
  Effort,
  Prompts,
  canAdvance: (who) => sheetOf(who).skill_points + sheetOf(who).perk_picks > 0,
  subjects,
  effectTargets: () => [
    ...EFFECT_TARGETS,
    ...STATS,
    ...contentNames("skills").map((name) => [name, name] as const),
  ],
  attack,
  attackAtRange,
  map: onTheMap,
  characterMenu: (who) => (isGm.value ? hazardsMenu([who.id]).slice(0, 1) : []),
  startingItem,
  itemState,
  canEquip: (who, { id }) => !actionsOf(who)?.never_equipped.includes(id),
  itemMenu,
  partyMenu: () => [
    { label: "Karma…", icon: "star", onSelect: () => awardKarma(idsOf(party())) },
    ...hazardsMenu(idsOf(party())),
  ],
  insertForms: [
    { label: "A move", command: "move", start: startingMove },
    { label: "A reload", command: "reload", start: (character) => ({ character }) },
  ],
  amendForms: {
    act: OtherActionFields,
    attack: AttackFields,
    build: BuildFields,
    "condition.apply": AfflictionFields,
    hazard: HazardFields,
    irradiate: RadsFields,
    "item.buy": BuyFields,
    "item.sell": SellFields,
    "karma.award": KarmaFields,
    move: MoveFields,
    poison: PoisonFields,
    repair: Modifier,
    revive: HealingFields,
    "stray.settle": StrayFields,
    treat: TreatFields,
  },
};
