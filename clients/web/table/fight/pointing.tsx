// Modes in which a tap only names a cell: the ruler, a ping, and the GM's word on where a miss lands.
import { useState } from "preact/hooks";
import { Button, canAct, type MapView, Menu, useAction, useQuery } from "../kit/index.ts";
import { type Cell, cellAt, sameCell } from "../map/geometry.ts";
import { Area, Line, ping, Ring, Tag } from "../map/marks.tsx";
import { charactersAt } from "../map/tokens.tsx";
import { screens } from "../play/screens.ts";
import { Card, distanceText, type Mode } from "./mode.tsx";
import type { IsEcho } from "./second-tap.ts";
import { useTurnState } from "./turn-state.ts";

export function useRuler(map: MapView, onDone: () => void): Mode {
  const [[start, to], setEnds] = useState<Cell[]>([]);
  const { result, error, loading } = useQuery(
    "map.measure",
    start && to && { encounter: map.encounter, start, to },
  );
  const distance = result && distanceText(result.distance, map);
  const done = () => {
    setEnds([]);
    onDone();
  };
  return {
    tool: {
      tap: (cell) => setEnds(start && !to ? [start, cell] : [cell]),
      drag(from) {
        const origin = cellAt(map, from);
        const move = (point: typeof from) =>
          setEnds((ends) => [origin as Cell, cellAt(map, point) ?? ends[1] ?? (origin as Cell)]);
        return origin && { move, end() {}, cancel: () => setEnds([]) };
      },
      cancel: done,
    },
    under: start && <Area map={map} cells={result?.line ?? [start]} kind="picked" />,
    over: start && to && (
      <>
        <Line map={map} cells={[start, to]} kind="ruler" />
        {distance && (
          <Tag map={map} at={to} from={start} tone={result.clear ? "good" : "bad"}>
            {distance}
          </Tag>
        )}
      </>
    ),
    card: (
      <Card
        title={distance || "Ruler"}
        detail={
          result
            ? result.clear
              ? "The line of fire is clear."
              : "A wall is in the way."
            : start
              ? "Now tap the other end."
              : "Tap one end, or drag."
        }
        problem={error?.message}
        busy={loading}
      >
        <Button onClick={done}>Done</Button>
      </Card>
    ),
  };
}

export const pinging = (onDone: () => void): Mode => ({
  tool: {
    tap(cell) {
      ping(cell);
      onDone();
    },
    cancel: onDone,
  },
  card: (
    <Card title="Ping" detail="Tap what everyone should look at. A long press does it at any time.">
      <Button onClick={onDone}>Cancel</Button>
    </Card>
  ),
});

/** Takes over the map while something waits for the GM to place it. */
export function usePlacement(map: MapView, isEcho: IsEcho): Mode | undefined {
  // What is put off comes back with the next turn, so that it is not forgotten.
  const [postponed = [], setPostponed] = useTurnState<readonly string[]>();
  const [picked, setPicked] = useTurnState<{ id: string; cell: Cell }>();
  const action = useAction();
  const waiting = screens()
    .map?.placements?.()
    .find(({ id }) => !postponed.includes(id));
  if (!waiting || !canAct.value) return undefined;
  const { waive } = waiting;
  const postpone = () => setPostponed([...postponed, waiting.id]);
  const chosen = picked?.id === waiting.id ? picked.cell : undefined;
  const order = chosen && waiting.place(chosen);
  const confirm = () => order && action.run(order.command, order.args);
  const under = chosen ? charactersAt(map, chosen).map(({ name }) => name) : [];
  const detail = chosen ? `Lands on ${under.join(", ") || "open ground"}.` : "Tap where it lands.";
  return {
    tool: {
      tap(cell, timeMs) {
        if (isEcho(cell, timeMs)) return;
        if (sameCell(cell, chosen)) confirm();
        else setPicked({ id: waiting.id, cell });
      },
      cancel: () => setPicked(undefined),
    },
    under: chosen && <Area map={map} cells={[chosen]} kind="danger" />,
    over: <Ring map={map} at={waiting.near} kind="aimed" />,
    card: (
      <Card title={waiting.title} detail={detail} problem={action.error?.message}>
        <Menu
          label="Other answers"
          items={[
            { label: waive.label, icon: "check", onSelect: () => action.run(waive.command, waive.args) },
            { label: "Decide later", icon: "history", onSelect: postpone },
          ]}
        />
        {order && (
          <Button kind="primary" busy={action.busy} onClick={confirm}>
            {order.label}
          </Button>
        )}
      </Card>
    ),
  };
}
