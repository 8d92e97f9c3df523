import type { HigherPowerActions, HigherPowerSheet } from "../../kit/index.ts";
import { type Member, namesOn } from "../cast.ts";
import type { Subject } from "../screens.ts";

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

export const sheetOf = (who: Member) => who.sheet as HigherPowerSheet;
export const actionsOf = (who?: Member) => who?.actions as HigherPowerActions | undefined;

/** The table's skills, and those that these characters invented. */
export function subjects(some: readonly Member[]): Subject[] {
  const skills = new Set([
    ...namesOn("skills"),
    ...some.flatMap((who) => Object.keys(who.sheet?.skills ?? {})),
  ]);
  return [
    ...ATTRIBUTES.map(([attribute, label]) => ({ label, attribute })),
    ...[...skills].map((skill) => ({ label: skill, skill })),
  ];
}
