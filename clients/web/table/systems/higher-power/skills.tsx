import type { ComponentChildren } from "preact";
import {
  type HigherPowerSheet,
  type HigherPowerSkillLine,
  mentions,
  PickMany,
  TextField,
} from "../../kit/index.ts";
import type { FieldsProps } from "../../play/form.tsx";
import { ATTRIBUTES } from "./attributes.ts";

interface GroupsProps {
  sheet: HigherPowerSheet;
  search?: string;
  /** List skills with a rating first, in a group of their own, since they are rolled most. */
  trainedFirst?: boolean;
  children(skill: string, line: HigherPowerSkillLine): ComponentChildren;
}

export function SkillGroups({ sheet, search = "", trainedFirst, children }: GroupsProps) {
  const trained = Object.keys(sheet.skills).filter((skill) => trainedFirst && sheet.skills[skill]?.rating);
  const groups = [
    { name: "Trained", skills: trained.sort() },
    ...sheet.skill_groups.map(({ name, skills }) => ({
      name,
      skills: skills.filter((each) => !trained.includes(each)),
    })),
  ]
    .map(({ name, skills }) => ({
      name,
      skills: skills.filter((each) => mentions(each, search)),
    }))
    .filter(({ skills }) => skills.length > 0);
  if (groups.length === 0) return <p class="muted">No skill has that in its name.</p>;
  return (
    <div class="skill-groups">
      {groups.map(({ name, skills }) => (
        <div key={name}>
          <h3 class="eyebrow">{name}</h3>
          <ul class="lines">
            {skills.map((skill) => children(skill, sheet.skills[skill] as HigherPowerSkillLine))}
          </ul>
        </div>
      ))}
    </div>
  );
}

export function InventionFields({ args, change }: FieldsProps<{ name: string; attributes: string[] }>) {
  return (
    <>
      <TextField label="Name of the skill" value={args.name} onChange={(name) => change({ name })} />
      <PickMany
        label="It draws on"
        hint="One attribute or two."
        options={ATTRIBUTES}
        value={args.attributes}
        onChange={(attributes) => change({ attributes: [...attributes] })}
      />
    </>
  );
}
