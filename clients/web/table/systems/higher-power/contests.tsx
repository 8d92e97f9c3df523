import {
  CommandButton,
  type HigherPowerBoard,
  type HigherPowerContestStartArgs,
  Notice,
  view,
} from "../../kit/index.ts";
import { charactersById, nameOf } from "../../play/characters/lookup.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { Modifier, PickCharacters, PickSubject } from "../../play/pickers.tsx";
import { subjects } from "./attributes.ts";

export function ContestFields(form: FieldsProps<HigherPowerContestStartArgs>) {
  const { args, change } = form;
  return (
    <>
      <PickCharacters
        label="Sides"
        hint="Two or more."
        value={args.characters}
        onChange={(characters) => change({ characters })}
      />
      <div class="columns">
        <PickSubject {...form} subjects={subjects(charactersById(args.characters))} />
        <Modifier {...form} />
      </div>
    </>
  );
}

export function startContest(): void {
  openForm({
    title: "Opposed check",
    submit: "Roll",
    command: "contest.start",
    start: { characters: [] } as HigherPowerContestStartArgs,
    Fields: ContestFields,
    ready: (args) => args.characters.length > 1 && (args.skill || args.attribute),
    forecast: true,
    rolls: true,
  });
}

/** Opposed checks that go on into the next round. Only a GM's view has them. */
export function OpenContests() {
  const contests = (view.value.board as HigherPowerBoard | undefined)?.contests ?? {};
  return (
    <>
      {Object.entries(contests).map(([contest, { name, sides }]) => (
        <Notice key={contest} tone="plain" icon="people">
          <p>
            Opposed <strong>{name}</strong> goes on: {sides.map(nameOf).join(" against ")}
          </p>
          <CommandButton small command="contest.roll" args={{ contest, drop: true }}>
            Call it off
          </CommandButton>
          <CommandButton small kind="primary" command="contest.roll" args={{ contest }}>
            Roll this round
          </CommandButton>
        </Notice>
      ))}
    </>
  );
}
