import {
  CommandButton,
  type HigherPowerBoard,
  type HigherPowerContestStartArgs,
  Notice,
  view,
} from "../../kit/index.ts";
import { members, nameOf } from "../cast.ts";
import { type Editing, openForm } from "../form.tsx";
import { Modifier, PickCharacters, PickSubject } from "../pickers.tsx";
import { subjects } from "./figures.ts";

export function ContestFields(editing: Editing<HigherPowerContestStartArgs>) {
  const { args, change } = editing;
  return (
    <>
      <PickCharacters
        label="Sides"
        hint="Two or more."
        value={args.characters}
        onChange={(characters) => change({ characters })}
      />
      <div class="columns">
        <PickSubject {...editing} subjects={subjects(members(args.characters))} />
        <Modifier {...editing} />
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

/** Those that a fight has left undecided. Only a GM's view has them. */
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
