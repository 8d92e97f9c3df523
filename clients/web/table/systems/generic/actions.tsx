// What a character can do on their turn: from buttons, and from the map.
import { Button, type CustomMoveArgs, inUnits, Menu, pluralize, Stepper, view } from "../../kit/index.ts";
import { CellField } from "../../play/cell-field.tsx";
import { type Character, type CharacterProps, characterById } from "../../play/characters/lookup.ts";
import { MoveButton } from "../../play/encounter/maps.tsx";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import type { MapScreens } from "../../play/map-screens.ts";
import { openOffer, openTerms } from "./offer-form.tsx";
import { actionsOf, attacksOf, facts, offerMeant, type Terms } from "./offers.ts";

const MAX_BUTTONS = 2;

/** Those that can be made just now come first. */
const likelyAttacks = (who: Character) =>
  attacksOf(who).toSorted((a, b) => Number(Boolean(a.why_not)) - Number(Boolean(b.why_not)));

export function attack(who: Character, target?: string): void {
  const [offer] = likelyAttacks(who);
  // With none, the server says what they lack.
  if (offer) openOffer(who, offer, target ? { target } : {});
  else openTerms(who, "attack", { character: who.id, target });
}

export function MoveFields({ args, change }: FieldsProps<CustomMoveArgs>) {
  if (args.to) return <CellField value={args.to} onChange={(to) => change({ to })} />;
  return (
    <Stepper
      label={`Distance in ${actionsOf(characterById(args.character)).unit}`}
      min={1}
      value={args.distance ?? 1}
      onChange={(distance) => change({ distance })}
    />
  );
}

export function startingMove(character: string) {
  const to = view.value.map?.positions[character];
  return to ? { character, to } : { character, distance: actionsOf(characterById(character)).move_left || 1 };
}

function move(who: Character): void {
  openForm<"move", CustomMoveArgs>({
    title: `${who.name} moves`,
    submit: "Move",
    command: "move",
    start: { character: who.id, distance: actionsOf(who).move_left || 1 },
    Fields: MoveFields,
  });
}

export function Actions({ who, onMap }: CharacterProps & { onMap?: boolean }) {
  const { actions, move_left } = actionsOf(who);
  const others = actions.filter(({ command }) => command !== "attack");
  const items = others.map((offer) => ({ label: `${offer.name}…`, onSelect: () => openOffer(who, offer) }));
  return (
    <>
      {!onMap && others.length < actions.length && (
        <Button kind="primary" icon="target" onClick={() => attack(who)}>
          Attack
        </Button>
      )}
      {move_left !== null && <MoveButton who={who} icon="forward" onClick={() => move(who)} />}
      {others.length > (onMap ? 0 : MAX_BUTTONS) ? (
        <Menu kind="plain" icon="play" label="Act" items={items}>
          Act
        </Menu>
      ) : (
        others.map((offer) => (
          <Button key={offer.name} onClick={() => openOffer(who, offer)}>
            {offer.name}
          </Button>
        ))
      )}
    </>
  );
}

export function Effort({ who, brief }: CharacterProps & { brief?: boolean }) {
  const { actions_left, move_left, unit } = actionsOf(who);
  if (brief || actions_left === null) return null;
  return (
    <span class="hint">
      {facts(pluralize(actions_left, "action"), move_left !== null && inUnits(move_left, unit))}
    </span>
  );
}

export const onTheMap: MapScreens = {
  // The map tells its options apart by their arguments, and keeps their order as the turn goes on.
  attacks: (who) => attacksOf(who).map(({ name, args, odds }) => ({ label: name, args, odds })),
  openAttack(who, args) {
    const offer = offerMeant(attacksOf(who), args as Terms);
    if (offer) openOffer(who, offer, args as Terms);
    else attack(who, (args as Terms).target);
  },
};
