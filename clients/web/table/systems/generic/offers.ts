// Reads what the server says that a character has, and can do.
import { genericActions, genericSheet } from "../../../client/src/index.ts";
import {
  type ArgsOf,
  type CommandName,
  type GenericActions,
  type GenericSheet,
  type Offer,
  rules,
  sameName,
} from "../../kit/index.ts";
import type { Character } from "../../play/characters/lookup.ts";
import { type Form, openForm } from "../../play/form.tsx";

/** The arguments of an offer's command. The page knows only those that an offer may ask the user for. */
export interface Terms {
  character: string;
  call?: string;
  target?: string;
  field?: string;
  inputs?: Record<string, number | boolean | string>;
  modifier?: number;
  against?: number;
  switches?: string[];
  audience?: "everyone" | "gm" | "blind";
  label?: string;
  by?: number;
  to?: string | boolean;
  [own: string]: unknown;
}

const NO_ACTIONS: GenericActions = {
  checks: [],
  forms: {},
  switches: [],
  actions: [],
  actions_left: null,
  move_left: null,
  unit: "",
  advances: [],
};

export const described = () => rules.value?.screens;
export const sheetOf = (who: Character): GenericSheet => genericSheet(who) as GenericSheet;
export const actionsOf = (who?: Character): GenericActions => (who && genericActions(who)) ?? NO_ACTIONS;

export const linesOf = (who?: Character) =>
  who?.sheet ? sheetOf(who).groups.flatMap(({ lines }) => lines) : [];
export const attacksOf = (who: Character): Offer[] =>
  actionsOf(who).actions.filter(({ command }) => command === "attack");

export function allOffers(who: Character | undefined): Offer[] {
  const { checks, actions, advances } = actionsOf(who);
  return [...checks, ...actions, ...advances, ...linesOf(who).flatMap(({ change }) => change ?? [])];
}

export const offersOf = (who: Character | undefined, command: string): Offer[] =>
  allOffers(who).filter((offer) => offer.command === command);

export const takes = (offer: Offer | undefined, extra: string): boolean =>
  offer?.takes.some((each) => each === extra) ?? false;

/** A system from another package has commands that the page's types do not list. */
export const sending = (command: string, args: object) =>
  ({ command, args }) as { command: CommandName; args: ArgsOf<CommandName> };

export const openTermsForm = (form: Omit<Form<"advance", Terms>, "command"> & { command: string }): void =>
  openForm(form as Form<"advance", Terms>);

/** The arguments that tell these offers apart. */
export const namingKeys = (offers: readonly Offer[]): string[] => [
  ...new Set(offers.flatMap(({ args }) => Object.keys(args))),
];

/** The offer that these arguments take up. Those of an old entry may leave out what has a default. */
export function offerMeant(offers: readonly Offer[], args: Record<string, unknown>): Offer | undefined {
  const given = namingKeys(offers).filter((key) => args[key] != null);
  const same = (key: string, value: unknown) => sameName(String(args[key]), String(value));
  const fitting = offers.filter((offer) =>
    given.every((key) => (key in offer.args ? same(key, offer.args[key]) : takes(offer, key))),
  );
  const whole = fitting.find((offer) => Object.keys(offer.args).every((key) => given.includes(key)));
  return whole ?? offers.find(({ name }) => given.length === 1 && same(given[0] ?? "", name)) ?? fitting[0];
}

/** What one tap changes a modifier by: five for a roll in percent. */
export const stepOf = (offer: Offer | undefined): number => (offer?.summary?.includes("d100") ? 5 : 1);

/** The number that it is usually against, to start from when the GM sets another. */
export const usualTarget = (offer: Offer | undefined): number =>
  Number(/ against (\d+)(?:,|$)/.exec(offer?.summary ?? "")?.[1] ?? 10);

export const facts = (...some: (string | false | undefined)[]): string => some.filter(Boolean).join(" · ");
