// What a second tap would do. Its path, cost, chance and refusal all come from the server.

import type { ComponentChildren } from "preact";
import { type ArgsOf, inUnits, type MapView, type Refused, usePreview, useQuery } from "../kit/index.ts";
import { type Cell, sameCell } from "../map/geometry.ts";
import { Area, Line, Ring, Tag } from "../map/marks.tsx";
import { TERRAIN_NAMES, terrainAt } from "../map/terrain.ts";
import { charactersOn, Face, stateOf } from "../map/tokens.tsx";
import { type Character, characterById, charactersById } from "../play/characters/lookup.ts";
import { costOf } from "../play/checks/forecast.tsx";
import { successChance } from "../play/checks/odds.ts";
import type { AttackOption, Order } from "../play/map-screens.ts";
import { screens } from "../play/screens.ts";
import { distanceText, groundText, type Mode } from "./mode.tsx";

/** What was tapped, and what for. `id` is that of a character, or of the thing to take. */
export interface Choice {
  intent: "move" | "attack" | "take" | "look";
  cell: Cell;
  id?: string;
}

export interface Proposal extends Pick<Mode, "under" | "over"> {
  lead?: ComponentChildren;
  title: string;
  detail?: ComponentChildren;
  order?: Order;
  error?: Refused["error"];
  loading: boolean;
}

const joined = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(" · ");

const NAMES_SHOWN = 2;

/** The map rings them all. */
function fewNames(all: readonly Character[]): string {
  const shown = all.length > NAMES_SHOWN + 1 ? all.slice(0, NAMES_SHOWN) : all;
  const names = shown.map(({ name }) => name).join(", ");
  return shown === all ? names : `${names} and ${all.length - NAMES_SHOWN} more`;
}

/** A GM who may overrule a refusal is still shown what would happen. */
function useOutcome(order: Order | undefined) {
  const plain = usePreview(order?.command ?? "move", order?.args);
  const error = plain.loading ? undefined : plain.error;
  const forced = usePreview(order?.command ?? "move", error?.anyway ? order?.args : undefined, true);
  const { loading, result } = error ? forced : plain;
  return { events: (!loading && result?.events) || [], error, loading: plain.loading };
}

export const attackArgs = (actor: Character, { id, cell }: Choice, option: AttackOption | undefined) =>
  ({ character: actor.id, ...(id ? { target: id } : { at: cell }), ...option?.args }) as ArgsOf<"attack">;

/** `me` is whom distances are measured from. They `act` only on their turn. */
export function useProposal(
  map: MapView,
  me: Character | undefined,
  acts: boolean,
  choice: Choice | undefined,
  option: AttackOption | undefined,
): Proposal | undefined {
  const system = screens().map;
  const actor = acts ? me : undefined;
  const from = map.positions[me?.id ?? ""];
  const who = characterById(choice?.id);
  const cell = map.positions[who?.id ?? ""] ?? choice?.cell;
  const away = from && cell && !sameCell(from, cell);

  const taking = actor && choice?.intent === "take" ? system?.pickUp?.(actor.id, choice.id ?? "") : undefined;
  const taken = useOutcome(taking);
  // A thing that is out of reach is walked to.
  const intent = choice?.intent === "take" && taken.error && away ? "move" : choice?.intent;

  const walk = me && away && intent === "move" ? { character: me.id, to: cell } : undefined;
  const attack = actor && choice && intent === "attack" ? attackArgs(actor, choice, option) : undefined;
  const order: Order | undefined = attack
    ? { label: "Attack", command: "attack", args: attack }
    : walk && actor && { label: "Go", command: "move", args: walk };
  const { events, error, loading } = useOutcome(order);
  const odds = useQuery(
    (option?.odds ?? "") as "action.odds",
    option?.odds ? (attack as ArgsOf<"action.odds">) : undefined,
  );
  const route = useQuery("map.path", walk);
  const measured = useQuery("map.measure", away && !walk ? { start: from, to: cell } : undefined);
  if (!choice || !cell) return undefined;

  const distance = !measured.loading && measured.result && distanceText(measured.result.distance, map);
  const picked = <Area map={map} cells={[cell]} kind={`picked${error ? " refused" : ""}`} />;
  const terrain = TERRAIN_NAMES[terrainAt(map, cell)];

  if (taking && intent === "take") {
    const title = map.things[choice.id ?? ""]?.name ?? "It has gone";
    return {
      ...taken,
      title,
      detail: joined("On the ground", costOf(taken.events)),
      order: taking,
      under: picked,
    };
  }

  if (walk) {
    const { path, cost = 0, unit = "", left } = (!route.loading && route.result) || {};
    const price = path && inUnits(cost, unit);
    return {
      title: path ? `Move ${distanceText(path.length - 1, map)}` : terrain,
      detail: joined(
        price && (actor && left != null ? `${cost} of ${inUnits(left, unit)}` : price),
        ...groundText(map, cell),
        path && !actor && "on your turn",
      ),
      order,
      error: error ?? (route.loading ? undefined : route.error),
      loading: loading || route.loading,
      under: (
        <>
          {picked}
          <Line map={map} cells={path} kind={`walk${error ? " refused" : ""}`} />
        </>
      ),
      over: price && (
        <Tag map={map} at={cell} from={path?.at(-2)} tone={error ? "plain" : "good"}>
          {price}
        </Tag>
      ),
    };
  }

  if (attack && from) {
    // The last sum is the most complete one that this seat may see.
    const sum = events.findLast((event) => event.type === "TargetReckoned");
    const chance = sum
      ? `${Math.max(0, sum.chance ?? sum.total)}%`
      : !odds.loading && odds.result && successChance(odds.result);
    const danger = events.findLast((event) => event.type === "AttackTraced");
    // Allies come first, since a long list is cut short.
    const isAlly = ({ side }: Character) => Number(side === actor?.side);
    // The event names nobody who is hidden, even to a seat that sees them.
    const unnamed = charactersOn(map).filter(
      ({ id, hidden }) =>
        hidden && id !== who?.id && danger?.cells?.some((each) => sameCell(each, map.positions[id])),
    );
    const endangered = [...charactersById(danger?.others ?? []), ...unnamed].sort(
      (a, b) => isAlly(b) - isAlly(a),
    );
    const first = error && option?.first;
    return {
      lead: chance ? <strong class="chance">{chance}</strong> : who && <Face who={who} />,
      title: who?.name ?? option?.label ?? terrain,
      detail: (
        <>
          {endangered.length > 0 && <span class="problem">Also in danger: {fewNames(endangered)} · </span>}
          {joined(
            costOf(events),
            distance,
            sum && sum.chance == null && "before their defenses",
            ...(who ? stateOf(who) : []),
          )}
        </>
      ),
      order: first || order,
      error: first ? undefined : error,
      loading,
      ...(first && { detail: error.message }),
      under: (
        <>
          <Area map={map} cells={danger?.cells} kind="danger" />
          <Line map={map} cells={[from, cell]} kind={`shot${error ? " refused" : ""}`} />
        </>
      ),
      over: (
        <>
          {endangered.map(
            ({ id }) =>
              map.positions[id] && <Ring key={id} map={map} at={map.positions[id]} kind="endangered" />,
          )}
          <Ring map={map} at={cell} kind="aimed" />
        </>
      ),
    };
  }

  return {
    lead: who && <Face who={who} />,
    title: who?.name ?? terrain,
    detail: joined(
      ...(who ? [who.side, ...stateOf(who)] : []),
      ...groundText(map, cell),
      distance && `${distance} away`,
    ),
    loading: measured.loading,
    under: picked,
  };
}
