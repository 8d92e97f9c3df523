import type { PatchStep } from "./protocol.ts";

/** Returns a new view without changing the old one. Unchanged parts are shared. */
export function applyPatch<T>(view: T, patch: readonly PatchStep[]): T {
  return patch.reduce<unknown>((value, step) => applyStep(value, keysOf(step.path), step), view) as T;
}

function keysOf(path: string): string[] {
  const keys = path.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

// The server replaces lists whole, so a path only ever leads through maps.
function applyStep(value: unknown, [key, ...rest]: string[], step: PatchStep): unknown {
  if (key === undefined) return step.value;
  const map = value as Record<string, unknown>;
  if (rest.length > 0 || step.op !== "remove") return { ...map, [key]: applyStep(map[key], rest, step) };
  const { [key]: _removed, ...remaining } = map;
  return remaining;
}
