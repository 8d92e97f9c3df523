import { useState } from "preact/hooks";
import { act, type MapView } from "../kit/index.ts";
import { type Cell, cellAt, type Point, sameCell } from "./geometry.ts";
import type { Drag } from "./gestures.ts";
import { charactersAt } from "./tokens.tsx";

/** The GM drags a token to another cell, at no cost to the character. */
export function useTokenDrag(map: MapView) {
  const [lifted, setLifted] = useState<Record<string, Cell>>();
  const start = (from: Point): Drag | undefined => {
    const origin = cellAt(map, from);
    const character = origin && charactersAt(map, origin)[0]?.id;
    if (!origin || !character) return undefined;
    let at = origin;
    const forget = () => setLifted((now) => (now?.[character] ? undefined : now));
    return {
      move(to) {
        at = cellAt(map, to) ?? at;
        setLifted({ [character]: at });
      },
      end() {
        if (sameCell(at, origin)) forget();
        else act("map.place", { encounter: map.encounter, character, at }).then(forget);
      },
      cancel: forget,
    };
  };
  return { lifted, start };
}
