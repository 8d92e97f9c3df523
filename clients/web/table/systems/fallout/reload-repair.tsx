// Reloading and repairing.
import {
  act,
  Checkbox,
  type FalloutAttackChoice,
  type FalloutItemCorrectArgs,
  type FalloutKit,
  type FalloutReloadArgs,
  PickOne,
  Select,
  Stepper,
} from "../../kit/index.ts";
import type { Character } from "../../play/characters/lookup.ts";
import { contentEntries } from "../../play/content.ts";
import { openForm } from "../../play/form.tsx";
import { Modifier } from "../../play/pickers.tsx";
import { actionsOf } from "./stats.ts";

/** Reloads at once, or opens a form if there is a choice of ammunition. */
export function reload(who: Character, { weapon, name, fits }: FalloutAttackChoice): void {
  const held = actionsOf(who)?.upkeep[weapon]?.ammunition;
  const start: FalloutReloadArgs = { character: who.id, weapon };
  if (fits.every((each) => each.name === held)) {
    act("reload", start);
    return;
  }
  openForm({
    title: `Reload ${name}`,
    submit: "Reload",
    command: "reload",
    start: { ...start, ammunition: (fits.find((each) => each.name === held) ?? fits[0])?.item ?? "" },
    Fields: ({ args, change }) => (
      <PickOne
        label="With"
        hint={fits.find(({ item }) => item === args.ammunition)?.figures}
        options={fits.map(({ item, name, count }) => [item, `${name} × ${count}`] as const)}
        value={args.ammunition}
        onChange={(ammunition) => change({ ammunition })}
      />
    ),
    forecast: true,
  });
}

/** Clears a jam, and keeps the ammunition that is loaded. */
export function unjam(who: Character, { weapon }: FalloutAttackChoice): void {
  act("reload", { character: who.id, weapon });
}

export function repair({ id }: Character, item: string, name: string): void {
  openForm({
    title: `Repair ${name}`,
    submit: "Repair",
    command: "repair",
    start: { character: id, item, modifier: 0 },
    Fields: Modifier,
    forecast: true,
    rolls: true,
  });
}

export function correctItem(who: Character, item: string): void {
  const actions = actionsOf(who);
  const now = actions?.upkeep[item];
  if (!now) return;
  const magazine = actions.weapons.find(({ weapon }) => weapon === item)?.magazine;
  const kits = contentEntries<FalloutKit>("items");
  const calibers = kits.find(({ name }) => name === now.name)?.weapon?.calibers ?? [];
  const rounds = kits
    .filter(({ ammunition }) => calibers.includes(ammunition?.caliber ?? ""))
    .map(({ name }) => name);
  openForm({
    title: `Correct ${now.name}`,
    submit: "Correct",
    command: "item.correct",
    start: { character: who.id, item } as FalloutItemCorrectArgs,
    ready: (args) => Object.keys(args).length > 2,
    Fields: ({ args, change }) => (
      <>
        <Stepper
          label="Boxes of wear"
          min={0}
          value={args.wear ?? now.wear}
          onChange={(wear) => change({ wear })}
        />
        {Boolean(magazine) && (
          <>
            <div class="columns">
              <Stepper
                label="Rounds loaded"
                min={0}
                max={magazine}
                value={args.loaded ?? now.loaded}
                onChange={(loaded) => change({ loaded })}
              />
              <Select
                label="Ammunition"
                options={now.ammunition ? rounds : [["", "None"], ...rounds]}
                value={args.ammunition ?? now.ammunition ?? ""}
                onChange={(ammunition) => change({ ammunition: ammunition || undefined })}
              />
            </div>
            <Checkbox
              label="Jammed"
              value={args.jammed ?? now.jammed}
              onChange={(jammed) => change({ jammed })}
            />
          </>
        )}
      </>
    ),
  });
}
