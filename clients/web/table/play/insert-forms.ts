import type { InsertForm } from "../kit/index.ts";
import { characterById, charactersById } from "./characters/lookup.ts";
import { likelyTarget } from "./encounter/targets.tsx";
import { screens } from "./screens.ts";

const ATTACK: InsertForm = {
  label: "An attack",
  command: "attack",
  start: (character) => ({ character, target: likelyTarget(character) }),
};

function checkBy(character: string) {
  const { skill, attribute = skill ? undefined : "" } =
    screens().subjects(charactersById([character]))[0] ?? {};
  return { character, skill, attribute };
}

function equipBy(character: string) {
  const item = characterById(character)?.inventory?.find(({ equipped }) => !equipped);
  return { character, item: item?.id ?? "" };
}

const SHARED: readonly InsertForm[] = [
  { label: "A check", command: "check", start: checkBy },
  { label: "A turn that plays itself", command: "turn.play", start: (character) => ({ character }) },
  { label: "Equipping an item", command: "item.equip", start: equipBy },
  { label: "Gaining an item", command: "item.add", start: (character) => ({ character, item: "" }) },
  { label: "A condition", command: "condition.add", start: (character) => ({ character, name: "" }) },
  { label: "Damage", command: "damage", start: (character) => ({ character, amount: 1 }) },
  { label: "Healing", command: "heal", start: (character) => ({ character, amount: 1 }) },
  { label: "An XP award", command: "xp.award", start: (who) => ({ characters: [who], amount: 10 }) },
];

export function insertForms(): InsertForm[] {
  const system = screens();
  const own = system.insertForms ?? [];
  const unless = (shared: readonly InsertForm[]) =>
    shared.filter(({ command }) => !own.some((form) => form.command === command));
  return [...unless(system.attack ? [ATTACK] : []), ...own, ...unless(SHARED)];
}
