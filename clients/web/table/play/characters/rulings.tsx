// Damage, healing and XP, by the GM's word.
import { type DamageArgs, Stepper, type XpAwardArgs } from "../../kit/index.ts";
import { idsOf, type Member, party } from "../cast.ts";
import { type Editing, openForm } from "../form.tsx";
import { anyone, Group, PickCharacter } from "../pickers.tsx";

export function Amount({ args, change }: Editing<{ amount?: number }>) {
  return (
    <Stepper label="Amount" min={0} value={args.amount ?? 1} onChange={(amount) => change({ amount })} />
  );
}

export function HealthFields({ args, change }: Editing<DamageArgs>) {
  return (
    <>
      <Amount args={args} change={change} />
      <PickCharacter label="Who" value={args.character} onChange={(character) => change({ character })} />
    </>
  );
}

export function damage({ id, name }: Member): void {
  openForm({
    title: `Damage ${name}`,
    submit: "Deal damage",
    command: "damage",
    start: { character: id, amount: 1 },
    Fields: (editing) => (
      <>
        <Amount {...editing} />
        <p class="hint">It is taken as it is, past any armor.</p>
      </>
    ),
  });
}

export function heal({ id, name }: Member): void {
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
}: Editing<Pick<XpAwardArgs, "characters"> & { amount?: number }>) {
  return (
    <>
      <Stepper
        label="Amount each"
        min={1}
        value={args.amount ?? 1}
        onChange={(amount) => change({ amount })}
      />
      <Group args={args} change={change} />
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
    ready: anyone,
  });
}
