// The GM selects several characters in the roster, and does one thing to them all.
import { signal } from "@preact/signals";
import { act, Button, CommandButton, canAct, isGm, Menu, openLazily, view } from "../../kit/index.ts";
import { changeSides } from "../encounter/sides.tsx";
import { setTactics } from "../encounter/tactics.tsx";
import { type FieldsProps, openForm } from "../form.tsx";
import { CharactersField, hasCharacters } from "../pickers.tsx";
import { Amount } from "./damage-heal-xp.tsx";
import { type Character, type CharacterProps, charactersById, idsOf } from "./lookup.ts";

const selection = signal<ReadonlySet<string>>();

export const isSelecting = (): boolean => isGm.value && canAct.value && selection.value !== undefined;
export const areSelected = (some: readonly Character[]): boolean =>
  some.every(({ id }) => selection.value?.has(id));

function stop(): void {
  selection.value = undefined;
}

export function select(some: readonly Character[], on = true): void {
  const ids = new Set(selection.value);
  for (const { id } of some) on ? ids.add(id) : ids.delete(id);
  selection.value = ids;
}

export function SelectBox({ who }: CharacterProps) {
  return (
    <label class="select-box">
      <input
        type="checkbox"
        aria-label={`Select ${who.name}`}
        checked={areSelected([who])}
        onChange={(event) => select([who], event.currentTarget.checked)}
      />
    </label>
  );
}

export function GroupDamageFields({ args, change }: FieldsProps<{ characters: string[]; amount: number }>) {
  return (
    <>
      <Amount args={args} change={change} />
      <CharactersField args={args} change={change} />
    </>
  );
}

function damageAll(characters: string[]): void {
  openForm({
    title: `Damage ${characters.length}`,
    submit: "Deal damage",
    command: "group.damage",
    start: { characters, amount: 1 },
    ready: hasCharacters,
    Fields: (form) => (
      <>
        <Amount {...form} />
        <p class="hint">Each takes it as it is, past any armor.</p>
      </>
    ),
  });
}

/** The map of an encounter that they are in, or else the running one's. */
function mapFor(characters: readonly string[]) {
  const { map, encounter, prepared = {}, prepared_maps = {} } = view.value;
  const has = (ids: readonly string[] = []) => characters.some((id) => ids.includes(id));
  if (has(encounter?.order)) return map;
  return Object.values(prepared_maps).find((each) => has(prepared[each.encounter]?.characters)) ?? map;
}

function joinings(characters: readonly string[]) {
  const { encounter, prepared = {} } = view.value;
  const running = encounter ? { [encounter.id]: { name: encounter.name, characters: encounter.order } } : {};
  return Object.entries({ ...running, ...prepared }).map(([encounter, each]) => {
    const others = characters.filter((id) => !each.characters.includes(id));
    const onSelect = () => act("encounter.join", { encounter, characters: others });
    return others.length > 0 && { label: `Add to ${each.name}`, icon: "swords" as const, onSelect };
  });
}

export function SelectionBar() {
  if (!isSelecting()) return null;
  const some = charactersById([...(selection.value ?? [])]).filter(({ retired }) => !retired);
  const characters = idsOf(some);
  const map = mapFor(characters);
  const move = () =>
    map &&
    openLazily(import("./gathering.tsx"), ({ Gathering }, close) => (
      <Gathering map={map} characters={characters} onClose={close} />
    ));
  return (
    <div class="selection-bar card stack tight no-print">
      <div class="row">
        <strong class="grow" role="status">
          {some.length} selected
        </strong>
        <Menu
          small
          label="More for the selected"
          disabled={some.length === 0}
          items={() => [
            { label: "Change side…", icon: "people", onSelect: () => changeSides(some) },
            { label: "Tactics…", icon: "target", onSelect: () => setTactics(undefined, characters) },
            ...joinings(characters),
            {
              label: "Archive",
              icon: "trash",
              danger: true,
              onSelect: () => act("character.archive", { characters }, { done: stop }),
            },
          ]}
        />
        <Button small kind="quiet" icon="close" label="Stop selecting" onClick={stop} />
      </div>
      <div class="row selection-actions">
        <CommandButton
          small
          disabled={!some.some(({ hidden }) => hidden)}
          command="group.reveal"
          args={{ characters }}
        >
          Reveal
        </CommandButton>
        <CommandButton
          small
          disabled={some.every(({ hidden }) => hidden)}
          command="group.hide"
          args={{ characters }}
        >
          Hide
        </CommandButton>
        <Button small disabled={some.length === 0} onClick={() => damageAll(characters)}>
          Damage
        </Button>
        <Button small disabled={some.length === 0 || !map} onClick={move}>
          Move
        </Button>
      </div>
    </div>
  );
}
