// Where cells are drawn. Distances and paths are rules, and come from the server.

/** `[column, row]` */
export type Cell = number[];

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Grid {
  grid: "hex" | "square";
  columns: number;
  rows: number;
}

/** A cell's width before zooming. At this width a hex's corners are all but whole pixels. */
export const CELL_PX = 52;

// Each corner is measured from the centre of its cell.
const SHAPES = {
  hex: {
    rowPitch: 45,
    height: 60,
    oddRowShift: 26,
    corners: [
      [0, -30],
      [26, -15],
      [26, 15],
      [0, 30],
      [-26, 15],
      [-26, -15],
    ],
  },
  square: {
    rowPitch: 52,
    height: 52,
    oddRowShift: 0,
    corners: [
      [-26, -26],
      [26, -26],
      [26, 26],
      [-26, 26],
    ],
  },
} as const;

export const sameCell = (a: Cell | undefined, b: Cell | undefined): boolean =>
  a !== undefined && b !== undefined && a[0] === b[0] && a[1] === b[1];

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export const between = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export const isOn = ({ columns, rows }: Grid, [column = 0, row = 0]: Cell): boolean =>
  column >= 0 && column < columns && row >= 0 && row < rows;

export function centreOf({ grid }: Pick<Grid, "grid">, [column = 0, row = 0]: Cell): Point {
  const { rowPitch, height, oddRowShift } = SHAPES[grid];
  return { x: (column + 0.5) * CELL_PX + (row & 1) * oddRowShift, y: row * rowPitch + height / 2 };
}

export function extentOf({ grid, columns, rows }: Grid): Box {
  const { rowPitch, height, oddRowShift } = SHAPES[grid];
  return { x: 0, y: 0, width: columns * CELL_PX + oddRowShift, height: (rows - 1) * rowPitch + height };
}

/** The cell whose centre is nearest, unless that is off the map. */
export function cellAt(map: Grid, point: Point): Cell | undefined {
  const { rowPitch, height, oddRowShift } = SHAPES[map.grid];
  const inRow = (row: number): Cell => [Math.floor((point.x - (row & 1) * oddRowShift) / CELL_PX), row];
  const rowAbove = Math.floor((point.y - height / 2) / rowPitch);
  const [above, below] = [inRow(rowAbove), inRow(rowAbove + 1)];
  const nearest = between(point, centreOf(map, above)) < between(point, centreOf(map, below)) ? above : below;
  return isOn(map, nearest) ? nearest : undefined;
}

/** The cells that a pointer crosses, however few events a fast stroke sends. */
export function cellsAlong(map: Grid, from: Point, to: Point): Cell[] {
  const steps = Math.ceil((8 * between(from, to)) / CELL_PX) || 1;
  return Array.from({ length: steps + 1 }, (_, step) =>
    cellAt(map, {
      x: from.x + ((to.x - from.x) * step) / steps,
      y: from.y + ((to.y - from.y) * step) / steps,
    }),
  ).filter((cell) => cell !== undefined);
}

/** The box around these cells, with a margin that is counted in cells. */
export function boxAround(map: Grid, cells: readonly Cell[], margin: number): Box {
  const centres = cells.map((cell) => centreOf(map, cell));
  const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
  const room = (margin + 0.5) * CELL_PX;
  const [x, y] = [Math.min(...xs) - room, Math.min(...ys) - room];
  return { x, y, width: Math.max(...xs) + room - x, height: Math.max(...ys) + room - y };
}

function cornersOf(map: Pick<Grid, "grid">, cell: Cell): string[] {
  const { x, y } = centreOf(map, cell);
  return SHAPES[map.grid].corners.map(([right, down]) => `${x + right} ${y + down}`);
}

/** An SVG path around the edge of these cells, with no lines between them. It can be filled too. */
export function outlineOf(map: Pick<Grid, "grid">, cells: readonly Cell[]): string {
  // Two neighbours run along their shared side in opposite directions, which cancels it.
  const sidesFrom = new Map<string, string[]>();
  for (const cell of cells) {
    cornersOf(map, cell).forEach((from, place, corners) => {
      const to = corners[(place + 1) % corners.length] as string;
      const opposite = sidesFrom.get(to) ?? [];
      if (opposite.includes(from)) opposite.splice(opposite.indexOf(from), 1);
      else sidesFrom.set(from, [...(sidesFrom.get(from) ?? []), to]);
    });
  }
  let path = "";
  for (const [start, sides] of sidesFrom) {
    while (sides.length > 0) {
      path += `M${start}`;
      for (let at = sides.pop(); at && at !== start; at = sidesFrom.get(at)?.pop()) path += `L${at}`;
      path += "z";
    }
  }
  return path;
}

/** The outline of the whole map, from the cells at its edge alone. */
export function borderOf(map: Grid): string {
  const { columns, rows } = map;
  const [across, down] = [[...Array(columns).keys()], [...Array(rows).keys()]];
  const run = (cells: Cell[], ...places: number[]) =>
    cells.flatMap((cell) => places.map((place) => cornersOf(map, cell)[place]));
  const [top, right, bottom, left] =
    map.grid === "hex"
      ? [
          [5, 0],
          [1, 2],
          [2, 3],
          [4, 5],
        ]
      : [[0], [1], [2], [3]];
  return `M${[
    ...run(
      across.map((column) => [column, 0]),
      ...top,
    ),
    ...run(
      down.map((row) => [columns - 1, row]),
      ...right,
    ),
    ...run(
      across.toReversed().map((column) => [column, rows - 1]),
      ...bottom,
    ),
    ...run(
      down.toReversed().map((row) => [0, row]),
      ...left,
    ),
  ].join("L")}z`;
}

export const lineThrough = (map: Grid, cells: readonly Cell[]): string =>
  cells
    .map((cell) => centreOf(map, cell))
    .map(({ x, y }, place) => `${place ? "L" : "M"}${x} ${y}`)
    .join("");

/** The tile that repeats to draw the grid. */
export function gridTile({ grid }: Grid): { width: number; height: number; lines: string } {
  const lines = grid === "hex" ? "M0 15L26 0 52 15V45L26 60 0 45zM26 60V90" : "M0 0H52V52H0z";
  return { width: CELL_PX, height: grid === "hex" ? 90 : CELL_PX, lines };
}
