// One form for every check and action: which offer it is, and then whatever that offer takes.
import {
  Checkbox,
  type FormInput,
  isGm,
  type Offer,
  PickOne,
  Select,
  Stepper,
  sameName,
  TextField,
} from "../../kit/index.ts";
import { type Character, characterById, inPlay } from "../../play/characters/lookup.ts";
import { TargetNumber, WhoSeesTheDice } from "../../play/checks/roll.tsx";
import { likelyTarget, rememberTarget, targetsFor } from "../../play/encounter/targets.tsx";
import { type FieldsProps, More, merged } from "../../play/form.tsx";
import { Modifier, PickCharacter, Switches } from "../../play/pickers.tsx";
import { Outlook } from "./odds.tsx";
import {
  actionsOf,
  facts,
  namingKeys,
  offerMeant,
  offersOf,
  openTermsForm,
  stepOf,
  type Terms,
  takes,
  usualTarget,
} from "./offers.ts";

const MAX_CHIPS = 6;

/** Chips for a few, and a list for more. */
export function PickAmong(props: {
  label: string;
  hint?: string;
  options: readonly (readonly [string, string])[];
  value: string;
  onChange(value: string): void;
}) {
  if (props.options.length <= MAX_CHIPS) return <PickOne {...props} />;
  const chosen = props.options.some(([value]) => value === props.value);
  return <Select {...props} options={chosen ? props.options : [["", "Choose…"], ...props.options]} />;
}

export const pairs = (names: readonly string[]) => names.map((name) => [name, name] as const);

function chosenOffer(command: string, args: Terms): Offer | undefined {
  const who = characterById(args.character);
  const offers = offersOf(who, command);
  const call = who?.calls.find(({ id }) => id === args.call);
  return call ? offers.find(({ name }) => name === call.about) : offerMeant(offers, args);
}

/** The first arguments of an offer. One that is still to be chosen is an empty string. */
export function startOf(character: string, offer: Offer): Terms {
  const target = offer.aims_at === "ally" ? character : likelyTarget(character);
  return {
    character,
    ...offer.args,
    ...(takes(offer, "target") && { target }),
    ...(takes(offer, "field") && { field: offer.fields?.[0] ?? "" }),
  };
}

/** Takes away all that the next offer has no use for. */
function switched(args: Terms, offers: readonly Offer[], from: Offer | undefined, to: Offer): Partial<Terms> {
  const isKept = (key: string) =>
    takes(to, key) &&
    (key !== "inputs" || from?.form === to.form) &&
    (key !== "target" || from?.aims_at === to.aims_at) &&
    (key !== "field" || to.fields?.includes(args.field ?? ""));
  const keys = [...namingKeys(offers), ...offers.flatMap((each) => each.takes)];
  const had = keys.filter((key) => args[key] != null);
  return {
    ...Object.fromEntries(had.map((key) => [key, undefined])),
    ...startOf(args.character, to),
    ...Object.fromEntries(had.filter(isKept).map((key) => [key, args[key]])),
  };
}

function Input({ input, args, change }: FieldsProps<Terms> & { input: FormInput }) {
  const { name, text, options, lowest, highest } = input;
  const key = Object.keys(args.inputs ?? {}).find((each) => sameName(each, name)) ?? name;
  const value = args.inputs?.[key] ?? input.default;
  const set = (to: number | boolean) => change({ inputs: { ...args.inputs, [key]: to } });
  const field = { label: name, hint: text };
  if (typeof input.default === "boolean")
    return <Checkbox {...field} value={Boolean(value)} onChange={set} />;
  if (!options) return <Stepper {...field} min={lowest} max={highest} value={Number(value)} onChange={set} />;
  const chosen = options.find((each) => each.value === value || sameName(each.name, String(value)));
  return (
    <PickAmong
      {...field}
      options={options.map((each) => [String(each.value), each.name])}
      value={String(chosen?.value ?? "")}
      onChange={(to) => set(Number(to))}
    />
  );
}

function Target({ offer, args, change }: FieldsProps<Terms> & { offer: Offer }) {
  const who = characterById(args.character);
  const others = targetsFor(args.character, args.target ?? "");
  const friendly = offer.aims_at === "ally";
  const friends = inPlay().filter(({ id, side }) => id !== who?.id && side === who?.side);
  const foes = others.filter(({ side }) => side !== who?.side);
  return (
    <PickCharacter
      label="Target"
      among={friendly && who ? [who, ...friends, ...foes] : others}
      value={args.target ?? (friendly ? args.character : "")}
      onChange={(target) => change({ target })}
    />
  );
}

function Rarely({ offer, args, change }: FieldsProps<Terms> & { offer: Offer }) {
  const secrecy = takes(offer, "audience") && (!args.call || isGm.value);
  const against = takes(offer, "against") && isGm.value;
  if (!secrecy && !against && !takes(offer, "label")) return null;
  return (
    <More label={secrecy ? "Secrecy and more" : "More"}>
      {secrecy && <WhoSeesTheDice args={args} change={change} />}
      {takes(offer, "label") && (
        <TextField label="What it is for" value={args.label ?? ""} onChange={(label) => change({ label })} />
      )}
      {against && (
        <TargetNumber
          usual={usualTarget(offer)}
          args={{ target: args.against }}
          change={({ target }) => change({ against: target ?? undefined })}
        />
      )}
    </More>
  );
}

export function OfferFields({ command, ...form }: FieldsProps<Terms> & { command: string }) {
  const { args, change } = form;
  const who = characterById(args.character);
  const offers = offersOf(who, command);
  const offer = chosenOffer(command, args);
  const label = (each: Offer) => (each.command === "advance" ? `${each.name}, for ${each.cost}` : each.name);
  return (
    <>
      {offer && takes(offer, "target") && offer.aims_at === "enemy" && <Target {...form} offer={offer} />}
      {!args.call && (
        <PickAmong
          label={command === "check" ? "What to roll" : command === "advance" ? "Advance" : "Action"}
          hint={facts(offer?.text, command !== "check" && offer?.summary)}
          options={offers.map((each, place) => [String(place), label(each)])}
          value={offer ? String(offers.indexOf(offer)) : ""}
          onChange={(place) => place && change(switched(args, offers, offer, offers[Number(place)] as Offer))}
        />
      )}
      {offer && (
        <>
          {takes(offer, "target") && offer.aims_at !== "enemy" && <Target {...form} offer={offer} />}
          {takes(offer, "field") && (
            <PickAmong
              label="With"
              options={pairs(offer.fields ?? [])}
              value={offer.fields?.find((each) => sameName(each, args.field ?? "")) ?? ""}
              onChange={(field) => change({ field })}
            />
          )}
          {actionsOf(who).forms[offer.form ?? ""]?.map((input) => (
            <Input key={input.name} {...form} input={input} />
          ))}
          {takes(offer, "modifier") && <Modifier {...form} step={stepOf(offer)} />}
          {takes(offer, "switches") && <Switches {...form} />}
          <Rarely {...form} offer={offer} />
        </>
      )}
    </>
  );
}

const isComplete = (args: Terms) => args.target !== "" && args.field !== "";

export function openTerms(who: Character, command: string, start: Terms, title?: string): void {
  const [heading, submit] = {
    check: [`Roll for ${who.name}`, "Roll"],
    attack: [`${who.name} attacks`, "Attack"],
  }[command] ?? [`${who.name} acts`, "Do it"];
  openTermsForm({
    title: title ?? heading ?? "",
    submit: submit ?? "",
    command,
    start,
    Fields: (form) => {
      const offer = chosenOffer(command, form.args);
      return (
        <>
          <OfferFields {...form} command={command} />
          {offer && isComplete(form.args) && <Outlook offer={offer} args={form.args} />}
        </>
      );
    },
    ready: isComplete,
    rolls: true,
    done: (_, { target }) => command === "attack" && target && rememberTarget(who.id, target),
  });
}

export const openOffer = (who: Character, offer: Offer, terms: Partial<Terms> = {}): void =>
  openTerms(who, offer.command, merged(startOf(who.id, offer), terms));
