// The numbers on a sheet. Pressing one shows its breakdown, where the GM can also correct it.
import type { ComponentChildren } from "preact";
import {
  Breakdown,
  Button,
  Checkbox,
  CommandButton,
  type CorrectArgs,
  canAct,
  Dialog,
  isGm,
  openDialog,
  Refusal,
  type ShownValue,
  Stepper,
  TextField,
  useQuery,
} from "../../kit/index.ts";
import { check } from "../checks/roll.tsx";
import { type FieldsProps, openForm } from "../form.tsx";
import type { Subject } from "../screens.ts";
import type { CharacterProps } from "./lookup.ts";

export function CorrectionFields({ args, change }: FieldsProps<CorrectArgs>) {
  return (
    <>
      <Stepper label="New value" value={args.to} onChange={(to) => change({ to })} />
      <TextField label="Why" required value={args.reason} onChange={(reason) => change({ reason })} />
      <Checkbox
        label="Show the reason to the players"
        value={args.share_reason ?? false}
        onChange={(share_reason) => change({ share_reason })}
      />
    </>
  );
}

function correct(who: CharacterProps["who"], { key, name, total }: ShownValue): void {
  openForm({
    title: `Correct ${who.name}'s ${name}`,
    submit: "Correct",
    command: "correct",
    start: { character: who.id, value: key, to: total, reason: "" },
    Fields: CorrectionFields,
  });
}

interface SheetValueProps extends CharacterProps {
  /** Its key in `character.values`, or its name there. */
  of?: string;
  name: string;
  value: number | string;
  /** Opens the roll's options, if it is something to roll. */
  onRoll?(): void;
}

function BreakdownDialog({ who, of, name, onRoll, onClose }: SheetValueProps & { onClose(): void }) {
  const answer = useQuery("character.values", { character: who.id });
  const values = answer.result?.values ?? [];
  const value = values.find(({ key }) => key === of) ?? values.find((each) => each.name === of);
  const instead = (next: () => void) => () => {
    onClose();
    next();
  };
  const footer = (onRoll || isGm.value) && (
    <>
      {isGm.value && value && (
        <Button icon="edit" onClick={instead(() => correct(who, value))}>
          Correct…
        </Button>
      )}
      {onRoll && (
        <Button kind="primary" icon="dice" onClick={instead(onRoll)}>
          Roll…
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={`${who.name}: ${name}`} onClose={onClose} footer={footer}>
      {value ? <Breakdown parts={value.parts} total={value.total} /> : <Refusal of={answer} />}
    </Dialog>
  );
}

export function SheetValue(props: SheetValueProps) {
  return (
    <button
      type="button"
      class="sheet-value"
      aria-label={`${props.name} ${props.value}, explain`}
      disabled={!canAct.value}
      onClick={
        props.of ? () => openDialog((close) => <BreakdownDialog {...props} onClose={close} />) : props.onRoll
      }
    >
      {props.value}
    </button>
  );
}

export type Stat = readonly [key: string, name: string, value: number | string];

export function Stats({ who, stats }: CharacterProps & { stats: readonly Stat[] }) {
  return (
    <dl class="stats">
      {stats.map(([key, name, value]) => (
        <div key={key}>
          <dt>{name}</dt>
          <dd>
            <SheetValue who={who} of={key} name={name} value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface RollableProps extends CharacterProps {
  subject: Subject;
  /** Its key in `character.values`. Without one, pressing the number opens the roll's options. */
  of?: string;
  value: number | string;
  /** Small print after the name. */
  note?: ComponentChildren;
  strong?: boolean;
}

/**
 * A row of a sheet. The name rolls it, the number shows its breakdown, and the last button opens the odds.
 */
export function Rollable({ who, subject: { label, ...terms }, of, value, note, strong }: RollableProps) {
  const options = () => check(who, terms);
  return (
    <li class={`rollable${strong ? " strong" : ""}${terms.area ? " area" : ""}`}>
      <CommandButton kind="quiet" icon="dice" command="check" args={{ character: who.id, ...terms }}>
        <span>
          <span class="unseen">Roll </span>
          {label} {note && <small>{note}</small>}
        </span>
      </CommandButton>
      <SheetValue who={who} of={of} name={label} value={value} onRoll={options} />
      <Button kind="quiet" small icon="filter" label={`Odds and options for ${label}`} onClick={options} />
    </li>
  );
}

/** An attribute as a tile. The score shows its breakdown, and the button under it rolls it. */
export function Attribute({ who, subject: { label, ...terms }, of, value, note }: RollableProps) {
  return (
    <li>
      <span class="attribute-name">{label}</span>
      <SheetValue who={who} of={of} name={label} value={value} onRoll={() => check(who, terms)} />
      <CommandButton kind="quiet" small icon="dice" command="check" args={{ character: who.id, ...terms }}>
        <span class="unseen">Roll {label} </span>
        {note}
      </CommandButton>
    </li>
  );
}
