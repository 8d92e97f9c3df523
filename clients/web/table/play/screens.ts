import { computed } from "@preact/signals";
import type { ComponentType } from "preact";
import {
  type ArgsOf,
  type CheckCallArgs,
  type InsertForm,
  type MenuItem,
  type PlaySlots,
  type PossessionView,
  view,
} from "../kit/index.ts";
import type { Character, CharacterProps } from "./characters/lookup.ts";
import type { FieldsProps } from "./form.tsx";
import type { MapScreens } from "./map-screens.ts";

export type MenuItems = (MenuItem | false | undefined)[];

/** Something that can be rolled, with the arguments that name it. */
export interface Subject {
  label: string;
  skill?: string;
  attribute?: string;
  area?: string;
  /** What one tap changes its modifier by, if it is not rolled in percent. */
  step?: number;
  /** The heading that it is listed under, if not Attributes or Skills. */
  group?: string;
  /** The number to start from when the GM sets the target. */
  usualTarget?: number;
}

/** How a builder adds an item of the catalogue. */
export interface StartingItem {
  /** The item starts equipped, unless another is already equipped in this place. */
  place?: string;
  count?: number;
  /** Items of which it needs at least one, such as ammunition. */
  needs?: string[];
}

/** The distance on a map from the attacker to a character, if both have tokens. */
export type MetresTo = (character: string) => number | undefined;

/** What a rule system gives the shared screens, which never ask which one they show. */
export interface Screens extends Pick<PlaySlots, "EntryActions"> {
  /** A line about the game and its demo, for the lobby. */
  blurb: string;
  /** Whether its rules are a game file, which the GM can edit. */
  fromFile?: boolean;
  Builder: ComponentType<{ onClose(): void }>;
  /** The builder's pages, by name, with which the GM edits how a character was made. */
  builderSteps?: Record<string, ComponentType<never>>;
  /** The parts of a sheet. */
  Vitals: ComponentType<CharacterProps>;
  Skills: ComponentType<CharacterProps>;
  /** The name of the tab that shows `Skills`, if it has more than skills. */
  skillsTab?: string;
  Advancement: ComponentType<CharacterProps>;
  /** What a character can do, in a fight or out of one. With `onMap`, moving and attacking are left to the map. */
  Actions: ComponentType<CharacterProps & { onMap?: boolean }>;
  /** What they have left to spend in this round. With `brief`, it is for a line of the turn order. */
  Effort: ComponentType<CharacterProps & { brief?: boolean }>;
  /** The game's extra fields for a check, and for a GM's call for one. */
  CheckTerms?: ComponentType<FieldsProps<ArgsOf<"check">>>;
  CallTerms?: ComponentType<FieldsProps<CheckCallArgs>>;
  /** The game's own prompts, shown above every panel. */
  Prompts?: ComponentType;
  /** The game's own section of the Table panel. */
  TableSection?: ComponentType;
  /** Opens the options of a called check, in place of the shared form. */
  answerCall?(who: Character, call: string, title: string): void;
  /** A few words under their name on the sheet, if not their race. */
  caption?(who: Character): string;
  /** Whether they have something to spend on advancement. */
  canAdvance(who: Character): boolean;
  subjects(some: readonly Character[]): Subject[];
  /** What a condition can change, as a target and its name. */
  effectTargets(): (readonly [string, string])[];
  /** What a new effect of a condition starts at, if not -10. */
  usualEffect?(): number;
  /** Opens the attack dialog. Without it, the shared screens show no attack buttons. */
  attack?(who: Character, target?: string): void;
  /** Used instead of `attack` from a map, by a game whose rules have range. */
  attackAtRange?(who: Character, target: string, metresTo: MetresTo): void;
  map?: MapScreens;
  characterMenu(who: Character): MenuItems;
  startingItem(name: string, alreadyChosen: readonly string[]): StartingItem;
  /** A few words on an item's state, for the list of gear. */
  itemState?(who: Character, item: PossessionView): string | undefined;
  /** False for what works from the pack, and is never worn or wielded. */
  canEquip?(who: Character, item: PossessionView): boolean;
  itemMenu?(who: Character, item: PossessionView): MenuItems;
  partyMenu?(): MenuItems;
  amendForms: Record<string, ComponentType<never>>;
  /** The game's own commands that can be inserted into the past. One replaces a shared form of its command. */
  insertForms?: readonly InsertForm[];
}

// The games' screens import the shared ones, so importing their list here would be a cycle.
let lookUp: (system: string) => Screens;

/** Each entry point calls this once, before it renders, with `screensFor` of `systems/index.ts`. */
export function provideScreens(screensFor: (system: string) => Screens): void {
  lookUp = screensFor;
}

/** What the lobby says of a game. */
export const listingOf = (system: string): Pick<Screens, "blurb" | "fromFile"> => lookUp(system);

// Computed, so that callers are not rendered again at every change of the view.
const system = computed(() => view.value.table.system);

/** The screens of this table's game. */
export const screens = (): Screens => lookUp(system.value);
