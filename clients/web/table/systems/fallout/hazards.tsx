// The GM's forms for hazards, poison, radiation and the book's conditions.
import {
  Checkbox,
  type FalloutAffliction,
  type FalloutConditionApplyArgs,
  type FalloutHazardArgs,
  type FalloutIrradiateArgs,
  type FalloutPoison,
  type FalloutPoisonArgs,
  Select,
  Stepper,
  TextField,
} from "../../kit/index.ts";
import { contentEntries, contentNames } from "../../play/content.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { CharactersField, hasCharacters } from "../../play/pickers.tsx";
import type { MenuItems } from "../../play/screens.ts";
import { capitalized, describeFeature } from "./stats.ts";

const DAMAGE_TYPES = ["normal", "laser", "fire", "plasma", "explosion", "electricity", "gas"] as const;

export function HazardFields({ args, change }: FieldsProps<FalloutHazardArgs>) {
  return (
    <>
      <div class="columns">
        <TextField
          label="Damage dice"
          placeholder="2d6"
          required
          value={args.dice}
          onChange={(dice) => change({ dice })}
        />
        <Select
          label="Kind"
          options={DAMAGE_TYPES.map((each) => [each, capitalized(each)] as const)}
          value={args.damage_type ?? "normal"}
          onChange={(damage_type) => change({ damage_type })}
        />
      </div>
      <TextField
        label="What it is"
        placeholder="A mine"
        hint="It is rolled once, and goes through each one's armor."
        value={args.label ?? ""}
        onChange={(label) => change({ label })}
      />
      <CharactersField args={args} change={change} />
    </>
  );
}

export function PoisonFields({ args, change }: FieldsProps<FalloutPoisonArgs>) {
  const poison = contentEntries<FalloutPoison>("poisons").find(({ name }) => name === args.poison);
  return (
    <>
      <Select
        label="Poison"
        hint={describeFeature(poison ?? {})}
        options={contentNames("poisons")}
        value={args.poison}
        onChange={(poison) => change({ poison })}
      />
      <CharactersField args={args} change={change} />
    </>
  );
}

export function RadsFields({ args, change }: FieldsProps<FalloutIrradiateArgs>) {
  return (
    <>
      <Stepper
        label="Rads"
        hint="Before their resistance."
        min={1}
        value={args.rads}
        onChange={(rads) => change({ rads })}
      />
      <CharactersField args={args} change={change} />
    </>
  );
}

export function AfflictionFields({ args, change }: FieldsProps<FalloutConditionApplyArgs>) {
  const condition = contentEntries<FalloutAffliction>("conditions").find(
    ({ name }) => name === args.condition,
  );
  return (
    <>
      <Select
        label="Condition"
        hint={describeFeature(condition ?? {})}
        options={[["", "Choose…"], ...contentNames("conditions").sort()]}
        value={args.condition}
        onChange={(condition) => change({ condition })}
      />
      <Checkbox
        label="Only for some turns"
        value={Boolean(args.turns)}
        onChange={(some) => change({ turns: some ? 1 : undefined })}
      />
      {args.turns != null && (
        <Stepper label="Their turns" min={1} value={args.turns} onChange={(turns) => change({ turns })} />
      )}
      <CharactersField args={args} change={change} />
    </>
  );
}

export function hazardsMenu(characters: string[]): MenuItems {
  const ready = hasCharacters;
  const afflict = () =>
    openForm({
      title: "A condition from the book",
      submit: "Apply",
      command: "condition.apply",
      start: { characters, condition: "" },
      Fields: AfflictionFields,
      ready: (args) => hasCharacters(args) && args.condition,
    });
  const hazard = () =>
    openForm({
      title: "A hazard",
      submit: "Roll",
      command: "hazard",
      start: { characters, dice: "" },
      Fields: HazardFields,
      ready,
      rolls: true,
    });
  const poison = () =>
    openForm({
      title: "Poison",
      submit: "Give a dose",
      command: "poison",
      start: { characters, poison: contentNames("poisons")[0] ?? "" },
      Fields: PoisonFields,
      ready,
      rolls: true,
    });
  const irradiate = () =>
    openForm({
      title: "Radiation",
      submit: "Expose",
      command: "irradiate",
      start: { characters, rads: 100 },
      Fields: RadsFields,
      ready,
    });
  return [
    { label: "A condition from the book…", icon: "book", onSelect: afflict },
    { label: "Hazard…", icon: "alert", onSelect: hazard },
    { label: "Poison…", icon: "alert", onSelect: poison },
    { label: "Radiation…", icon: "alert", onSelect: irradiate },
  ];
}
