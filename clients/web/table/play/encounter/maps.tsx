// Giving an encounter a map, and leading to it. What is drawn on it is in `fight/`, which is loaded only once there is one.
import {
  act,
  Button,
  type IconName,
  type MapView,
  PickOne,
  Stepper,
  showPanel,
  view,
} from "../../kit/index.ts";
import { openMap } from "../../map/shown.ts";
import { hasMapPanel, isPanelVisible } from "../../shell/layout.ts";
import type { CharacterProps } from "../characters/lookup.ts";
import { openForm } from "../form.tsx";

const MOST_CELLS_A_SIDE = 200;

/** A blank map, with the sides placed apart. */
export function addMap(encounter: string): void {
  showPanel("Encounter"); // On a wide screen it stays in front, beside the map.
  act("map.quick", { encounter }, { done: () => openMap(encounter) });
}

export function sizeMap(
  encounter: string,
  { grid, columns, rows }: Pick<MapView, "grid" | "columns" | "rows">,
): void {
  openForm({
    title: "Size and grid",
    submit: "Set",
    command: "map.set",
    start: { encounter, grid, columns, rows },
    Fields: ({ args, change }) => (
      <>
        <PickOne
          label="Grid"
          options={
            [
              ["hex", "Hexes"],
              ["square", "Squares"],
            ] as const
          }
          value={args.grid}
          onChange={(grid) => change({ grid })}
        />
        <div class="columns">
          <Stepper
            label="Columns"
            min={1}
            max={MOST_CELLS_A_SIDE}
            step={5}
            value={args.columns}
            onChange={(columns) => change({ columns })}
          />
          <Stepper
            label="Rows"
            min={1}
            max={MOST_CELLS_A_SIDE}
            step={5}
            value={args.rows}
            onChange={(rows) => change({ rows })}
          />
        </div>
        <p class="hint">Whatever still fits stays where it is.</p>
      </>
    ),
  });
}

/** A stated distance moves no token, so for anyone on the map this leads there instead. */
export function MoveButton({ who, icon, onClick }: CharacterProps & { icon?: IconName; onClick(): void }) {
  const onMap = hasMapPanel.value && view.value.map?.positions[who.id] !== undefined;
  if (onMap && isPanelVisible("Map")) return null;
  return (
    <Button icon={icon} onClick={onMap ? () => openMap() : onClick}>
      Move
    </Button>
  );
}
