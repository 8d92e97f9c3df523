import {
  act,
  Button,
  CommandButton,
  type FalloutActArgs,
  isGm,
  Menu,
  type PossessionView,
  pluralize,
  Stepper,
  TextField,
} from "../../kit/index.ts";
import { type Character, type CharacterProps, isHelpless, others } from "../../play/characters/lookup.ts";
import { MoveButton } from "../../play/encounter/maps.tsx";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import type { MenuItems } from "../../play/screens.ts";
import { attack } from "./attack.tsx";
import { build } from "./building.tsx";
import { PickUpOwn, pickUp } from "./ground.tsx";
import { revive, takeChem, treat } from "./medicine.tsx";
import { move, postureMenu } from "./movement.tsx";
import { correctItem, reload, repair, unjam } from "./reload-repair.tsx";
import { actionsOf, sheetOf, withApCost } from "./stats.ts";
import { buy, sell } from "./trade.tsx";

export function OtherActionFields({ args, change }: FieldsProps<FalloutActArgs>) {
  return (
    <>
      <TextField
        label="What do they do?"
        placeholder="Opens the door"
        value={args.label ?? ""}
        onChange={(label) => change({ label })}
      />
      <Stepper
        label="Action points"
        min={1}
        value={args.points ?? 3}
        onChange={(points) => change({ points })}
      />
    </>
  );
}

function improvise({ id, name }: Character): void {
  openForm({
    title: `${name} does something else`,
    submit: "Do it",
    command: "act",
    start: { character: id },
    Fields: OtherActionFields,
    forecast: true,
  });
}

/** For the gun in hand, if it is jammed or has room. */
function reloadingOf(who: Character): { label: string; onSelect(): void } | undefined {
  const { weapons = [], upkeep = {} } = actionsOf(who) ?? {};
  const gun = weapons.find(({ ready, magazine }) => ready && magazine);
  const { loaded = 0, jammed } = upkeep[gun?.weapon ?? ""] ?? {};
  if (!gun || (!jammed && loaded >= gun.magazine)) return undefined;
  return { label: jammed ? "Unjam" : "Reload", onSelect: () => (jammed ? unjam : reload)(who, gun) };
}

function moreActions(who: Character, onMap = false): MenuItems {
  const { costs, weapons = [], chems = [], action_points_left } = actionsOf(who) ?? {};
  const fighting = action_points_left != null;
  const fallen = others(who.id).find(isHelpless);
  const reloading = reloadingOf(who);
  return [
    onMap && { label: "Attack…", icon: "target", onSelect: () => attack(who) },
    onMap && reloading && { ...reloading, icon: "redo" },
    ...weapons
      .filter(({ ready }) => !ready)
      .map(({ weapon: item, name }) => ({
        label: withApCost(who, `Ready ${name}`, costs?.ready),
        icon: "swords" as const,
        onSelect: () => act("item.equip", { character: who.id, item }),
      })),
    chems.length > 0 && { label: "Use a chem…", icon: "heart", onSelect: () => takeChem(who) },
    fallen && { label: "Revive someone…", icon: "heart", onSelect: () => revive(who, fallen.id) },
    ...postureMenu(who),
    { label: "Pick up a weapon…", icon: "pack", onSelect: () => pickUp(who) },
    fighting
      ? { label: "Treat wounds…", icon: "heart", onSelect: () => treat(who) }
      : { label: "Move…", icon: "forward", onSelect: () => move(who) },
    { label: "Build…", icon: "pack", onSelect: () => build(who) },
    !fighting && { label: "Buy…", icon: "pack", onSelect: () => buy(who) },
    fighting && { label: "Something else…", icon: "edit", onSelect: () => improvise(who) },
  ];
}

/** On a map, a tap attacks, reloads, moves or picks up, so those buttons give way. */
export function Actions({ who, onMap }: CharacterProps & { onMap?: boolean }) {
  const character = who.id;
  const { stance, burning, action_points_left } = actionsOf(who) ?? {};
  const reloading = reloadingOf(who);
  return (
    <>
      {!onMap && (
        <Button kind="primary" icon="target" onClick={() => attack(who)}>
          Attack
        </Button>
      )}
      {action_points_left == null ? (
        <Button icon="heart" onClick={() => treat(who)}>
          Treat
        </Button>
      ) : (
        <MoveButton who={who} onClick={() => move(who)} />
      )}
      {!onMap && reloading && <Button onClick={reloading.onSelect}>{reloading.label}</Button>}
      <Menu kind="plain" label="More actions" items={() => moreActions(who, onMap)} />
      {!onMap && <PickUpOwn who={who} />}
      {stance === "knocked down" && (
        <CommandButton icon="up" command="stance" args={{ character }}>
          Get up
        </CommandButton>
      )}
      {burning && (
        <CommandButton icon="alert" command="extinguish" args={{ character }}>
          Put out the fire
        </CommandButton>
      )}
    </>
  );
}

const MAX_PIPS = 12;

export function Effort({ who, brief }: CharacterProps & { brief?: boolean }) {
  const { action_points_left: left, free_hexes_left: free } = actionsOf(who) ?? {};
  if (left == null) return null;
  const whole = sheetOf(who).action_points;
  return (
    <span class={brief ? "hint effort brief" : "effort"}>
      <span>
        <strong>{left}</strong> {!brief && `of ${whole} `}AP
        {!brief && Boolean(free) && `, ${pluralize(free ?? 0, "free step")}`}
      </span>
      <span class="pips">
        {whole <= MAX_PIPS &&
          Array.from({ length: whole }, (_, place) => (
            <i key={place} class={place < left ? "full" : undefined} />
          ))}
      </span>
    </span>
  );
}

export function itemState(who: Character, { id }: PossessionView): string | undefined {
  const { weapons = [], upkeep = {} } = actionsOf(who) ?? {};
  const magazine = weapons.find(({ weapon }) => weapon === id)?.magazine;
  const { loaded, ammunition, jammed, wear, broken } = upkeep[id] ?? {};
  const facts = [
    magazine && (loaded ? `Loaded: ${loaded} of ${magazine}, ${ammunition}` : "Not loaded"),
    jammed && "Jammed",
    broken ? "Broken" : wear && `Wear: ${wear} of 10 boxes`,
  ];
  return facts.filter(Boolean).join(". ") || undefined;
}

export function itemMenu(who: Character, held: PossessionView): MenuItems {
  const { id, name } = held;
  const { weapons = [], chems = [], upkeep = {} } = actionsOf(who) ?? {};
  const weapon = weapons.find((each) => each.weapon === id);
  return [
    weapon && { label: "Attack with it…", icon: "target", onSelect: () => attack(who, undefined, id) },
    weapon && upkeep[id]?.jammed && { label: "Unjam", icon: "redo", onSelect: () => unjam(who, weapon) },
    weapon && weapon.magazine > 0 && { label: "Reload", icon: "redo", onSelect: () => reload(who, weapon) },
    Boolean(upkeep[id]?.loaded) && {
      label: "Unload",
      icon: "undo",
      onSelect: () => act("unload", { character: who.id, weapon: id }),
    },
    chems.some(({ item }) => item === id) && {
      label: "Use…",
      icon: "heart",
      onSelect: () => takeChem(who, id),
    },
    Boolean(upkeep[id]?.wear) && { label: "Repair…", icon: "pack", onSelect: () => repair(who, id, name) },
    name !== "Caps" && { label: "Sell…", icon: "pack", onSelect: () => sell(who, held) },
    isGm.value &&
      id in upkeep && { label: "Correct its state…", icon: "edit", onSelect: () => correctItem(who, id) },
  ];
}
