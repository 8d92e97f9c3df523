import { type HigherPowerGear, isGm } from "../../kit/index.ts";
import { AwardFields } from "../../play/characters/damage-heal-xp.tsx";
import { contentEntries, contentNames } from "../../play/content.ts";
import { CharactersField } from "../../play/pickers.tsx";
import type { Screens } from "../../play/screens.ts";
import { Advancement } from "./advancement.tsx";
import { AidPrompts } from "./aid.tsx";
import { ATTRIBUTES, actionsOf, sheetOf, subjects } from "./attributes.ts";
import { HigherPowerBuilder, STEPS } from "./builder.tsx";
import { CallTerms, CheckTerms } from "./checks.tsx";
import { Actions, AttackFields, attack, Effort, MoveFields, startingMove } from "./combat.tsx";
import { ContestFields, OpenContests, startContest } from "./contests.tsx";
import { awardHeroism, feat, HeroismAfterRoll, RescuePrompts } from "./heroism.tsx";
import { changeMorale, clearShock, MoraleFields } from "./morale-and-shock.tsx";
import { onTheMap } from "./on-the-map.ts";
import { Skills, Vitals } from "./sheet.tsx";

const EFFECT_TARGETS = Object.entries({
  checks: "Every roll",
  attacks: "Attack rolls",
  damage: "Damage dealt",
  defense: "Defense",
  armor: "Armor",
  speed: "Speed",
  initiative: "Initiative",
  max_health: "Maximum Health",
  skills: "All skills",
});

export const higherPower: Screens = {
  blurb: "Light percentile rules. In the demo, you run an ambush at an aerodrome.",
  Builder: HigherPowerBuilder,
  builderSteps: STEPS,
  Vitals,
  Skills,
  Advancement,
  Actions,
  Effort,
  CheckTerms,
  CallTerms,
  EntryActions: HeroismAfterRoll,
  Prompts: () => (
    <>
      <RescuePrompts />
      <AidPrompts />
      <OpenContests />
    </>
  ),
  canAdvance: (who) => {
    const { xp, spare_attribute_points, spare_skill_points } = sheetOf(who);
    return xp + spare_attribute_points + spare_skill_points > 0;
  },
  subjects,
  effectTargets: () => [
    ...EFFECT_TARGETS,
    ...ATTRIBUTES,
    ...contentNames("skills").map((name) => [name, name] as const),
  ],
  attack,
  map: onTheMap,
  characterMenu: (who) => [
    { label: "Heroic feat…", icon: "star", onSelect: () => feat(who) },
    isGm.value && { label: "Award Heroism…", icon: "star", onSelect: () => awardHeroism([who.id]) },
  ],
  startingItem: (name) => {
    const gear = contentEntries<HigherPowerGear>("items").find((each) => each.name === name);
    if (gear?.skill && gear.damage) return { place: "hand" };
    return gear?.armor ? { place: "body" } : {};
  },
  itemMenu: (who, { id }) => [
    actionsOf(who)?.weapons.some(({ weapon }) => weapon === id) && {
      label: "Attack with it…",
      icon: "target",
      onSelect: () => attack(who, undefined, id),
    },
  ],
  partyMenu: () => [
    { label: "Opposed check…", icon: "people", onSelect: startContest },
    { label: "Award Heroism…", icon: "star", onSelect: awardHeroism },
    { label: "Change Morale…", icon: "shield", onSelect: changeMorale },
    { label: "Clear Shock…", icon: "heart", onSelect: clearShock },
  ],
  insertForms: [{ label: "A move", command: "move", start: startingMove }],
  amendForms: {
    attack: AttackFields,
    "contest.start": ContestFields,
    "heroism.award": AwardFields,
    "morale.change": MoraleFields,
    move: MoveFields,
    "shock.clear": CharactersField,
  },
};
