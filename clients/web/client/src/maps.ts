import type { MapView } from "./protocol.ts";

const TERRAINS = { ".": "open", ":": "rough", "~": "mud", "#": "wall" } as const;
type Mark = keyof typeof TERRAINS;

/** The ground of a cell of a view's map. Past the edge, all is wall. */
export function terrainAt(
  map: Pick<MapView, "columns" | "rows" | "terrain">,
  [column = -1, row = -1]: readonly number[],
): (typeof TERRAINS)[Mark] {
  if (column < 0 || column >= map.columns || row < 0 || row >= map.rows) return "wall";
  let end = 0;
  for (const [, count, mark] of (map.terrain[row] ?? "").matchAll(/(\d*)(\D)/g)) {
    end += Number(count || 1);
    if (column < end) return TERRAINS[mark as Mark];
  }
  return "open";
}
