import {
  type CallView,
  Checkbox,
  type CheckCallArgs,
  type HigherPowerCheckArgs,
  isGm,
  PickMany,
  Stepper,
  TextField,
} from "../../kit/index.ts";
import { asChoices, isHelpless, type Member, mayPlay, member, members, others } from "../cast.ts";
import { termsOf } from "../checks/calls.tsx";
import { type Editing, More, openForm } from "../form.tsx";
import { Modifier, PickSubject, Secrecy, Switches } from "../pickers.tsx";
import { actionsOf, subjects } from "./figures.ts";
import { SpendHeroism } from "./heroism.tsx";

const EVEN_ODDS = 50;

function TargetNumber({ args, change }: Editing<{ target?: number | null }>) {
  return (
    <>
      <Checkbox
        label="Set the target number myself"
        value={args.target != null}
        onChange={(set) => change({ target: set ? EVEN_ODDS : undefined })}
      />
      {args.target != null && (
        <Stepper
          label="Target number"
          step={5}
          value={args.target}
          onChange={(target) => change({ target })}
        />
      )}
    </>
  );
}

export function CallTerms({ args, change }: Editing<CheckCallArgs>) {
  return (
    <>
      {args.audience !== "secret" && (
        <Stepper
          label="Helpers allowed"
          min={0}
          value={args.aid_limit ?? 0}
          onChange={(aid_limit) => change({ aid_limit })}
        />
      )}
      <TargetNumber args={args} change={change} />
    </>
  );
}

function Helpers({ args, change }: Editing<HigherPowerCheckArgs>) {
  const who = member(args.character);
  const offered = actionsOf(who)?.helpers ?? [];
  const limit = who?.calls.find(({ id }) => id === args.call)?.aid_limit;
  const chosen = args.aid ?? offered.slice(0, limit ?? 0);
  const able = others(args.character).filter(
    (each) => chosen.includes(each.id) || ((offered.includes(each.id) || mayPlay(each)) && !isHelpless(each)),
  );
  if (able.length === 0 || limit === 0) return null;
  return (
    <PickMany
      label="Helpers"
      hint="The first that you pick gives the most."
      options={asChoices(able)}
      value={chosen}
      onChange={(aid) => change({ aid: [...aid] })}
    />
  );
}

export function CheckFields(editing: Editing<HigherPowerCheckArgs>) {
  const { args, change } = editing;
  return (
    <>
      <div class="columns">
        {!args.call && <PickSubject {...editing} subjects={subjects(members([args.character]))} />}
        <Modifier {...editing} />
      </div>
      <Switches {...editing} known={actionsOf(member(args.character))?.switches} />
      <SpendHeroism {...editing} />
      {!isGm.value && <Helpers {...editing} />}
      <More label={isGm.value ? "Helpers, secrecy and more" : "Secrecy and a note"}>
        {isGm.value && <Helpers {...editing} />}
        <Secrecy {...editing} />
        <TextField label="What it is for" value={args.label ?? ""} onChange={(label) => change({ label })} />
        {isGm.value && <TargetNumber {...editing} />}
      </More>
    </>
  );
}

export function check(
  who: Member,
  terms: Partial<HigherPowerCheckArgs>,
  title = `Roll for ${who.name}`,
): void {
  openForm({
    title,
    submit: "Roll",
    command: "check",
    start: { character: who.id, ...terms },
    Fields: CheckFields,
    forecast: true,
    rolls: true,
  });
}

export const answerCall = (who: Member, call: CallView): void =>
  check(who, { call: call.id }, `${who.name}: ${termsOf(call)}`);
