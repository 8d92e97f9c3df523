// Reloading, repairing and building.
import {
  act,
  Checkbox,
  type FalloutAttackChoice,
  type FalloutBuildArgs,
  type FalloutItemCorrectArgs,
  type FalloutKit,
  type FalloutPlan,
  type FalloutReloadArgs,
  isGm,
  PickOne,
  Select,
  Stepper,
  TextField,
} from "../../kit/index.ts";
import type { Character } from "../../play/characters/lookup.ts";
import { contentEntries, contentNames } from "../../play/content.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { Modifier, Switches } from "../../play/pickers.tsx";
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

export function BuildFields(form: FieldsProps<FalloutBuildArgs>) {
  const { args, change } = form;
  const plan = contentEntries<FalloutPlan>("plans").find(({ name }) => name === args.item);
  const materials = Object.entries(plan?.materials ?? {}).map(([name, count]) => `${count} × ${name}`);
  const field = {
    label: "What",
    hint: plan && `Makes ${plan.batch ?? 1}, from ${materials.join(", ") || "nothing much"}.`,
    value: args.item,
  };
  if (!isGm.value) {
    return (
      <>
        <Select
          {...field}
          options={[["", "Choose a plan…"], ...contentNames("plans")]}
          onChange={(item) => change({ item })}
        />
        <Modifier {...form} />
        <Switches {...form} />
      </>
    );
  }
  // To build an item that has no plan, the GM must send a penalty.
  const name = (item: string) =>
    change({ item, penalty: contentNames("plans").includes(item) ? undefined : (args.penalty ?? 0) });
  return (
    <>
      <TextField
        {...field}
        placeholder="A plan, or anything at all"
        suggestions={contentNames("plans")}
        onChange={name}
      />
      <div class="columns">
        <Stepper
          label="Penalty"
          min={0}
          step={5}
          value={args.penalty ?? plan?.penalty ?? 0}
          onChange={(penalty) => change({ penalty })}
        />
        <Stepper
          label="How many"
          min={1}
          value={args.batch ?? plan?.batch ?? 1}
          onChange={(batch) => change({ batch })}
        />
        <Modifier {...form} />
      </div>
      {materials.length > 0 && (
        <Checkbox
          label="Needs no materials this time"
          value={Boolean(args.materials)}
          onChange={(free) => change({ materials: free ? {} : undefined })}
        />
      )}
      <Switches {...form} />
    </>
  );
}

export function build({ id, name }: Character): void {
  openForm({
    title: `${name} builds`,
    submit: "Build",
    command: "build",
    start: { character: id, item: "" },
    Fields: BuildFields,
    ready: (args) => args.item.trim(),
    forecast: true,
    rolls: true,
  });
}
