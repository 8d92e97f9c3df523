import { openNotes } from "../../journal/index.tsx";
import {
  act,
  Button,
  canAct,
  Empty,
  type EncounterView,
  isGm,
  Menu,
  Section,
  view,
} from "../../kit/index.ts";
import { openOdds } from "../../odds/open.tsx";
import { Aftermath } from "../aftermath/index.tsx";
import { prepareLoot } from "../aftermath/loot.tsx";
import {
  type CharacterProps,
  characterById,
  charactersById,
  isHelpless,
  mayPlay,
} from "../characters/lookup.ts";
import { gmMenu } from "../characters/menu.tsx";
import { Name } from "../characters/roster.tsx";
import { Conditions, Health } from "../characters/status.tsx";
import { type MenuItems, screens } from "../screens.ts";
import { Clock } from "./clock.tsx";
import { addMap } from "./maps.tsx";
import { addCombatants, PreparedEncounters, start } from "./setup.tsx";
import { changeSide } from "./sides.tsx";
import { setTactics } from "./tactics.tsx";
import { Turn } from "./turn.tsx";

function placeMenu(character: string, order: readonly string[]): MenuItems {
  const place = order.indexOf(character);
  const before = (to: number) => () => act("encounter.reorder", { character, before: order[to] ?? null });
  return [
    place > 1 && { label: "Move to the top", icon: "up", onSelect: before(0) },
    place > 0 && { label: "Move up", icon: "up", onSelect: before(place - 1) },
    place < order.length - 1 && { label: "Move down", icon: "down", onSelect: before(place + 2) },
    { label: "Take out of the fight", icon: "close", onSelect: () => act("encounter.leave", { character }) },
  ];
}

function Combatant({ who, encounter }: CharacterProps & { encounter: EncounterView }) {
  const { Effort, attack } = screens();
  const acting = characterById(encounter.acting);
  const now = who.id === acting?.id;
  const spent = encounter.done.includes(who.id) || isHelpless(who);
  return (
    <li class={now ? "acting" : spent ? "spent" : undefined} aria-current={now || undefined}>
      <div class="grow">
        <Name who={who} />
        {!isHelpless(who) && <Effort who={who} brief />}
        <Conditions who={who} />
        {encounter.in_wait?.includes(who.id) && <span class="hint">Lying in wait</span>}
      </div>
      <Health who={who} />
      {attack && acting && mayPlay(acting) && (
        <span class="aim">
          {!now && (
            <Button
              kind="quiet"
              small
              icon="target"
              label={`Attack ${who.name}`}
              disabled={!canAct.value}
              onClick={() => attack(acting, who.id)}
            />
          )}
        </span>
      )}
      {isGm.value && (
        <Menu
          small
          label={`Options for ${who.name}`}
          disabled={!canAct.value}
          items={() => [
            now && {
              label: "Let this turn play itself",
              icon: "play",
              onSelect: () => act("turn.play", { character: who.id }),
            },
            ...gmMenu(who),
            ...screens().characterMenu(who),
            { label: "Change side…", icon: "people", onSelect: () => changeSide(who) },
            { label: "Tactics…", icon: "target", onSelect: () => setTactics(who, encounter.order) },
            ...placeMenu(who.id, encounter.order),
          ]}
        />
      )}
    </li>
  );
}

function Fight({ encounter }: { encounter: EncounterView }) {
  const menu = isGm.value && (
    <>
      <Button
        small
        kind="quiet"
        icon="page"
        label={`Notes for ${encounter.name}`}
        onClick={() => openNotes(encounter.id, encounter.name)}
      />
      {!view.value.map && (
        <Button small icon="map" disabled={!canAct.value} onClick={() => addMap(encounter.id)}>
          Add a map
        </Button>
      )}
      <Menu
        small
        label="Options for the encounter"
        disabled={!canAct.value}
        items={[
          {
            label: "Add combatants…",
            icon: "plus",
            onSelect: () => addCombatants(encounter.id, encounter.order),
          },
          { label: "Loot…", icon: "pack", onSelect: () => prepareLoot(encounter.id) },
          { label: "Odds", icon: "dice", onSelect: () => openOdds(encounter.id) },
          {
            label: "End the encounter",
            icon: "close",
            danger: true,
            onSelect: () => act("encounter.end", {}),
          },
        ]}
      />
    </>
  );
  return (
    <Section title={encounter.name} actions={menu}>
      <Turn encounter={encounter} />
      <ol class="roster order" aria-label="Turn order">
        {charactersById(encounter.order).map((who) => (
          <Combatant key={who.id} who={who} encounter={encounter} />
        ))}
      </ol>
    </Section>
  );
}

export function Encounter() {
  const { encounter } = view.value;
  return (
    <>
      {encounter && <Fight encounter={encounter} />}
      <Aftermath />
      {!encounter && (
        <Empty icon="swords">
          <p>No encounter is running.</p>
          {isGm.value && (
            <Button kind="primary" disabled={!canAct.value} onClick={() => start()}>
              Start an encounter
            </Button>
          )}
        </Empty>
      )}
      {isGm.value && <PreparedEncounters />}
      <Clock />
    </>
  );
}
