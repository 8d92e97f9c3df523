// What is drawn on the map for a moment: areas, paths, tags and pings.
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { client, type MapView, seatName, send } from "../kit/index.ts";
import type { Camera } from "./camera.ts";
import { borderOf, type Cell, centreOf, type Grid, lineThrough, outlineOf } from "./geometry.ts";
import { placedAt } from "./ground.tsx";

const PING_MS = 3_000;

interface Shape {
  map: Grid;
  cells: readonly Cell[] | undefined;
  /** Its class. */
  kind: string;
}

const Drawn = ({ path, kind }: { path: string; kind: string }) =>
  path ? (
    <svg class="layer" aria-hidden="true">
      <path class={kind} d={path} />
    </svg>
  ) : null;

export function Area({ map, cells, kind }: Shape) {
  return <Drawn kind={`area ${kind}`} path={useMemo(() => outlineOf(map, cells ?? []), [map.grid, cells])} />;
}

export function Line({ map, cells, kind }: Shape) {
  return <Drawn kind={`path ${kind}`} path={lineThrough(map, cells ?? [])} />;
}

/** Shades all of the map but these cells. */
export function Reach({ map, cells }: Omit<Shape, "kind">) {
  const outline = useMemo(() => outlineOf(map, cells ?? []), [map.grid, cells]);
  const border = useMemo(() => borderOf(map), [map.grid, map.columns, map.rows]);
  return <Drawn kind="out-of-reach" path={outline && border + outline} />;
}

interface TagProps {
  map: Grid;
  at: Cell;
  /** Where a line to the cell comes from, which the tag keeps clear of. */
  from?: Cell;
  tone: string;
  children: string;
}

/** A few words by a cell. */
export function Tag({ map, at, from, tone, children }: TagProps) {
  const [row = 0, fromRow = row] = [at[1], from?.[1]];
  const below = row === 0 || (fromRow < row && row < map.rows - 1);
  return (
    <div class="on-cell over" style={placedAt(map, at)} aria-hidden="true">
      <span class={`map-tag tone-${tone}${below ? " below" : ""}`} data-text={children} />
    </div>
  );
}

export function Ring({
  map,
  at,
  kind,
  children,
}: {
  map: Grid;
  at: Cell;
  kind: string;
  children?: ComponentChildren;
}) {
  return (
    <div class={`on-cell over ring ${kind}`} style={placedAt(map, at)}>
      {children}
    </div>
  );
}

/** A ping that is lost costs nothing, and is seen to be lost: its sender's own ring comes from the server. */
export const ping = (at: Cell): void => void send("map.ping", { at }).catch(() => {});

/** Each seat's latest ping, which also brings its cell into sight. */
export function Pings({ map, camera }: { map: MapView; camera: Camera }) {
  const [pings, setPings] = useState<{ key: number; seat: string; at: Cell }[]>([]);
  useEffect(() => {
    let count = 0;
    return client().on("commit", ({ seat, events: [event], ...commit }) => {
      // Only a live commit has a patch. A ping that was missed while away is stale.
      if (event?.type !== "MapPinged" || !seat || !("patch" in commit)) return;
      const { at } = event;
      const key = count++;
      setPings((before) => [...before.filter((each) => each.seat !== seat), { key, seat, at }]);
      setTimeout(() => setPings((before) => before.filter((each) => each.key !== key)), PING_MS);
      camera.reveal(centreOf(map, at));
    });
  }, [map.grid]);
  return (
    <div aria-live="polite">
      {pings.map(({ key, seat, at }) => (
        <Ring key={key} map={map} at={at} kind="ping">
          <span class="map-tag tone-secret">
            {seatName(seat)}
            <span class="unseen">
              {" "}
              points at column {at[0]}, row {at[1]}
            </span>
          </span>
        </Ring>
      ))}
    </div>
  );
}
