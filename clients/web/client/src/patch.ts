import type { PatchStep } from "./protocol.ts";

/** A new view. The old one is left as it was, and shares all that did not change. */
export function patched<T>(view: T, patch: readonly PatchStep[]): T {
  return patch.reduce<unknown>((value, step) => stepped(value, keysOf(step.path), step), view) as T;
}

function keysOf(path: string): string[] {
  const keys = path.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

// The server replaces lists whole, so a path only ever leads through maps.
function stepped(value: unknown, [key, ...rest]: string[], step: PatchStep): unknown {
  if (key === undefined) return step.value;
  const map = value as Record<string, unknown>;
  if (rest.length > 0 || step.op !== "remove") return { ...map, [key]: stepped(map[key], rest, step) };
  const { [key]: _removed, ...kept } = map;
  return kept;
}
