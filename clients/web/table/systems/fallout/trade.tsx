// Buying and selling for Caps, and awarding Karma.
import {
  type ArgsOf,
  Checkbox,
  isGm,
  oneNamed,
  type PossessionView,
  pluralize,
  Stepper,
  TextField,
  usePreview,
  view,
} from "../../kit/index.ts";
import { type Character, characterById } from "../../play/characters/lookup.ts";
import { contentEntries } from "../../play/content.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { CharactersField, hasCharacters } from "../../play/pickers.tsx";
import { sheetOf } from "./stats.ts";

type Deal = ArgsOf<"item.buy">;

const wares = () =>
  contentEntries<{ name: string; value?: number }>("items").filter(({ name }) => name !== "Caps");

type Trade = "item.buy" | "item.sell";

/** What the deal would come to, or why it cannot be made. */
function Quote({ command, args }: { command: Trade; args: Deal }) {
  const { result, error } = usePreview(command, args.item.trim() ? args : undefined);
  const deal = result?.events.find((event) => event.type === "ItemTraded");
  return (
    <p role="status" aria-label="Price">
      <strong>{error?.message ?? deal?.text}</strong>
    </p>
  );
}

function Terms({ args, change, name, command }: FieldsProps<Deal> & { name: string; command: Trade }) {
  const rate = command === "item.buy" ? "buying_price_percent" : "selling_price_percent";
  const who = characterById(args.character);
  const value = oneNamed(name, wares(), (each) => each.name)?.value;
  const named = args.price != null;
  return (
    <>
      <Stepper label="How many" min={1} value={args.count ?? 1} onChange={(count) => change({ count })} />
      <p class="hint">
        {value
          ? `Each is worth ${pluralize(value, "cap")}, and the rate here is ${view.value.options[rate]}%. `
          : ""}
        {who?.sheet && `${who.name} has ${pluralize(sheetOf(who).caps, "cap")}.`}
      </p>
      <Checkbox
        label={isGm.value ? "Set the price" : "Offer another price"}
        hint={isGm.value ? undefined : "The GM is asked."}
        value={named}
        onChange={(on) => change({ price: on ? (value ?? 1) * (args.count ?? 1) : undefined })}
      />
      {named && (
        <Stepper
          label="Caps in all"
          min={0}
          value={args.price ?? 0}
          onChange={(price) => change({ price })}
        />
      )}
      <Quote command={command} args={args} />
    </>
  );
}

export function BuyFields({ args, change }: FieldsProps<Deal>) {
  return (
    <>
      <TextField
        label="Item"
        required
        suggestions={wares().map(({ name }) => name)}
        value={args.item}
        onChange={(item) => change({ item })}
      />
      <Terms args={args} change={change} name={args.item} command="item.buy" />
    </>
  );
}

export function SellFields({ args, change }: FieldsProps<Deal>) {
  const name =
    characterById(args.character)?.inventory?.find(({ id }) => id === args.item)?.name ?? args.item;
  return <Terms args={args} change={change} name={name} command="item.sell" />;
}

export function buy(who: Character): void {
  openForm({
    title: `${who.name} buys`,
    submit: "Buy",
    command: "item.buy",
    start: { character: who.id, item: "" } as Deal,
    Fields: BuyFields,
    ready: (args) => args.item.trim(),
  });
}

export function sell(who: Character, { id, name }: PossessionView): void {
  openForm({
    title: `Sell ${name}`,
    submit: "Sell",
    command: "item.sell",
    start: { character: who.id, item: id } as Deal,
    Fields: SellFields,
  });
}

export function KarmaFields({ args, change }: FieldsProps<ArgsOf<"karma.award">>) {
  return (
    <>
      <Stepper
        label="Karma each"
        hint="Below zero for an evil deed."
        step={5}
        value={args.amount}
        onChange={(amount) => change({ amount })}
      />
      <CharactersField args={args} change={change} />
    </>
  );
}

export function awardKarma(characters: string[]): void {
  openForm({
    title: "Karma",
    submit: "Award",
    command: "karma.award",
    start: { characters, amount: 5 },
    Fields: KarmaFields,
    ready: (args) => hasCharacters(args) && args.amount,
  });
}
