import type { FalloutActions, FalloutSheet, FalloutSkill } from "../../kit/index.ts";
import type { Character } from "../../play/characters/lookup.ts";
import { contentEntries } from "../../play/content.ts";
import type { Subject } from "../../play/screens.ts";

export const STATS = Object.entries({
  ST: "Strength",
  PE: "Perception",
  EN: "Endurance",
  CH: "Charisma",
  IN: "Intelligence",
  AG: "Agility",
  LK: "Luck",
});

export const sheetOf = (who: Character) => who.sheet as FalloutSheet;
export const actionsOf = (who?: Character) => who?.actions as FalloutActions | undefined;

export const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Adds the AP cost to a label, but only in an encounter, since AP are not spent outside one. */
export const withApCost = (who: Character | undefined, label: string, points?: number): string =>
  points === undefined || actionsOf(who)?.action_points_left == null ? label : `${label} · ${points} AP`;

const inArea = (skill: string, area: string): Subject => ({
  label: `${skill} (${area})`,
  skill,
  area,
});

/** Every area is offered, since a book may count in one that nobody has specialized in. */
export function subjects(some: readonly Character[]): Subject[] {
  const skills = contentEntries<FalloutSkill>("skills").flatMap(({ name, areas = [] }) => {
    const own = some.flatMap((who) => (who.sheet && sheetOf(who).skills[name]?.area) || []);
    return [
      { label: name, skill: name },
      ...[...new Set([...areas, ...own])].map((area) => inArea(name, area)),
    ];
  });
  return [...STATS.map(([attribute, label]) => ({ label, attribute, step: 1 })), ...skills];
}

/** What a feature does, and what of it is left to the GM. */
export const describeFeature = ({ text, gm_applies }: { text?: string; gm_applies?: string }): string =>
  [text, gm_applies && `The GM applies: ${gm_applies}`].filter(Boolean).join(" ");
