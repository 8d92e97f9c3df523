import type { ComponentChildren } from "preact";
import { type MapView, pluralize } from "../kit/index.ts";
import type { Box, Cell } from "../map/geometry.ts";
import { TERRAIN_NAMES, terrainAt } from "../map/terrain.ts";
import { charactersAt, stateOf, thingsAt } from "../map/tokens.tsx";
import type { Tool } from "../map/viewport.tsx";

/** One way of using the map, such as playing, measuring or editing. */
export interface Mode {
  tool: Tool;
  /** Drawn under the tokens, and over them. */
  under?: ComponentChildren;
  over?: ComponentChildren;
  /** Takes the place of the news. */
  card?: ComponentChildren;
  /** Takes the place of the character's status and actions. */
  controls?: ComponentChildren;
  lifted?: Record<string, Cell>;
  pictureBox?: Box;
}

interface CardProps {
  /** A figure or a face. */
  lead?: ComponentChildren;
  title: string;
  detail?: ComponentChildren;
  /** Shown in place of the detail. */
  problem?: string;
  busy?: boolean;
  /** Its buttons. */
  children?: ComponentChildren;
}

/** The card under the map. It has one height, so that the map never moves between two taps. */
export function Card({ lead, title, detail, problem, busy, children }: CardProps) {
  return (
    <div class="map-card asking">
      <div class="card-words" role="status" aria-label="On the map" aria-busy={busy}>
        {lead}
        <div class="grow">
          <strong class="headline">{title}</strong>
          <span class={`hint${problem ? " problem" : ""}`} title={problem}>
            {problem ?? detail}
          </span>
        </div>
      </div>
      {children}
    </div>
  );
}

export const distanceText = (cells: number, { unit }: MapView): string => pluralize(cells, unit);

/** What lies in a cell, apart from the characters. */
export const groundText = (map: MapView, cell: Cell): string[] =>
  [map.labels[`${cell}`]?.text, ...thingsAt(map, cell).map(({ name }) => `${name} on the ground`)].filter(
    (text) => text !== undefined,
  );

export const describeCell = (map: MapView, cell: Cell): string =>
  [
    ...charactersAt(map, cell).map((who) => [who.name, who.side, ...stateOf(who)].join(", ")),
    ...groundText(map, cell),
    TERRAIN_NAMES[terrainAt(map, cell)],
    `Column ${cell[0]}, row ${cell[1]}`,
  ].join(". ");
