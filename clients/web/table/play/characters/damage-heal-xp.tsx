// The GM's forms for damage, healing and XP.
import { type DamageArgs, Stepper, type XpAwardArgs } from "../../kit/index.ts";
import { type FieldsProps, openForm } from "../form.tsx";
import { CharactersField, hasCharacters, PickCharacter } from "../pickers.tsx";
import { type Character, idsOf, party } from "./lookup.ts";

export function Amount({ args, change }: FieldsProps<{ amount?: number }>) {
  return (
    <Stepper label="Amount" min={0} value={args.amount ?? 1} onChange={(amount) => change({ amount })} />
  );
}

export function HealthFields({ args, change }: FieldsProps<DamageArgs>) {
  return (
    <>
      <Amount args={args} change={change} />
      <PickCharacter label="Who" value={args.character} onChange={(character) => change({ character })} />
    </>
  );
}

export function damage({ id, name }: Character): void {
  openForm({
    title: `Damage ${name}`,
    submit: "Deal damage",
    command: "damage",
    start: { character: id, amount: 1 },
    Fields: (form) => (
      <>
        <Amount {...form} />
        <p class="hint">It is taken as it is, past any armor.</p>
      </>
    ),
  });
}

export function heal({ id, name }: Character): void {
  openForm({
    title: `Heal ${name}`,
    submit: "Heal",
    command: "heal",
    start: { character: id, amount: 1 },
    Fields: Amount,
  });
}

export function AwardFields({
  args,
  change,
}: FieldsProps<Pick<XpAwardArgs, "characters"> & { amount?: number }>) {
  return (
    <>
      <Stepper
        label="Amount each"
        min={1}
        value={args.amount ?? 1}
        onChange={(amount) => change({ amount })}
      />
      <CharactersField args={args} change={change} />
    </>
  );
}

export function awardXp(): void {
  openForm({
    title: "Award XP",
    submit: "Award",
    command: "xp.award",
    start: { characters: idsOf(party()), amount: 10 },
    Fields: AwardFields,
    ready: hasCharacters,
  });
}
