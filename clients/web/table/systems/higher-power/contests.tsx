import {
  act,
  CommandButton,
  type HigherPowerBoard,
  type HigherPowerContestStartArgs,
  Menu,
  Notice,
  PickMany,
  Stepper,
  view,
} from "../../kit/index.ts";
import { asChoices, charactersById, inPlay, isHelpless } from "../../play/characters/lookup.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { ableToAct, Modifier, PickCharacters, PickSubject } from "../../play/pickers.tsx";
import { actionsOf, subjects } from "./attributes.ts";
import { pointsOf } from "./heroism.tsx";

function Edges({ args, change }: FieldsProps<HigherPowerContestStartArgs>) {
  const sides = charactersById(args.characters);
  const heroes = sides.filter((who) => pointsOf(who) > 0 || args.heroism?.includes(who.id));
  const offers = Math.max(0, ...sides.map((who) => actionsOf(who)?.volunteers.length ?? 0));
  return (
    <>
      {heroes.length > 0 && (
        <PickMany
          label="Who spends a Heroism Point"
          options={asChoices(heroes)}
          value={args.heroism ?? []}
          onChange={(heroism) => change({ heroism: [...heroism] })}
        />
      )}
      {offers > 0 && (
        <Stepper
          label="Helpers allowed"
          hint="For each side, of those who have offered."
          min={0}
          value={args.aid_limit ?? offers}
          onChange={(aid_limit) => change({ aid_limit })}
        />
      )}
    </>
  );
}

export function ContestFields(form: FieldsProps<HigherPowerContestStartArgs>) {
  const { args, change } = form;
  return (
    <>
      <PickCharacters
        label="Sides"
        hint="Two or more."
        among={inPlay().filter((who) => !isHelpless(who) || args.characters.includes(who.id))}
        value={args.characters}
        onChange={(characters) =>
          change({ characters, heroism: args.heroism?.filter((id) => characters.includes(id)) })
        }
      />
      <div class="columns">
        <PickSubject {...form} subjects={subjects(charactersById(args.characters))} />
        <Modifier {...form} />
      </div>
      <Edges {...form} />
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

function RollWithHeroism({ contest, sides }: { contest: string; sides: readonly string[] }) {
  const heroes = ableToAct(charactersById(sides)).filter((who) => pointsOf(who) > 0);
  const items = heroes.map(({ id, name }) => ({
    label: `Roll, with a Heroism Point from ${name}`,
    onSelect: () => act("contest.roll", { contest, heroism: [id] }),
  }));
  return items.length > 0 ? <Menu small icon="star" label="Roll with Heroism" items={items} /> : null;
}

type OpenContestProps = HigherPowerBoard["contests"][string] & { contest: string };

/** The button says what the next roll does: with no opponent left it rolls nothing, and out of a fight it goes to the end. */
function OpenContest({ contest, name, sides, target }: OpenContestProps) {
  const characters = charactersById(sides);
  const opposed = ableToAct(characters).length > 1;
  const roll = view.value.encounter ? "Roll this round" : "Roll to the end";
  const names = asChoices(characters).map(([, label]) => label);
  return (
    <Notice tone="plain" icon="people">
      <p>
        Opposed <strong>{name}</strong> {opposed ? `goes on at TN ${target}` : "cannot go on"}:{" "}
        {names.join(" against ")}
      </p>
      <CommandButton small command="contest.roll" args={{ contest, drop: true }}>
        Call it off
      </CommandButton>
      {opposed && <RollWithHeroism contest={contest} sides={sides} />}
      <CommandButton small kind="primary" command="contest.roll" args={{ contest }}>
        {opposed ? roll : "Settle it"}
      </CommandButton>
    </Notice>
  );
}

/** Opposed checks that go on into the next round. Only a GM's view has them. */
export function OpenContests() {
  const contests = (view.value.board as HigherPowerBoard | undefined)?.contests ?? {};
  return (
    <>
      {Object.entries(contests).map(([contest, going]) => (
        <OpenContest key={contest} contest={contest} {...going} />
      ))}
    </>
  );
}
