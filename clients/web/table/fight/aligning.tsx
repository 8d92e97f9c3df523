// Laying a picture under the grid, and making the two agree.
import { useState } from "preact/hooks";
import { act, type MapView, Menu, Stepper } from "../kit/index.ts";
import { type Box, between, CELL_PX, extentOf, type Point } from "../map/geometry.ts";
import { boxOfPicture, PICTURE_UNITS_PER_PX } from "../map/ground.tsx";
import { PictureButton } from "../pictures/index.ts";
import { openForm } from "../play/form.tsx";
import { Card, type Mode } from "./mode.tsx";

const CELL_UNITS = 1000;
const NUDGE_UNITS = 50;

function laidIn({ x, y, width, height }: Box) {
  const units = (px: number) => Math.round(px * PICTURE_UNITS_PER_PX);
  return { left: units(x), top: units(y), width: units(width), height: units(height) };
}

/** As large as fits on the map, in its own proportions. */
function lay(
  map: MapView,
  { picture, width, height }: { picture: string; width: number; height: number },
): void {
  const mat = extentOf(map);
  const scale = Math.min(mat.width / width, mat.height / height);
  const box = { x: 0, y: 0, width: width * scale, height: height * scale };
  act("map.picture", { encounter: map.encounter, picture, ...laidIn(box) });
}

function alignByNumbers({ encounter, picture, alignment: laid }: MapView): void {
  openForm({
    title: "Align the picture",
    submit: "Align",
    command: "map.picture",
    start: { encounter, picture, ...laid },
    Fields: ({ args, change }) => (
      <>
        <Stepper
          label="Cells across the picture"
          hint="If it has a grid of its own, count that."
          min={1}
          value={Math.round(args.width / CELL_UNITS)}
          onChange={(cells) =>
            change({
              width: cells * CELL_UNITS,
              height: Math.round((cells * CELL_UNITS * laid.height) / laid.width),
            })
          }
        />
        <p class="hint">Or exactly, in thousandths of a cell:</p>
        <div class="columns">
          {(
            [
              ["left", "Left"],
              ["top", "Top"],
              ["width", "Width"],
              ["height", "Height"],
            ] as const
          ).map(([side, label]) => (
            <Stepper
              key={side}
              label={label}
              step={NUDGE_UNITS}
              value={args[side]}
              onChange={(to) => change({ [side]: to })}
            />
          ))}
        </div>
      </>
    ),
  });
}

export function useAligning(map: MapView): Mode {
  const { encounter, picture } = map;
  const [dragged, setDragged] = useState<Box>();
  const box = dragged ?? (picture ? boxOfPicture(map.alignment) : undefined);
  const drag = (from: Point) => {
    if (!picture || !box) return undefined;
    const corner = { x: box.x + box.width, y: box.y + box.height };
    const resizes = between(from, corner) < CELL_PX;
    const forget = () => setDragged(undefined);
    let now = box;
    return {
      move(to: Point) {
        const [right, down] = [to.x - from.x, to.y - from.y];
        const scale = Math.max(CELL_PX / box.width, 1 + (right + down) / (box.width + box.height));
        now = resizes
          ? { ...box, width: box.width * scale, height: box.height * scale }
          : { ...box, x: box.x + right, y: box.y + down };
        setDragged(now);
      },
      end: () => act("map.picture", { encounter, picture, ...laidIn(now) }).then(forget),
      cancel: forget,
    };
  };
  return {
    tool: { tap() {}, drag, cancel() {} },
    pictureBox: dragged,
    over: box && (
      <svg class="layer aligning" aria-hidden="true">
        <rect {...box} />
        <circle cx={box.x + box.width} cy={box.y + box.height} r={CELL_PX / 3} />
      </svg>
    ),
    card: picture ? (
      <Card title="Align the picture" detail="Drag it to move it, or its round corner to size it.">
        <Menu
          label="More for the picture"
          items={[
            { label: "Align by numbers…", icon: "ruler", onSelect: () => alignByNumbers(map) },
            { label: "Remove the picture", icon: "trash", onSelect: () => act("map.picture", { encounter }) },
          ]}
        />
      </Card>
    ) : (
      <Card title="Picture" detail="It lies under the grid.">
        <PictureButton label="Choose a picture" onPicture={(uploaded) => lay(map, uploaded)} />
      </Card>
    ),
  };
}
