import {
  act,
  Checkbox,
  type FalloutCoverArgs,
  type FalloutMoveArgs,
  PickMany,
  PickOne,
  Stepper,
} from "../../kit/index.ts";
import { CellField } from "../../play/cell-field.tsx";
import { type Character, characterById } from "../../play/characters/lookup.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import type { MenuItems } from "../../play/screens.ts";
import { actionsOf, capitalized, withApCost } from "./stats.ts";

const TERRAINS = [
  ["open", "Open"],
  ["rough", "Rough"],
  ["mud", "Mud or water"],
] as const;

const STANCES = [
  ["standing", "Stand up", "up"],
  ["crouched", "Crouch", "down"],
  ["prone", "Lie prone", "down"],
] as const;

export function MoveFields({ args, change }: FieldsProps<FalloutMoveArgs>) {
  const who = characterById(args.character);
  if (args.to) return <CellField value={args.to} onChange={(to) => change({ to })} />;
  return (
    <>
      <Stepper label="Hexes" min={1} value={args.hexes ?? 1} onChange={(hexes) => change({ hexes })} />
      <PickOne
        label="Ground"
        options={TERRAINS.map(
          ([terrain, name]) => [terrain, withApCost(who, name, actionsOf(who)?.costs.move[terrain])] as const,
        )}
        value={args.terrain ?? "open"}
        onChange={(terrain) => change({ terrain })}
      />
    </>
  );
}

export function move({ id, name }: Character): void {
  openForm({
    title: `${name} moves`,
    submit: "Move",
    command: "move",
    start: { character: id, hexes: 1 },
    Fields: MoveFields,
    forecast: true,
  });
}

function cover(who: Character): void {
  const { aims = [], showing = [] } = actionsOf(who) ?? {};
  const covered = showing.length < aims.length;
  openForm({
    title: `Cover for ${who.name}`,
    submit: "Set",
    command: "cover",
    start: { character: who.id, showing: covered ? showing : ["head"] } as FalloutCoverArgs,
    Fields: ({ args, change }) => (
      <>
        {covered && (
          <Checkbox
            label="In cover"
            value={Boolean(args.showing)}
            onChange={(stays) => change({ showing: stays ? showing : undefined })}
          />
        )}
        {args.showing && (
          <PickMany
            label="What still shows"
            hint="Only these can be hit, and without the torso a shot must be aimed. A move ends it."
            options={aims.map((place) => [place, capitalized(place)] as const)}
            value={args.showing}
            onChange={(parts) => change({ showing: [...parts] })}
          />
        )}
      </>
    ),
  });
}

export function postureMenu(who: Character): MenuItems {
  const character = who.id;
  const { costs, weapons = [] } = actionsOf(who) ?? {};
  return [
    ...STANCES.map(([stance, label, icon]) => {
      const points = costs?.stance[stance];
      return (
        points !== undefined && {
          label: withApCost(who, label, points),
          icon,
          onSelect: () => act("stance", { character, stance }),
        }
      );
    }),
    { label: "Cover…", icon: "shield", onSelect: () => cover(who) },
    weapons.some(({ tripod }) => tripod) && {
      label: "Set the tripod",
      icon: "target",
      onSelect: () => act("tripod", { character }),
    },
  ];
}
