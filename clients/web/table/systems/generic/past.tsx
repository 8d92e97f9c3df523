// The forms with which the GM amends a game's commands, or inserts them into the past.
import type { FunctionComponent } from "preact";
import {
  type CommandName,
  type Grant,
  humanize,
  type InsertForm,
  type Offer,
  view,
} from "../../kit/index.ts";
import { characterById } from "../../play/characters/lookup.ts";
import type { FieldsProps } from "../../play/form.tsx";
import type { Screens } from "../../play/screens.ts";
import { MoveFields, startingMove } from "./actions.tsx";
import { GrantFields, LineFields, startingGrant } from "./by-hand.tsx";
import { GameFileFields } from "./editor.tsx";
import { OfferFields, startOf } from "./offer-form.tsx";
import { allOffers, offersOf, type Terms, takes } from "./offers.ts";

type Fields = FunctionComponent<FieldsProps<Terms>>;

const LABELS: Record<string, string> = {
  attack: "An attack",
  check: "A check",
  act: "Another action",
  advance: "An advance",
  "pool.change": "A change to a pool",
};

// Each is made once: a new component would lose the focus and whatever is half typed.
const made = new Map<string, Fields>();

function fieldsFor(
  command: string,
  Shared: FunctionComponent<FieldsProps<Terms> & { command: string }>,
): [string, Fields] {
  const fields: Fields = made.get(command) ?? ((form) => <Shared {...form} command={command} />);
  made.set(command, fields);
  return [command, fields];
}

/** One offer of each command that anyone has. A system from another package names its own commands. */
function offerOfEachCommand() {
  const all = Object.entries(view.peek().characters).flatMap(([id, who]) => allOffers({ ...who, id }));
  return [...new Map(all.map((offer) => [offer.command, offer])).values()];
}

const firstOfEachCommand = (grants: readonly Grant[]) =>
  grants.filter((grant) => grant === grants.find(({ command }) => command === grant.command));

export function amendForms(grants: readonly Grant[]): Screens["amendForms"] {
  const isByHand = (offer: Offer) => takes(offer, "by") || takes(offer, "to");
  return Object.fromEntries([
    // Someone may once have been offered one of these, though nobody is now.
    ...["attack", "check", "act", "advance"].map((command) => fieldsFor(command, OfferFields)),
    ...offerOfEachCommand().map((offer) =>
      fieldsFor(offer.command, isByHand(offer) ? LineFields : OfferFields),
    ),
    ...grants.map(({ command }) => fieldsFor(command, GrantFields)),
    ["move", MoveFields],
    ["game.load", GameFileFields],
  ]);
}

function inserting(command: string): InsertForm {
  const start = (character: string) => {
    const [offer] = offersOf(characterById(character), command);
    return offer ? { ...startOf(character, offer), ...(takes(offer, "by") && { by: -1 }) } : { character };
  };
  return { label: LABELS[command] ?? humanize(command), command: command as CommandName, start };
}

export function insertForms(grants: readonly Grant[]): InsertForm[] {
  const offered = offerOfEachCommand().flatMap((offer) => (takes(offer, "to") ? [] : offer.command));
  return [
    ...[...new Set(["attack", "check", ...offered])].map(inserting),
    { label: "A move", command: "move", start: startingMove },
    ...firstOfEachCommand(grants).map((grant) => ({
      label: grant.name,
      command: grant.command as CommandName,
      start: (character: string) => startingGrant(character, grant),
    })),
  ];
}
