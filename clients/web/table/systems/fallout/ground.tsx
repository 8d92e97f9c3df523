// Picking up weapons that were dropped or thrown.
import { CommandButton, type FalloutItemPickUpArgs, PickOne, useQuery } from "../../kit/index.ts";
import { type Character, type CharacterProps, nameOf } from "../../play/characters/lookup.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { actionsOf, withApCost } from "./stats.ts";

function PickUpFields({ args, change }: FieldsProps<FalloutItemPickUpArgs>) {
  const things = useQuery("ground", {}).result?.things;
  if (!things) return null;
  if (things.length === 0) return <p class="muted">No dropped or thrown weapon lies about.</p>;
  return (
    <PickOne
      label="On the ground"
      options={things.map(
        ({ id, name, character }) => [id, character ? `${nameOf(character)}'s ${name}` : name] as const,
      )}
      value={args.item}
      onChange={(item) => change({ item })}
    />
  );
}

export function pickUp({ id, name }: Character): void {
  openForm({
    title: `${name} picks up a weapon`,
    submit: "Pick up",
    command: "item.pick_up",
    start: { character: id, item: "" },
    Fields: PickUpFields,
    ready: (args) => args.item,
    forecast: true,
  });
}

/** One tap for each kind of weapon that they let fall themselves. By name, it is the nearest of its kind. */
export function PickUpOwn({ who }: CharacterProps) {
  const { fallen = {}, costs } = actionsOf(who) ?? {};
  return (
    <>
      {[...new Set(Object.values(fallen))].map((item) => (
        <CommandButton key={item} icon="pack" command="item.pick_up" args={{ character: who.id, item }}>
          {withApCost(who, `Pick up ${item}`, costs?.use)}
        </CommandButton>
      ))}
    </>
  );
}
