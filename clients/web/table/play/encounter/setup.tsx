// The GM's side of encounters: preparing them, starting them, and who is in them.
import { openNotes } from "../../journal/index.tsx";
import {
  act,
  Button,
  Checkbox,
  canAct,
  type EncounterStartArgs,
  Menu,
  type PreparedView,
  Section,
  Select,
  TextField,
  view,
} from "../../kit/index.ts";
import { openMap } from "../../map/shown.ts";
import { openOdds } from "../../odds/open.tsx";
import { LootLine, prepareLoot } from "../aftermath/loot.tsx";
import { asChoices, charactersById, idsOf, inPlay, nameOf, party } from "../characters/lookup.ts";
import { addNpcs } from "../characters/npcs.tsx";
import { type FieldsProps, openForm } from "../form.tsx";
import { hasCharacters, PickCharacters } from "../pickers.tsx";
import { addMap } from "./maps.tsx";
import { setTactics } from "./tactics.tsx";

function Combatants({
  args,
  change,
  already = [],
}: FieldsProps<{ characters?: string[] }> & { already?: string[] }) {
  const { characters = [] } = args;
  const others = inPlay().filter(({ id }) => !already.includes(id));
  return (
    <>
      {others.length === 0 && already.length > 0 ? (
        <p class="muted">Everyone is in it already.</p>
      ) : (
        <PickCharacters
          label={already.length > 0 ? "Who joins" : "Who is in it"}
          among={others}
          value={characters}
          onChange={(characters) => change({ characters })}
        />
      )}
      <div>
        <Button
          small
          icon="plus"
          onClick={() => addNpcs((made) => change({ characters: [...characters, ...made] }))}
        >
          New NPCs
        </Button>
      </div>
    </>
  );
}

function Title({ args, change }: FieldsProps<{ name?: string }>) {
  return (
    <TextField
      label="Name"
      placeholder="The fight"
      value={args.name ?? ""}
      onChange={(name) => change({ name: name || undefined })}
    />
  );
}

function StartFields({ args, change }: FieldsProps<EncounterStartArgs>) {
  const already = view.value.prepared?.[args.encounter ?? ""]?.characters ?? [];
  return (
    <>
      {args.encounter ? (
        <p class="muted">{already.map(nameOf).join(", ")}</p>
      ) : (
        <Title args={args} change={change} />
      )}
      <Combatants args={args} change={change} already={already} />
      <Select
        label="Who opens the first round"
        options={[
          ["", "Whoever is first in the order"],
          ...asChoices(charactersById([...already, ...(args.characters ?? [])])),
        ]}
        value={args.first ?? ""}
        onChange={(first) => change({ first: first || undefined })}
      />
      {charactersById([...already, ...(args.characters ?? [])]).some(({ hidden }) => hidden) && (
        <Checkbox
          label="The hidden lie in wait"
          hint="They get no turn until you reveal them. Otherwise players can tell from the pause that someone is there."
          value={args.lie_in_wait ?? false}
          onChange={(lie_in_wait) => change({ lie_in_wait })}
        />
      )}
    </>
  );
}

export function start(encounter?: string): void {
  const prepared = view.value.prepared?.[encounter ?? ""];
  const characters = idsOf(party()).filter((id) => !prepared?.characters.includes(id));
  openForm({
    title: `Start ${prepared?.name ?? "an encounter"}`,
    submit: "Start",
    command: "encounter.start",
    start: { characters, ...(encounter && { encounter }) } as EncounterStartArgs,
    rolls: true,
    Fields: StartFields,
    ready: (args) => args.characters?.length || prepared?.characters.length,
  });
}

function prepare(): void {
  openForm({
    title: "Prepare an encounter",
    submit: "Prepare",
    command: "encounter.prepare",
    start: { name: "", characters: [] as string[] },
    Fields: ({ args, change }) => (
      <>
        <TextField
          label="Name"
          required
          hint="The players know nothing of it until it starts, though they see any NPC who is not hidden."
          value={args.name}
          onChange={(name) => change({ name })}
        />
        <Combatants args={args} change={change} />
      </>
    ),
  });
}

export function addCombatants(encounter: string, already: string[]): void {
  openForm({
    title: "Add combatants",
    submit: "Add them",
    command: "encounter.join",
    start: { encounter, characters: [] as string[] },
    Fields: (form) => <Combatants {...form} already={already} />,
    ready: hasCharacters,
  });
}

function PreparedRow({ encounter, name, characters }: PreparedView & { encounter: string }) {
  return (
    <li>
      <div class="grow">
        <strong>{name}</strong>
        <span class="hint">{characters.map(nameOf).join(", ") || "Nobody yet"}</span>
        <LootLine encounter={encounter} />
      </div>
      <Button
        small
        kind="quiet"
        icon="page"
        label={`Notes for ${name}`}
        onClick={() => openNotes(encounter, name)}
      />
      <Button
        small
        label={`Start ${name}`}
        disabled={view.value.encounter !== null}
        onClick={() => start(encounter)}
      >
        Start
      </Button>
      <Menu
        small
        label={`Options for ${name}`}
        items={() => [
          view.value.prepared_maps?.[encounter]
            ? { label: "Open its map", icon: "map", onSelect: () => openMap(encounter) }
            : { label: "Add a map", icon: "map", onSelect: () => addMap(encounter) },
          { label: "Add combatants…", icon: "plus", onSelect: () => addCombatants(encounter, characters) },
          { label: "Loot…", icon: "pack", onSelect: () => prepareLoot(encounter) },
          { label: "Odds", icon: "dice", onSelect: () => openOdds(encounter) },
          { label: "Tactics…", icon: "target", onSelect: () => setTactics(undefined, characters) },
          ...characters.map((character) => ({
            label: `Take out ${nameOf(character)}`,
            icon: "minus" as const,
            onSelect: () => act("encounter.leave", { encounter, character }),
          })),
          {
            label: "Discard",
            icon: "trash",
            danger: true,
            onSelect: () => act("encounter.end", { encounter }),
          },
        ]}
      />
    </li>
  );
}

export function PreparedEncounters() {
  const prepared = Object.entries(view.value.prepared ?? {});
  const button = (
    <Button small icon="plus" onClick={prepare}>
      Prepare one
    </Button>
  );
  return (
    <fieldset disabled={!canAct.value}>
      <Section title="For later" actions={button}>
        {prepared.length > 0 && (
          <ul class="roster">
            {prepared.map(([id, each]) => (
              <PreparedRow key={id} encounter={id} {...each} />
            ))}
          </ul>
        )}
      </Section>
    </fieldset>
  );
}
