// The dialog for a check, with its options and its odds.
import {
  type ArgsOf,
  type CallView,
  Checkbox,
  isGm,
  PickOne,
  Stepper,
  signed,
  TextField,
} from "../../kit/index.ts";
import { type Character, characterById, charactersById } from "../characters/lookup.ts";
import { type FieldsProps, More, openForm } from "../form.tsx";
import { chosenSubject, Modifier, PickSubject, Switches } from "../pickers.tsx";
import { screens } from "../screens.ts";

type CheckArgs = ArgsOf<"check">;

const EVEN_ODDS = 50;

export function TargetNumber(props: FieldsProps<{ target?: number | null }> & { usual?: number }) {
  const { args, change, usual = EVEN_ODDS } = props;
  return (
    <>
      <Checkbox
        label="Set the target number myself"
        value={args.target != null}
        onChange={(set) => change({ target: set ? usual : undefined })}
      />
      {args.target != null && (
        <Stepper label="Target number" value={args.target} onChange={(target) => change({ target })} />
      )}
    </>
  );
}

export function WhoSeesTheDice({ args, change }: FieldsProps<Pick<CheckArgs, "audience">>) {
  return (
    <PickOne
      label="Who sees the dice"
      options={[
        ["everyone", "Everyone"],
        ["gm", "The GM and I"],
        ["blind", "Only the GM"],
      ]}
      value={args.audience ?? "everyone"}
      onChange={(audience) => change({ audience })}
    />
  );
}

export function CheckFields(form: FieldsProps<CheckArgs>) {
  const { args, change } = form;
  const { CheckTerms } = screens();
  const subjects = screens().subjects(charactersById([args.character]));
  const called = characterById(args.character)?.calls.find(({ id }) => id === args.call);
  const subject = chosenSubject(subjects, called ? { attribute: called.about } : args);
  const isGmsChoice = args.call && !isGm.value;
  return (
    <>
      <div class="columns">
        {!args.call && <PickSubject {...form} subjects={subjects} />}
        <Modifier {...form} step={subject?.step} />
      </div>
      <Switches {...form} />
      {CheckTerms && <CheckTerms {...form} />}
      <More label={isGmsChoice ? "More" : "Secrecy and more"}>
        {!isGmsChoice && <WhoSeesTheDice {...form} />}
        <TextField label="What it is for" value={args.label ?? ""} onChange={(label) => change({ label })} />
        {isGm.value && <TargetNumber {...form} />}
      </More>
    </>
  );
}

export function check(who: Character, terms: Partial<CheckArgs>, title = `Roll for ${who.name}`): void {
  openForm({
    title,
    submit: "Roll",
    command: "check",
    start: { character: who.id, ...terms } as CheckArgs,
    Fields: CheckFields,
    forecast: true,
    rolls: true,
  });
}

export const termsOf = ({ about, modifier, target, blind }: CallView): string =>
  about +
  (target === null ? "" : ` against ${target}`) +
  (modifier ? ` at ${signed(modifier)}` : "") +
  (blind ? ", blind" : "");

export function answerCall(who: Character, call: CallView): void {
  const title = `${who.name}: ${termsOf(call)}`;
  const own = screens().answerCall;
  if (own) own(who, call.id, title);
  else check(who, { call: call.id }, title);
}
