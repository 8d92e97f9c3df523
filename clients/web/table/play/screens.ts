import { computed } from "@preact/signals";
import type { ComponentType } from "preact";
import {
  type ArgsOf,
  type CheckCallArgs,
  type MenuItem,
  type Play,
  type PossessionView,
  view,
} from "../kit/index.ts";
import type { About, Member } from "./cast.ts";
import type { Editing } from "./form.tsx";

export type Items = (MenuItem | false | undefined)[];

/** Something that can be rolled, with the arguments that name it. */
export interface Subject {
  label: string;
  skill?: string;
  attribute?: string;
  area?: string;
  /** What one tap changes its modifier by, if it is not rolled in percent. */
  step?: number;
}

/** How a builder adds an item of the catalogue. */
export interface Packing {
  /** It starts equipped, unless something else is in that place. */
  place?: "hand" | "body";
  count?: number;
  /** It is of no use without one of these. */
  needs?: string[];
}

/** What a rule system gives the shared screens, which never ask which one they show. */
export interface Screens extends Pick<Play, "EntryActions"> {
  Builder: ComponentType<{ onClose(): void }>;
  /** The parts of a sheet. */
  Vitals: ComponentType<About>;
  Skills: ComponentType<About>;
  Advancement: ComponentType<About>;
  /** What a character can do, in a fight or out of one. */
  Actions: ComponentType<About>;
  /** What they have left to spend in this round. With `brief`, it is for a line of the turn order. */
  Effort: ComponentType<About & { brief?: boolean }>;
  /** Its own terms of a check, and of a call for one. */
  CheckTerms?: ComponentType<Editing<ArgsOf<"check">>>;
  CallTerms?: ComponentType<Editing<CheckCallArgs>>;
  /** What else waits on this seat. */
  Prompts?: ComponentType;
  /** Whether they have something to spend on advancement. */
  canAdvance(who: Member): boolean;
  subjects(some: readonly Member[]): Subject[];
  /** What a condition can change, as a target and its name. */
  effectTargets(): (readonly [string, string])[];
  attack(who: Member, target?: string): void;
  characterMenu(who: Member): Items;
  packing(name: string, beside: readonly string[]): Packing;
  /** A few words on an item's state, for the list of gear. */
  itemState?(who: Member, item: PossessionView): string | undefined;
  itemMenu?(who: Member, item: PossessionView): Items;
  partyMenu?(): Items;
  amendForms: Record<string, ComponentType<never>>;
}

const SYSTEMS: Record<string, Screens> = {};

export function addSystems(systems: Record<string, Screens>): void {
  Object.assign(SYSTEMS, systems);
}

// Computed, so that whoever asks is not drawn again at every change of the view.
const system = computed(() => view.value.table.system);

export const screens = (): Screens => SYSTEMS[system.value] as Screens;
