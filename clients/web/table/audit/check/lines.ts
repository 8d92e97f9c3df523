import { expect, isMap, type Json, type JsonMap, Malformed } from "./chain.ts";

const PIECE_BYTES = 128 * 1024;
const LINE_LENGTH = 16 * 1024 * 1024;
const NESTING = 48;
const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** Every line that is not blank. Reading a piece at a time also lets the page draw meanwhile. */
export async function* linesOf(file: Blob, progress: (share: number) => void): AsyncGenerator<string, void> {
  const mark = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join();
  const decoder = new TextDecoder({ "255,254": "utf-16le", "254,255": "utf-16be" }[mark]);
  let held = "";
  for (let at = 0; at < file.size; at += PIECE_BYTES) {
    progress(at / file.size);
    const last = at + PIECE_BYTES >= file.size;
    const text = decoder.decode(await file.slice(at, at + PIECE_BYTES).arrayBuffer(), { stream: !last });
    const lines = text.split(/[\r\n]/);
    lines[0] = held + lines[0];
    held = last ? "" : (lines.pop() ?? "");
    yield* lines.filter((line) => /[^ \t\v\f]/.test(line));
    expect(held.length <= LINE_LENGTH, "is longer than 16 MiB");
  }
}

/** How many keys it holds, at any depth. */
function keysIn(value: Json | undefined, depth = 0): number {
  if (typeof value === "number") expect(Number.isSafeInteger(value), "holds a number that is too large");
  if (typeof value === "string") expect(!/\p{Surrogate}/u.test(value), "holds half of a character");
  if (typeof value !== "object" || value === null) return 0;
  expect(depth < NESTING, `nests more than ${NESTING} deep`);
  const keys = Array.isArray(value) ? [] : Object.keys(value);
  expect(!keys.includes("__proto__"), "has the key __proto__");
  return [...keys, ...Object.values(value)].reduce<number>(
    (sum, each) => sum + keysIn(each, depth + 1),
    keys.length,
  );
}

/** Refuses what `JSON.parse` would pass over: a key given twice, and 1.0 for 1. */
export function parseLine(text: string): JsonMap {
  let line: Json;
  try {
    line = JSON.parse(text);
  } catch {
    throw new Malformed("is not whole JSON, so it is damaged or cut short");
  }
  expect(isMap(line), "is not a JSON object");
  const bare = text.replace(STRINGS, "");
  expect(!/\d[.eE]/.test(bare), "holds a number that is not written as a whole number");
  expect(keysIn(line) === bare.split(":").length - 1, "gives a key twice");
  return line;
}
