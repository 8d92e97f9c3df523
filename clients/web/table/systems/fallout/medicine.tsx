// First Aid, Doctor and chems.
import { type FalloutAffliction, type FalloutTreatArgs, PickOne } from "../../kit/index.ts";
import { type Character, characterById, others } from "../../play/characters/lookup.ts";
import { contentEntries } from "../../play/content.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { Modifier, PickCharacter, Switches } from "../../play/pickers.tsx";
import { actionsOf } from "./stats.ts";

function Patient({ args, change }: FieldsProps<{ character: string; patient?: string | null }>) {
  const self = characterById(args.character);
  return (
    <PickCharacter
      label="Patient"
      among={[...(self ? [self] : []), ...others(args.character)]}
      value={args.patient ?? args.character}
      onChange={(patient) => change({ patient })}
    />
  );
}

export function HealingFields(form: FieldsProps<FalloutTreatArgs>) {
  const { args, change } = form;
  const { skill = "First Aid" } = args;
  const healing = actionsOf(characterById(args.character))?.healing ?? [];
  const kits = healing.find((each) => each.skill === skill)?.kits ?? [];
  return (
    <>
      <Patient args={args} change={({ patient }) => change({ patient, mend: undefined })} />
      <PickOne
        label="Skill"
        options={healing.map(
          (each) => [each.skill as typeof skill, `${each.skill} · ${each.tries_left} left today`] as const,
        )}
        value={skill}
        onChange={(skill) => change({ skill, using: undefined, mend: undefined })}
      />
      {kits.length > 0 && (
        <PickOne
          label="In place of the roll, use up"
          options={[["", "Nothing"], ...kits.map(({ item, name }) => [item, name] as const)]}
          value={args.using ?? ""}
          onChange={(using) => change({ using: using || undefined })}
        />
      )}
      <Modifier {...form} />
      <Switches {...form} />
    </>
  );
}

export function TreatFields(form: FieldsProps<FalloutTreatArgs>) {
  const { args, change } = form;
  const mends = actionsOf(characterById(args.character))?.healing.some(
    ({ skill, can_mend }) => can_mend && skill === args.skill,
  );
  const had = characterById(args.patient ?? args.character)?.conditions.map(({ name }) => name);
  const injuries = contentEntries<FalloutAffliction>("conditions").filter(
    ({ name, injury }) => injury && had?.includes(name),
  );
  return (
    <>
      <HealingFields {...form} />
      {mends && injuries.length > 0 && (
        <PickOne
          label="Mend"
          options={[["", "Only wounds"], ...injuries.map(({ name }) => name)]}
          value={args.mend ?? ""}
          onChange={(mend) => change({ mend: mend || undefined })}
        />
      )}
    </>
  );
}

export function treat({ id, name }: Character): void {
  const start: FalloutTreatArgs = { character: id };
  openForm({
    title: `${name} treats wounds`,
    submit: "Treat",
    command: "treat",
    start,
    Fields: TreatFields,
    forecast: true,
    rolls: true,
  });
}

export function revive({ id, name }: Character, patient: string): void {
  const start: FalloutTreatArgs = { character: id, patient };
  openForm({
    title: `${name} revives someone`,
    submit: "Revive",
    command: "revive",
    start,
    Fields: HealingFields,
    forecast: true,
    rolls: true,
  });
}

export function takeChem(who: Character, item?: string): void {
  const chems = actionsOf(who)?.chems ?? [];
  openForm({
    title: `${who.name} uses a chem`,
    submit: "Use",
    command: "use",
    start: { character: who.id, item: item ?? chems[0]?.item ?? "" },
    Fields: ({ args, change }) => (
      <>
        <PickOne
          label="Chem"
          hint={chems.find((each) => each.item === args.item)?.figures}
          options={chems.map(({ item, name, count }) => [item, `${name} × ${count}`] as const)}
          value={args.item}
          onChange={(item) => change({ item })}
        />
        <Patient args={args} change={change} />
      </>
    ),
    forecast: true,
    rolls: true,
  });
}
