import type { ComponentChildren } from "preact";
import {
  CommandButton,
  type FalloutAttackArgs,
  type FalloutAttackChoice,
  isGm,
  PickMany,
  PickOne,
  Select,
  Stepper,
  useQuery,
  view,
} from "../../kit/index.ts";
import { CellField } from "../../play/cell-field.tsx";
import { asChoices, type Character, characterById, nameOf } from "../../play/characters/lookup.ts";
import { likelyTarget, PickTarget, rememberTarget, targetsFor } from "../../play/encounter/targets.tsx";
import { type FieldsProps, More, openForm } from "../../play/form.tsx";
import { Modifier, Switches } from "../../play/pickers.tsx";
import type { MetresTo } from "../../play/screens.ts";
import { Aim } from "./aim.tsx";
import { actionsOf, capitalized, withApCost } from "./stats.ts";

type Props = FieldsProps<FalloutAttackArgs>;

const without = <T,>(map: Record<string, T> = {}, keys: readonly string[]) =>
  Object.fromEntries(Object.entries(map).filter(([key]) => !keys.includes(key)));

/** The weapon that these arguments name, or else the one in hand, or else bare hands. */
function chosenWeapon(
  args: Pick<FalloutAttackArgs, "character" | "weapon">,
): FalloutAttackChoice | undefined {
  const { weapons = [], moves = [] } = actionsOf(characterById(args.character)) ?? {};
  const all = [...weapons, ...moves];
  return args.weapon
    ? all.find(({ weapon, name }) => args.weapon === weapon || args.weapon === name)
    : all.find(({ ready }) => ready);
}

/** Whether the map gives the distance, and who else is caught. */
function isMeasured({ character, target }: FalloutAttackArgs): boolean {
  const positions = view.value.map?.positions ?? {};
  return character in positions && (!target || target in positions);
}

function Weapon({ args, change }: Props) {
  const { weapons = [], moves = [], upkeep = {} } = actionsOf(characterById(args.character)) ?? {};
  const chosen = chosenWeapon(args);
  const usable = [...weapons, ...moves].filter(({ at_a_hex }) => at_a_hex || !args.at);
  const options = usable.map(({ weapon, name, magazine }) => {
    const { loaded, jammed, wear, broken } = upkeep[weapon] ?? {};
    const rounds = jammed ? "jammed" : magazine && `${loaded} of ${magazine}`;
    const state = [rounds, broken ? "broken" : wear && `wear ${wear}`].filter(Boolean).join(", ");
    return [weapon, state ? `${name} (${state})` : name] as const;
  });
  const unset = {
    mode: undefined,
    rounds: undefined,
    aim: undefined,
    distance: undefined,
    caught: undefined,
    splashed: undefined,
    spared: undefined,
  };
  return (
    <Select
      label="Weapon"
      hint={chosen?.figures}
      options={chosen ? options : [["", "The one that was used"], ...options]}
      value={chosen?.weapon ?? ""}
      onChange={(weapon) => weapon && change({ ...unset, weapon })}
    />
  );
}

function Bystanders({ args, change, lane, reach }: Props & { lane: boolean; reach: number }) {
  const { caught = [], splashed = {} } = args;
  const near = Object.keys(splashed);
  const around = targetsFor(args.character, ...caught, ...near).filter(({ id }) => id !== args.target);
  const catching = (
    <PickMany
      label={lane ? "In the line of fire, nearest first" : "Also in the blast"}
      options={asChoices(around)}
      value={caught}
      onChange={(ids) => change({ caught: [...ids], splashed: without(splashed, ids) })}
    />
  );
  if (lane)
    return (
      <More label={`Others in the way${caught.length > 0 ? ` (${caught.length})` : ""}`}>{catching}</More>
    );
  return (
    <>
      {catching}
      {reach > 0 && (
        <More label={`Others nearby${near.length > 0 ? ` (${near.length})` : ""}`}>
          <PickMany
            label="Splashed"
            options={asChoices(around.filter(({ id }) => !caught.includes(id)))}
            value={near}
            onChange={(ids) =>
              change({ splashed: Object.fromEntries(ids.map((id) => [id, splashed[id] ?? 1])) })
            }
          />
          <div class="columns">
            {near.map((id) => (
              <Stepper
                key={id}
                label={`Hexes to ${nameOf(id)}`}
                min={1}
                max={reach}
                value={splashed[id] ?? 1}
                onChange={(hexes) => change({ splashed: { ...splashed, [id]: hexes } })}
              />
            ))}
          </div>
        </More>
      )}
    </>
  );
}

/** What the map says of the attack, and the GM's way to overrule it. */
function Measured({ args, change, children }: Props & { children: ComponentChildren }) {
  const { aim: _aim, caught: _caught, splashed: _splashed, spared = [], ...intent } = args;
  const { distance, in_danger = [] } =
    useQuery("attack.odds", args.target || args.at ? intent : undefined).result ?? {};
  const names = in_danger.filter(({ character }) => !spared.includes(character)).map(({ name }) => name);
  return (
    <>
      {distance !== undefined && (
        <p class="hint">
          {distance} {distance === 1 ? "hex" : "hexes"} away.
          {names.length > 0 && ` Also in danger: ${names.join(", ")}.`}
        </p>
      )}
      {isGm.value && (
        <More label="Overrule the map">
          <Stepper
            label="Distance in hexes"
            min={0}
            value={args.distance ?? distance ?? 0}
            onChange={(distance) => change({ distance })}
          />
          {in_danger.length > 0 && (
            <PickMany
              label="Spare"
              options={in_danger.map(({ character, name }) => [character, name] as const)}
              value={spared}
              onChange={(ids) => change({ spared: [...ids] })}
            />
          )}
          {children}
        </More>
      )}
    </>
  );
}

function SizeUp({ character, target }: { character: string; target: string }) {
  const seen = useQuery("size_up", { character, target }).result;
  if (!seen) return null;
  return (
    <p class="hint">
      {seen.health} of {seen.max_health} health, holding {seen.weapons.join(" and ") || "nothing"}
    </p>
  );
}

export function AttackFields({ children, ...form }: Props & { children?: ComponentChildren }) {
  const { args, change } = form;
  const actions = actionsOf(characterById(args.character));
  const chosen = chosenWeapon(args);
  const named = args.mode ?? ((args.rounds ?? 1) > 1 ? "burst" : undefined);
  const fireMode = chosen?.modes.find(({ mode }) => mode === named) ?? chosen?.modes[0];
  const loaded = actions?.upkeep[chosen?.weapon ?? ""]?.loaded;
  const stated = actions?.distances[args.target ?? ""];
  const measured = isMeasured(args);
  const bystanders = fireMode?.catches_others && (
    <Bystanders {...form} lane={fireMode.mode === "burst"} reach={chosen?.splash_hexes ?? 0} />
  );
  const retarget = (target: string) =>
    change({
      target,
      ...(measured && { distance: undefined }),
      ...(args.caught && { caught: args.caught.filter((id) => id !== target) }),
      ...(args.splashed && { splashed: without(args.splashed, [target]) }),
    });
  return (
    <>
      {args.at ? (
        <CellField value={args.at} onChange={(at) => change({ at })} />
      ) : (
        <PickTarget by={args.character} value={args.target ?? ""} onChange={retarget} />
      )}
      {actions?.can_size_up && args.target && <SizeUp character={args.character} target={args.target} />}
      <Weapon {...form} />
      {children}
      {chosen && fireMode && chosen.modes.length > 1 && (
        <PickOne
          label="Fire"
          bare
          options={chosen.modes.map(
            ({ mode, action_points }) => [mode, `${capitalized(mode)} · ${action_points} AP`] as const,
          )}
          value={fireMode.mode}
          onChange={(mode) => change({ mode, rounds: undefined, aim: undefined, caught: undefined })}
        />
      )}
      {!args.at && (fireMode?.aimed_action_points !== null || args.aim) && <Aim {...form} />}
      <div class="columns">
        {fireMode?.mode === "burst" && (
          <Stepper
            label="Rounds"
            min={1}
            max={fireMode.most_rounds}
            value={args.rounds ?? Math.min(fireMode.most_rounds, loaded || fireMode.most_rounds)}
            onChange={(rounds) => change({ rounds, mode: "burst" })}
          />
        )}
        {!measured && (chosen?.ranged !== false || args.distance != null || (stated ?? 0) > chosen.range) && (
          <Stepper
            label="Distance in hexes"
            min={0}
            value={args.distance ?? stated ?? 0}
            onChange={(distance) => change({ distance })}
          />
        )}
        <Modifier {...form} />
      </div>
      {measured ? <Measured {...form}>{bystanders}</Measured> : bystanders}
      <Switches {...form} />
    </>
  );
}

/** A button to ready, reload or unjam the weapon without leaving the attack dialog. */
function ReadyWeaponButton({ args }: Props) {
  const { character } = args;
  const who = characterById(character);
  const { costs, upkeep = {}, action_points_left } = actionsOf(who) ?? {};
  const chosen = chosenWeapon(args);
  if (!chosen) return null;
  const { jammed, loaded } = upkeep[chosen.weapon] ?? {};
  if (!chosen.ready && action_points_left != null) {
    return (
      <CommandButton command="item.equip" args={{ character, item: chosen.weapon }}>
        {withApCost(who, `Ready ${chosen.name}`, costs?.ready)}
      </CommandButton>
    );
  }
  if (!jammed && (loaded || !chosen.magazine)) return null;
  return (
    <CommandButton command="reload" args={{ character, weapon: chosen.weapon }}>
      {withApCost(who, jammed ? "Clear the jam" : "Reload", costs?.reload)}
    </CommandButton>
  );
}

export function attack(
  who: Character,
  target = likelyTarget(who.id),
  weapon?: string,
  more?: Partial<FalloutAttackArgs>,
): void {
  const character = who.id;
  openForm({
    title: `${who.name} attacks`,
    submit: "Attack",
    command: "attack",
    start: {
      character,
      ...(!more?.at && { target }),
      weapon: chosenWeapon({ character, weapon })?.weapon ?? null,
      ...more,
    } as FalloutAttackArgs,
    Fields: (form) => (
      <AttackFields {...form}>
        <ReadyWeaponButton {...form} />
      </AttackFields>
    ),
    ready: (args) => args.target || args.at,
    forecast: true,
    rolls: true,
    done: (_, args) => args.target && rememberTarget(character, args.target),
  });
}

/** The attack dialog, with the distance measured to whichever target is chosen. A hex is a metre. */
export function attackAtRange(who: Character, target: string, metresTo: MetresTo): void {
  // The encounter's own map outranks any other.
  if (isMeasured({ character: who.id, target })) {
    attack(who, target);
    return;
  }
  openForm({
    title: `${who.name} attacks`,
    submit: "Attack",
    command: "attack",
    start: { character: who.id, target, distance: metresTo(target) } as FalloutAttackArgs,
    Fields: ({ args, change }) => (
      <AttackFields
        args={args}
        change={(changes) => {
          const typed = changes.distance !== undefined;
          const reset = "target" in changes || "distance" in changes;
          change(
            reset && !typed
              ? { ...changes, distance: metresTo(changes.target ?? args.target ?? "") }
              : changes,
          );
        }}
      />
    ),
    forecast: true,
    rolls: true,
    done: (_, args) => args.target && rememberTarget(who.id, args.target),
  });
}
