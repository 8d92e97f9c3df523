// The screens of a game whose rules describe them. The shapes are in the domain's `interface/screens.py`.
import "./generic.css";
import type { CustomFile, CustomGear, Screens as Described, GenericSheet } from "../../kit/index.ts";
import { Builder } from "../../play/characters/builder.tsx";
import { allCharacters, type Character } from "../../play/characters/lookup.ts";
import { contentEntries } from "../../play/content.ts";
import type { Screens, StartingItem, Subject } from "../../play/screens.ts";
import { Actions, attack, Effort, onTheMap } from "./actions.tsx";
import { Advancement } from "./advancement.tsx";
import { BLANK, stepsOf } from "./builder.tsx";
import { characterMenu } from "./by-hand.tsx";
import { GameSection, NoGameYet } from "./editor.tsx";
import { openOffer, openTerms } from "./offer-form.tsx";
import { actionsOf, linesOf, sheetOf, stepOf, usualTarget } from "./offers.ts";
import { amendForms, insertForms } from "./past.tsx";
import { Stats, Vitals } from "./sheet.tsx";

/** What they have chosen, such as a calling. */
const caption = (who: Character): string =>
  linesOf(who)
    .flatMap(({ kind, name }) => (kind === "choice" && sheetOf(who).values[name]) || [])
    .join(", ");

function subjectsOf({ callable }: Described, some: readonly Character[]): Subject[] {
  const { checks } = actionsOf(some[0] ?? allCharacters()[0]);
  return callable.map((name) => {
    const offer = checks.find((each) => each.name === name);
    const group = offer?.group ?? "Checks";
    return { label: name, skill: name, group, step: stepOf(offer), usualTarget: usualTarget(offer) };
  });
}

/** Every sheet of a game has the same lines, so any will do. */
function effectTargets(): (readonly [string, string])[] {
  const who = allCharacters().find(({ sheet }) => sheet);
  const numbers = linesOf(who).filter(({ name }) => who && typeof sheetOf(who).values[name] === "number");
  return [
    ["checks", "Every check"],
    ...numbers.map(({ name, kind }) => [name, kind === "pool" ? `Maximum ${name}` : name] as const),
  ];
}

function startingItem(name: string): StartingItem {
  const gear = contentEntries<CustomGear>("items").find((each) => each.name === name);
  const isUsed = gear && !gear.stacks && (gear.slot || gear.effects?.length || gear.tags?.length);
  return isUsed ? { place: gear.slot ?? name } : {};
}

export function screensOf(described: Described, fromFile: boolean): Screens {
  const steps = stepsOf(described);
  return {
    blurb: described.text,
    fromFile,
    Builder: ({ onClose }) => (
      <Builder<CustomFile, GenericSheet> blank={BLANK} steps={steps} onClose={onClose} />
    ),
    builderSteps: steps as Screens["builderSteps"],
    Vitals,
    Skills: Stats,
    skillsTab: "Stats",
    Advancement,
    Actions,
    Effort,
    ...(fromFile && { Prompts: NoGameYet, TableSection: GameSection }),
    canAdvance: (who) => actionsOf(who).advances.some(({ why_not }) => !why_not),
    subjects: (some) => subjectsOf(described, some),
    caption,
    effectTargets,
    usualEffect: () => -2 * stepOf(actionsOf(allCharacters().find(({ sheet }) => sheet)).checks[0]),
    answerCall: (who, call, title) => openTerms(who, "check", { character: who.id, call }, title),
    attack,
    map: onTheMap,
    characterMenu,
    startingItem,
    itemMenu: (who, { id }) =>
      actionsOf(who)
        .actions.filter(({ args }) => args.item === id)
        .map((offer) => ({
          label: `${offer.name}…`,
          icon: offer.aims_at === "enemy" ? "target" : "play",
          onSelect: () => openOffer(who, offer),
        })),
    get amendForms() {
      return amendForms(described.grants);
    },
    get insertForms() {
      return insertForms(described.grants);
    },
  };
}
