// What lies under the tokens: the mat, the GM's picture, the terrain, the grid and the labels.
import type { CSSProperties } from "preact";
import { useMemo } from "preact/hooks";
import { Icon, type MapView } from "../kit/index.ts";
import { pictureUrl } from "../pictures/index.ts";
import {
  type Box,
  borderOf,
  CELL_PX,
  type Cell,
  centreOf,
  type Grid,
  gridTile,
  outlineOf,
} from "./geometry.ts";
import { readRow } from "./terrain.ts";

const PAINTED = ["rough", "mud", "wall"] as const;
/** Terrain is drawn in bands of rows, so that a stroke draws only its own again, and far ones are skipped. */
const BAND_ROWS = 16;

export const PICTURE_UNITS_PER_PX = 1000 / CELL_PX;

export function boxOfPicture({ left, top, width, height }: MapView["alignment"]): Box {
  const px = (units: number) => units / PICTURE_UNITS_PER_PX;
  return { x: px(left), y: px(top), width: px(width), height: px(height) };
}

/** Centres an element on a cell. */
export function placedAt(map: Grid, cell: Cell): CSSProperties {
  const { x, y } = centreOf(map, cell);
  return { translate: `${x}px ${y}px` };
}

function Band({ grid, first, runs }: Pick<Grid, "grid"> & { first: number; runs: string }) {
  return useMemo(() => {
    const rows = runs.split("\n").map(readRow);
    const cellsOf = (kind: string) =>
      rows.flatMap((row, down) =>
        row.flatMap((each, column): Cell[] => (each === kind ? [[column, first + down]] : [])),
      );
    return (
      <>
        {PAINTED.map((kind) => {
          const outline = outlineOf({ grid }, cellsOf(kind));
          return outline && <path key={kind} class={`terrain-${kind}`} d={outline} />;
        })}
      </>
    );
  }, [grid, first, runs]);
}

/** With `pictureBox`, the picture is there for now, because it is being dragged. */
export function Ground({ map, pictureBox }: { map: MapView; pictureBox?: Box }) {
  const { grid, columns, rows, terrain, picture } = map;
  const border = useMemo(() => borderOf(map), [grid, columns, rows]);
  const { lines, ...tile } = gridTile(map);
  const url = pictureUrl(picture);
  const bands = Array.from({ length: Math.ceil(rows / BAND_ROWS) }, (_, band) => band * BAND_ROWS);
  const runsFrom = (first: number) =>
    Array.from({ length: BAND_ROWS }, (_, down) => terrain[first + down] ?? "").join("\n");
  return (
    <svg class={`layer ground${url ? " pictured" : ""}`} aria-hidden="true">
      <pattern id="map-grid" patternUnits="userSpaceOnUse" {...tile}>
        <path d={lines} />
      </pattern>
      <pattern id="map-rough" patternUnits="userSpaceOnUse" width="52" height="45">
        <rect width="52" height="45" />
        <path d="M6 14l5-7 5 7M30 10l4-5 4 5M20 33l5-7 5 7M41 29l3-4 3 4M6 38l2-3 2 3" />
      </pattern>
      <pattern id="map-mud" patternUnits="userSpaceOnUse" width="52" height="30">
        <rect width="52" height="30" />
        <path d="M3 8q5-5 10 0t10 0M29 23q5-5 10 0t10 0" />
      </pattern>
      <path class="mat" d={border} />
      {url && (
        <image href={url} preserveAspectRatio="none" {...(pictureBox ?? boxOfPicture(map.alignment))} />
      )}
      {bands.map((first) => (
        <Band key={first} grid={grid} first={first} runs={runsFrom(first)} />
      ))}
      <path class="grid" d={border} />
    </svg>
  );
}

export function Labels({ map }: { map: MapView }) {
  return (
    <>
      {Object.entries(map.labels).map(([key, { at, text, secret }]) => (
        <div key={key} class="on-cell" style={placedAt(map, at)}>
          <span class={`map-label${secret ? " secret" : ""}`}>
            {secret && <Icon name="lock" />}
            {text}
          </span>
        </div>
      ))}
    </>
  );
}
