import type { FalloutActions, FalloutSheet, FalloutSkill } from "../../kit/index.ts";
import { type Member, shelf } from "../cast.ts";
import type { Subject } from "../screens.ts";

export const STATS = Object.entries({
  ST: "Strength",
  PE: "Perception",
  EN: "Endurance",
  CH: "Charisma",
  IN: "Intelligence",
  AG: "Agility",
  LK: "Luck",
});

export const sheetOf = (who: Member) => who.sheet as FalloutSheet;
export const actionsOf = (who?: Member) => who?.actions as FalloutActions | undefined;

export const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Action points are spent only in a fight. */
export const costing = (who: Member | undefined, label: string, points?: number): string =>
  points === undefined || actionsOf(who)?.action_points_left == null ? label : `${label} · ${points} AP`;

const inArea = (skill: string, area: string): Subject => ({
  label: `${skill} (${area})`,
  skill,
  area,
});

/** Every area is offered, since a book may count in one that nobody has specialized in. */
export function subjects(some: readonly Member[]): Subject[] {
  const skills = shelf<FalloutSkill>("skills").flatMap(({ name, areas = [] }) => {
    const own = some.flatMap((who) => (who.sheet && sheetOf(who).skills[name]?.area) || []);
    return [
      { label: name, skill: name },
      ...[...new Set([...areas, ...own])].map((area) => inArea(name, area)),
    ];
  });
  return [...STATS.map(([attribute, label]) => ({ label, attribute, step: 1 })), ...skills];
}

/** What a feature does, and what of it is left to the GM. */
export const described = ({ text, gm_applies }: { text?: string; gm_applies?: string }): string =>
  [text, gm_applies && `The GM applies: ${gm_applies}`].filter(Boolean).join(" ");
