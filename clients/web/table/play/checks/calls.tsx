// Checks that the GM calls for, and the prompts that wait for them.
import {
  act,
  Button,
  type CallView,
  type CheckCallArgs,
  CommandButton,
  isGm,
  Menu,
  Notice,
  PickOne,
} from "../../kit/index.ts";
import {
  asChoices,
  type Character,
  type CharacterProps,
  charactersById,
  idsOf,
  inPlay,
  isHelpless,
  isMine,
  party,
} from "../characters/lookup.ts";
import { type FieldsProps, openForm } from "../form.tsx";
import {
  ableToAct,
  chosenSubject,
  hasCharacters,
  Modifier,
  PickCharacters,
  PickSubject,
} from "../pickers.tsx";
import { screens } from "../screens.ts";
import { answerCall, TargetNumber, termsOf } from "./roll.tsx";

const SECRECY = {
  everyone: "They roll, and everyone sees the dice.",
  blind: "They roll, and only you see the dice.",
  secret: "It is rolled at once, and no player is told.",
};

export function CallFields({ args, change }: FieldsProps<CheckCallArgs>) {
  const { CallTerms } = screens();
  const subjects = screens().subjects(charactersById(args.characters));
  const audience = args.audience ?? "everyone";
  return (
    <>
      <PickCharacters
        label="Who"
        toAct
        value={args.characters}
        onChange={(characters) => change({ characters })}
      />
      <div class="columns">
        <PickSubject args={args} change={change} subjects={subjects} />
        <Modifier args={args} change={change} step={chosenSubject(subjects, args)?.step} />
      </div>
      <PickOne
        label="Secrecy"
        hint={SECRECY[audience]}
        options={[
          ["everyone", "Open"],
          ["blind", "Blind"],
          ["secret", "Secret"],
        ]}
        value={audience}
        onChange={(audience) => change({ audience, ...(audience === "secret" && { aid_limit: undefined }) })}
      />
      {CallTerms && <CallTerms args={args} change={change} />}
      <TargetNumber args={args} change={change} usual={chosenSubject(subjects, args)?.usualTarget} />
    </>
  );
}

export function callCheck(characters = idsOf(ableToAct(party()))): void {
  openForm({
    title: "Call for a check",
    submit: "Call for it",
    command: "check.call",
    start: { characters } as CheckCallArgs,
    Fields: CallFields,
    ready: (args) => hasCharacters(args) && (args.skill || args.attribute),
  });
}

export const waitingCalls = (): { who: Character; call: CallView }[] =>
  inPlay().flatMap((who) => who.calls.map((call) => ({ who, call })));

function OwnCall({ who, call }: CharacterProps & { call: CallView }) {
  if (isHelpless(who)) {
    return (
      <Notice tone="plain" icon="dice">
        <p>
          {who.name} is asked for <strong>{termsOf(call)}</strong>, and cannot act
        </p>
      </Notice>
    );
  }
  return (
    <Notice icon="dice">
      <p>
        {who.name}, roll <strong>{termsOf(call)}</strong>
      </p>
      <Button
        small
        icon="filter"
        label={`Odds and options for ${call.about}`}
        onClick={() => answerCall(who, call)}
      />
      <CommandButton kind="primary" small command="check" args={{ character: who.id, call: call.id }}>
        Roll
      </CommandButton>
    </Notice>
  );
}

/** The GM's view of pending calls: one notice for each distinct check, with a menu to roll for anyone. */
function AwaitedCalls() {
  const calls = waitingCalls();
  if (calls.length === 0) return null;
  const cancel = (some: typeof calls) => {
    for (const { who, call } of some) act("check.cancel", { character: who.id, call: call.id });
  };
  const terms = [...new Set(calls.map(({ call }) => termsOf(call)))];
  const asked = (these: string) => calls.filter(({ call }) => termsOf(call) === these);
  return (
    <>
      {terms.map((these) => (
        <Notice key={these} tone="plain" icon="dice">
          <p>
            Waiting for <strong>{these}</strong> from{" "}
            {asChoices(asked(these).map(({ who }) => who))
              .map((choice) => choice[1])
              .join(", ")}
          </p>
          <Menu
            small
            label={`Settle ${these}`}
            items={() => [
              ...asked(these).map(({ who, call }) => ({
                label: `Roll for ${who.name}…`,
                icon: "dice" as const,
                onSelect: () => answerCall(who, call),
              })),
              { label: "Call it off", icon: "close", onSelect: () => cancel(asked(these)) },
            ]}
          />
        </Notice>
      ))}
    </>
  );
}

export function CallPrompts() {
  if (isGm.value) return <AwaitedCalls />;
  return (
    <>
      {waitingCalls().map(({ who, call }) => isMine(who) && <OwnCall key={call.id} who={who} call={call} />)}
    </>
  );
}
