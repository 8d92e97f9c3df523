import type { MapView } from "../kit/index.ts";
import type { Cell } from "./geometry.ts";

export type Terrain = "open" | "rough" | "mud" | "wall";

const SIGNS: Record<string, Terrain> = { ":": "rough", "~": "mud", "#": "wall" };

export const TERRAIN_NAMES: Record<Terrain, string> = {
  open: "Open ground",
  rough: "Rough ground",
  mud: "Mud",
  wall: "Wall",
};

/** A row comes as runs, such as "12.3#". */
export const readRow = (runs = ""): Terrain[] =>
  [...runs.matchAll(/(\d*)(\D)/g)].flatMap(([, count, sign = ""]) =>
    Array<Terrain>(Number(count || 1)).fill(SIGNS[sign] ?? "open"),
  );

export const terrainAt = (map: MapView, [column = 0, row = 0]: Cell): Terrain =>
  readRow(map.terrain[row])[column] ?? "open";
