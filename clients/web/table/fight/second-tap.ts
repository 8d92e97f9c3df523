import { useRef } from "preact/hooks";
import { type Cell, sameCell } from "../map/geometry.ts";

/** Two taps closer than this are one gesture: too quick for anyone to have read what the first one showed. */
const DOUBLE_TAP_MS = 450;

/** Is called at every tap, and says whether this one is only the echo of the last. */
export type IsEcho = (cell: Cell, timeMs: number) => boolean;

export function useIsEcho(): IsEcho {
  const last = useRef<{ cell: Cell; timeMs: number } | undefined>(undefined);
  return (cell, timeMs) => {
    const before = last.current;
    last.current = { cell, timeMs };
    return before !== undefined && sameCell(cell, before.cell) && timeMs - before.timeMs < DOUBLE_TAP_MS;
  };
}
