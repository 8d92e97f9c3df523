import type { HigherPowerActions, HigherPowerSheet } from "../../kit/index.ts";
import type { Character } from "../../play/characters/lookup.ts";
import { contentNames } from "../../play/content.ts";
import type { Subject } from "../../play/screens.ts";

export const ATTRIBUTES = Object.entries({
  MS: "Muscle",
  BD: "Build",
  QU: "Quickness",
  IQ: "Intellect",
  IN: "Instinct",
  RS: "Resolve",
  PR: "Presence",
  CH: "Charm",
});

export const sheetOf = (who: Character) => who.sheet as HigherPowerSheet;
export const actionsOf = (who?: Character) => who?.actions as HigherPowerActions | undefined;

/** The table's skills, and those that these characters invented. */
export function subjects(some: readonly Character[]): Subject[] {
  const skills = new Set([
    ...contentNames("skills"),
    ...some.flatMap((who) => Object.keys(who.sheet?.skills ?? {})),
  ]);
  return [
    ...ATTRIBUTES.map(([attribute, label]) => ({ label, attribute })),
    ...[...skills].map((skill) => ({ label: skill, skill })),
  ];
}
