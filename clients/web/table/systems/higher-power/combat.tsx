import {
  Button,
  type HigherPowerAttackArgs,
  type HigherPowerMoveArgs,
  PickOne,
  pluralize,
  Stepper,
  view,
} from "../../kit/index.ts";
import { CellField } from "../../play/cell-field.tsx";
import { type Character, type CharacterProps, characterById } from "../../play/characters/lookup.ts";
import { MoveButton } from "../../play/encounter/maps.tsx";
import { likelyTarget, PickTarget, rememberTarget } from "../../play/encounter/targets.tsx";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { Modifier, Switches } from "../../play/pickers.tsx";
import { offerAid } from "./aid.tsx";
import { actionsOf } from "./attributes.ts";
import { SpendHeroism } from "./heroism.tsx";

export function AttackFields(form: FieldsProps<HigherPowerAttackArgs>) {
  const { args, change } = form;
  const weapons = actionsOf(characterById(args.character))?.weapons ?? [];
  const chosen =
    weapons.find(({ weapon, name }) => args.weapon === weapon || args.weapon === name) ??
    weapons.find(({ equipped }) => equipped) ??
    weapons.at(-1);
  return (
    <>
      <PickTarget by={args.character} value={args.target} onChange={(target) => change({ target })} />
      <PickOne
        label="Weapon"
        hint={chosen?.summary}
        options={weapons.map(({ weapon, name }) => [weapon, name] as const)}
        value={chosen?.weapon ?? ""}
        onChange={(weapon) => change({ weapon })}
      />
      <Modifier {...form} />
      <Switches {...form} />
      <SpendHeroism {...form} />
    </>
  );
}

export function attack(who: Character, target = likelyTarget(who.id), weapon?: string): void {
  openForm({
    title: `${who.name} attacks`,
    submit: "Attack",
    command: "attack",
    start: { character: who.id, target, ...(weapon && { weapon }) } as HigherPowerAttackArgs,
    Fields: AttackFields,
    ready: (args) => args.target,
    forecast: true,
    rolls: true,
    done: (_, args) => rememberTarget(who.id, args.target),
  });
}

export function MoveFields({ args, change }: FieldsProps<HigherPowerMoveArgs>) {
  if (args.to) return <CellField value={args.to} onChange={(to) => change({ to })} />;
  return <Stepper label="Yards" min={1} value={args.yards ?? 1} onChange={(yards) => change({ yards })} />;
}

export function startingMove(character: string) {
  const to = view.value.map?.positions[character];
  return to ? { character, to } : { character, yards: 5 };
}

function move(who: Character): void {
  openForm({
    title: `${who.name} moves`,
    submit: "Move",
    command: "move",
    start: { character: who.id, yards: actionsOf(who)?.yards_left || 5 },
    Fields: MoveFields,
  });
}

export function Actions({ who, onMap }: CharacterProps & { onMap?: boolean }) {
  return (
    <>
      {!onMap && (
        <Button kind="primary" icon="target" onClick={() => attack(who)}>
          Attack
        </Button>
      )}
      <MoveButton who={who} icon="forward" onClick={() => move(who)} />
      <Button icon="people" onClick={() => offerAid(who)}>
        Aid
      </Button>
    </>
  );
}

export function Effort({ who, brief }: CharacterProps & { brief?: boolean }) {
  const { actions_left, yards_left } = actionsOf(who) ?? {};
  if (brief || actions_left == null) return null;
  return (
    <span class="hint">
      {pluralize(actions_left, "action")} · {yards_left} yd
    </span>
  );
}
