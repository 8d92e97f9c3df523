// The screens of a game whose rules describe them. The shapes are in the domain's `interface/screens.py`.
import "./generic.css";
import type { ComponentType } from "preact";
import type {
  CommandName,
  CustomFile,
  CustomGear,
  Screens as Described,
  GenericSheet,
  InsertForm,
} from "../../kit/index.ts";
import { Builder } from "../../play/characters/builder.tsx";
import { allCharacters, type Character, characterById } from "../../play/characters/lookup.ts";
import { contentEntries } from "../../play/content.ts";
import type { FieldsProps } from "../../play/form.tsx";
import type { Screens, StartingItem, Subject } from "../../play/screens.ts";
import { Actions, attack, Effort, MoveFields, onTheMap, startingMove } from "./actions.tsx";
import { Advancement } from "./advancement.tsx";
import { BLANK, stepsOf } from "./builder.tsx";
import { characterMenu, GrantFields, LineFields, startingGrant } from "./by-hand.tsx";
import { GameSection, NoGameYet } from "./editor.tsx";
import { OfferFields, openOffer, openTerms, startOf } from "./offer-form.tsx";
import { actionsOf, linesOf, offersOf, sheetOf, stepOf, type Terms, usualTarget } from "./offers.ts";
import { Stats, Vitals } from "./sheet.tsx";

const formFor = (command: string, Fields: ComponentType<FieldsProps<Terms> & { command: string }>) =>
  [command, (form: FieldsProps<Terms>) => <Fields {...form} command={command} />] as const;

const FORMS = Object.fromEntries([
  ...["check", "attack", "act", "advance"].map((command) => formFor(command, OfferFields)),
  ...["pool.change", "field.set"].map((command) => formFor(command, LineFields)),
]);

function inserting(label: string, command: CommandName, more: Partial<Terms> = {}): InsertForm {
  const start = (character: string) => {
    const [offer] = offersOf(characterById(character), command);
    return { ...(offer ? startOf(character, offer) : { character }), ...more };
  };
  return { label, command, start };
}

const INSERTS: readonly InsertForm[] = [
  inserting("An attack", "attack"),
  inserting("A check", "check"),
  inserting("Another action", "act"),
  { label: "A move", command: "move", start: startingMove },
  inserting("A change to a pool", "pool.change", { by: -1 }),
  inserting("An advance", "advance"),
];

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
  const grants = described.grants.filter(
    (grant, place, all) => all.findIndex(({ command }) => command === grant.command) === place,
  );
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
    effectTargets,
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
    amendForms: {
      ...FORMS,
      move: MoveFields,
      ...Object.fromEntries(grants.map(({ command }) => formFor(command, GrantFields))),
    },
    insertForms: [
      ...INSERTS,
      ...grants.map((grant) => ({
        label: grant.name,
        command: grant.command as CommandName,
        start: (character: string) => startingGrant(character, grant),
      })),
    ],
  };
}
