import {
  Button,
  Checkbox,
  type ConditionAddArgs,
  type Effect,
  PickMany,
  PickOne,
  Select,
  Stepper,
  sameName,
  TextField,
} from "../../kit/index.ts";
import { type FieldsProps, openForm } from "../form.tsx";
import { screens } from "../screens.ts";
import { type Character, characterById } from "./lookup.ts";

const OPERATIONS = [
  ["add", "changes by"],
  ["percent", "changes by %"],
  ["set", "becomes"],
  ["at_least", "is at least"],
  ["at_most", "is at most"],
] as const;

const ENDINGS = [
  ["fight", "With the fight"],
  ["time", "When time passes"],
  ["rest", "On a rest"],
  ["move", "On a move"],
] as const;

const conditionLike = ({ character, name }: ConditionAddArgs) =>
  characterById(character)?.conditions.find((each) => sameName(each.name, name));

function Effects({ args: { effects = [] }, change }: FieldsProps<ConditionAddArgs>) {
  const targets = screens().effectTargets();
  const replace = (place: number, ...by: Effect[]) =>
    change({ effects: effects.flatMap((each, n) => (n === place ? by : each)) });
  const add = () =>
    change({
      effects: [...effects, { target: targets[0]?.[0] ?? "", value: screens().usualEffect?.() ?? -10 }],
    });
  return (
    <>
      {effects.map((effect, place) => (
        <div key={place} class="effect card">
          <Select
            label="Affects"
            bare
            options={targets}
            value={effect.target}
            onChange={(target) => replace(place, { ...effect, target })}
          />
          <Button kind="quiet" icon="trash" label="Remove this effect" onClick={() => replace(place)} />
          <Select
            label="How"
            bare
            options={OPERATIONS}
            value={effect.op ?? "add"}
            onChange={(op) => replace(place, { ...effect, op })}
          />
          <Stepper
            label="By"
            bare
            value={effect.value}
            onChange={(value) => replace(place, { ...effect, value })}
          />
        </div>
      ))}
      {targets.length > 0 && (
        <div>
          <Button small icon="plus" onClick={add}>
            Add an effect
          </Button>
        </div>
      )}
    </>
  );
}

export function ConditionFields({ args, change }: FieldsProps<ConditionAddArgs>) {
  const unit = args.turns ? "turns" : args.minutes ? "minutes" : "";
  const had = conditionLike(args);
  return (
    <>
      <TextField
        label="Condition"
        placeholder="On fire"
        required
        value={args.name}
        onChange={(name) => change({ name })}
      />
      {(had || args.renew) && (
        <Checkbox
          label={`Renew ${had?.name ?? args.name}`}
          hint="They have it already. It starts again with this duration, and keeps its effects unless you give others."
          value={args.renew ?? false}
          onChange={(renew) => change({ renew })}
        />
      )}
      <PickOne
        label="It lasts"
        options={[
          ["", "Until removed"],
          ["turns", "Turns"],
          ["minutes", "Minutes"],
        ]}
        value={unit}
        onChange={(to) =>
          change({ turns: to === "turns" ? 1 : undefined, minutes: to === "minutes" ? 60 : undefined })
        }
      />
      {unit && (
        <Stepper
          label={unit === "turns" ? "Their turns" : "Game minutes"}
          min={1}
          value={args[unit] ?? 1}
          onChange={(length) => change({ [unit]: Math.max(1, length) })}
        />
      )}
      <PickMany
        label="It also ends"
        options={ENDINGS}
        value={args.ends_with ?? []}
        onChange={(endings) => change({ ends_with: [...endings] })}
      />
      <Effects args={args} change={change} />
      <div>
        <Checkbox
          label="They cannot act"
          value={args.helpless ?? false}
          onChange={(helpless) => change({ helpless })}
        />
        <Checkbox
          label="Others can see it"
          value={args.visible ?? true}
          onChange={(visible) => change({ visible })}
        />
      </div>
    </>
  );
}

export function addCondition({ id, name }: Character): void {
  openForm({
    title: `A condition for ${name}`,
    submit: "Add",
    command: "condition.add",
    draft: `condition ${id}`,
    start: { character: id, name: "" },
    Fields: ConditionFields,
  });
}
