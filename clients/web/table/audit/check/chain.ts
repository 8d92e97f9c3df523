// The hash chain, from docs/audit.md. It shares no code with the server that it checks.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

export type Json = null | boolean | number | string | Json[] | JsonMap;
export type JsonMap = { [key: string]: Json | undefined };

/** A fault in one line of an export. Its message completes a sentence that begins "That commit". */
export class Malformed extends Error {}

export function expect(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Malformed(otherwise);
}

export const isMap = (value: unknown): value is JsonMap =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isWithheld = (leaf: JsonMap): boolean => "digest" in leaf;

/** JavaScript sorts by UTF-16 unit, which puts emoji before the last of the other characters. */
function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export function canonical(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isMap(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort(byCodePoint);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join()}}`;
}

export const hashOf = (value: Json): string => bytesToHex(sha256(utf8ToBytes(canonical(value))));

function onlyKeys(map: JsonMap, allowed: readonly string[], otherwise: string): void {
  expect(
    Object.keys(map).every((key) => allowed.includes(key)),
    otherwise,
  );
}

function given(digest: Json | undefined): string {
  expect(typeof digest === "string" && /^[0-9a-f]{64}$/.test(digest), "has a malformed digest");
  return digest;
}

function digestOf(leaf: Json | undefined): string {
  expect(isMap(leaf), "lacks a part, or has one that is not a JSON object");
  if (!isWithheld(leaf))
    return hashOf("words" in leaf ? { ...leaf, words: { digest: digestOf(leaf.words) } } : leaf);
  onlyKeys(leaf, ["digest"], "has content beside a digest");
  return given(leaf.digest);
}

function bodyOf(line: JsonMap): string {
  const { time, events } = line;
  expect(Array.isArray(events), "has no list of events");
  if (isWithheld(line)) {
    onlyKeys(line, ["seq", "hash", "events", "digest"], "has content beside its digest");
    expect(events.length === 0, "has content beside its digest");
    return given(line.digest);
  }
  const leaves = ["author", "command", ...["deed", "subjects"].filter((name) => name in line)];
  onlyKeys(line, ["seq", "hash", "time", "events", ...leaves], "has a key that is no part of a commit");
  expect(typeof time === "number", "has no valid time");
  const body: JsonMap = { time, events: events.map(digestOf) };
  for (const name of leaves) body[name] = digestOf(line[name]);
  return hashOf(body);
}

export function commitHash(previous: string, line: JsonMap): string {
  return hashOf({ body: bodyOf(line), previous, seq: line.seq });
}
