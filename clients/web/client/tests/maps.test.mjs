import assert from "node:assert/strict";
import { test } from "node:test";
import { terrainAt } from "rollbook-client";

test("terrain is read from run lengths, and past the edge is wall", () => {
  const map = { columns: 18, rows: 2, terrain: { 1: ":12.2#~" } };
  const along = (row) => [-1, 0, 1, 12, 13, 14, 15, 16, 18].map((column) => terrainAt(map, [column, row]));
  assert.deepEqual(along(1), ["wall", "rough", "open", "open", "wall", "wall", "mud", "open", "wall"]);
  assert.deepEqual(along(0).slice(1, -1), Array(7).fill("open"));
  assert.deepEqual(along(2), Array(9).fill("wall"));
});
