import { openInsertSince } from "../../history/since.tsx";
import {
  act,
  Badge,
  Button,
  Checkbox,
  type ItemAddArgs,
  type ItemEquipArgs,
  isGm,
  Menu,
  mentions,
  oneNamed,
  type PossessionView,
  Section,
  Select,
  Stepper,
  TextField,
} from "../../kit/index.ts";
import { contentEntries } from "../content.ts";
import { type FieldsProps, openForm } from "../form.tsx";
import { PickCharacter } from "../pickers.tsx";
import { type MenuItems, screens } from "../screens.ts";
import { type Character, type CharacterProps, characterById, others } from "./lookup.ts";

const MAX_MATCHES = 8;

/** One field both searches the catalogue and names a custom item, which has no rules. */
export function ItemChoice({ args, change }: FieldsProps<Pick<ItemAddArgs, "item" | "text" | "count">>) {
  const typed = args.item.trim();
  const matches = contentEntries("items").filter(({ name }) => mentions(name, typed));
  const listed = oneNamed(typed, contentEntries("items"), ({ name }) => name);
  return (
    <>
      <TextField
        label="Item"
        placeholder="Search the catalogue, or name anything"
        required
        value={args.item}
        onChange={(item) => change({ item })}
      />
      {listed ? (
        <p class="hint">From the catalogue. {listed.text}</p>
      ) : (
        <div class="row">
          {matches.slice(0, MAX_MATCHES).map(({ name }) => (
            <Button key={name} small onClick={() => change({ item: name })}>
              {name}
            </Button>
          ))}
          {matches.length > MAX_MATCHES && <span class="hint">and {matches.length - MAX_MATCHES} more</span>}
        </div>
      )}
      {typed && !listed && (
        <TextField
          label="Description"
          hint="It is not in the catalogue, so it has no rules to it."
          value={args.text ?? ""}
          onChange={(text) => change({ text })}
        />
      )}
      <Stepper label="How many" min={1} value={args.count ?? 1} onChange={(count) => change({ count })} />
    </>
  );
}

export function ItemFields({ args, change }: FieldsProps<ItemAddArgs>) {
  return (
    <>
      <ItemChoice args={args} change={change} />
      <Checkbox
        label="Equip it now"
        value={args.equipped ?? false}
        onChange={(equipped) => change({ equipped })}
      />
    </>
  );
}

export function EquipFields({ args, change }: FieldsProps<ItemEquipArgs>) {
  const carried = characterById(args.character)?.inventory ?? [];
  const chosen =
    carried.find(({ id }) => id === args.item) ?? oneNamed(args.item, carried, ({ name }) => name);
  return (
    <>
      <Select
        label="Item"
        options={[
          ...(chosen ? [] : [["", "Choose…"] as const]),
          ...carried.map(({ id, name }) => [id, name] as const),
        ]}
        value={chosen?.id ?? ""}
        onChange={(item) => change({ item })}
      />
      <Checkbox
        label="Equipped"
        value={args.equipped ?? true}
        onChange={(equipped) => change({ equipped })}
      />
    </>
  );
}

function add({ id, name }: Character): void {
  openForm({
    title: `An item for ${name}`,
    submit: "Add",
    command: "item.add",
    draft: `item ${id}`,
    start: { character: id, item: "", text: "" },
    Fields: ItemFields,
  });
}

function HowMany({ args, change, of }: FieldsProps<{ count?: number | null }> & { of: PossessionView }) {
  if (of.count === 1) return null;
  return (
    <Stepper
      label="How many"
      min={1}
      max={of.count}
      value={args.count ?? of.count}
      onChange={(count) => change({ count })}
    />
  );
}

function give(who: Character, item: PossessionView): void {
  openForm({
    title: `Give ${item.name}`,
    submit: "Give",
    command: "item.give",
    start: { character: who.id, item: item.id, to: "", count: item.count },
    ready: (args) => args.to,
    Fields: ({ args, change }) => (
      <>
        <PickCharacter label="To" among={others(who.id)} value={args.to} onChange={(to) => change({ to })} />
        <HowMany args={args} change={change} of={item} />
      </>
    ),
  });
}

function remove(who: Character, item: PossessionView): void {
  openForm({
    title: `Remove ${item.name}`,
    submit: "Remove",
    command: "item.remove",
    start: { character: who.id, item: item.id, count: item.count },
    danger: true,
    Fields: (form) => (
      <>
        <p>
          It leaves the game, with anything that is loaded in it.{" "}
          <span class="hint">{screens().itemState?.(who, item)}</span>
        </p>
        <HowMany {...form} of={item} />
      </>
    ),
  });
}

function itemMenu(who: Character, item: PossessionView): MenuItems {
  const named = { character: who.id, item: item.id };
  const wearable = item.equipped || (screens().canEquip?.(who, item) ?? true);
  return [
    ...(screens().itemMenu?.(who, item) ?? []),
    wearable && {
      label: item.equipped ? "Put away" : "Equip",
      icon: "shield",
      onSelect: () => act("item.equip", { ...named, equipped: !item.equipped }),
    },
    isGm.value &&
      wearable &&
      !item.equipped && {
        label: "In use since…",
        icon: "history",
        onSelect: () =>
          openInsertSince("In use since…", `${who.name} equips ${item.name}`, "item.equip", named),
      },
    { label: "Give…", icon: "send", onSelect: () => give(who, item) },
    item.count > 1 && {
      label: "Use up one",
      icon: "minus",
      onSelect: () => act("item.remove", { ...named, count: 1 }),
    },
    { label: "Remove…", icon: "trash", danger: true, onSelect: () => remove(who, item) },
  ];
}

export function Gear({ who }: CharacterProps) {
  const button = (
    <Button small icon="plus" onClick={() => add(who)}>
      Add an item
    </Button>
  );
  return (
    <Section title="Gear" actions={button}>
      {!who.inventory?.length && <p class="muted">{who.name} carries nothing.</p>}
      <ul class="list gear">
        {who.inventory?.map((item) => (
          <li key={item.id}>
            <div class="grow">
              <strong>{item.name}</strong>
              {item.count > 1 && ` × ${item.count}`} {item.equipped && <Badge tone="good">Equipped</Badge>}
              <span class="hint">{screens().itemState?.(who, item)}</span>
              <span class="hint">{item.summary}</span>
              <span class="hint">{item.text}</span>
            </div>
            <Menu small label={`Options for ${item.name}`} items={() => itemMenu(who, item)} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
