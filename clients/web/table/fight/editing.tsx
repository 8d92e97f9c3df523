// The GM's tools: placing characters, painting the ground, labels and the picture.
import { useState } from "preact/hooks";
import {
  act,
  askFirst,
  Button,
  Checkbox,
  Icon,
  type IconName,
  type MapView,
  Menu,
  TextField,
  view,
} from "../kit/index.ts";
import { type Cell, cellsAlong, type Point } from "../map/geometry.ts";
import { Area, Ring } from "../map/marks.tsx";
import { useTokenDrag } from "../map/placing.ts";
import type { Terrain } from "../map/terrain.ts";
import { charactersAt, Face } from "../map/tokens.tsx";
import { characterById, charactersById } from "../play/characters/lookup.ts";
import { sizeMap } from "../play/encounter/maps.tsx";
import { changeSide } from "../play/encounter/sides.tsx";
import { openForm } from "../play/form.tsx";
import { useAligning } from "./aligning.tsx";
import { Card, type Mode } from "./mode.tsx";

const TOOLS = {
  place: { label: "Place", icon: "person" },
  wall: { label: "Wall" },
  rough: { label: "Rough" },
  mud: { label: "Mud" },
  open: { label: "Erase" },
  label: { label: "Label", icon: "edit" },
  picture: { label: "Picture", icon: "picture" },
} satisfies Record<string, { label: string; icon?: IconName }>;

type ToolName = keyof typeof TOOLS;

function usePainting(map: MapView, terrain: Terrain): Mode {
  // There may be several, since a quick hand starts the next before the server has answered.
  const [strokes, setStrokes] = useState<readonly { key: object; terrain: Terrain; cells: Cell[] }[]>([]);
  const paint = (cells: Cell[]) => act("map.paint", { encounter: map.encounter, terrain, cells });
  const drag = (from: Point) => {
    const cells = new Map<string, Cell>();
    const others = (all: typeof strokes) => all.filter(({ key }) => key !== cells);
    const forget = () => setStrokes(others);
    let last = from;
    return {
      move(to: Point) {
        for (const cell of cellsAlong(map, last, to)) cells.set(`${cell}`, cell);
        last = to;
        setStrokes((all) => [...others(all), { key: cells, terrain, cells: [...cells.values()] }]);
      },
      end: () => (cells.size > 0 ? paint([...cells.values()]).then(forget) : forget()),
      cancel: forget,
    };
  };
  return {
    tool: { tap: (cell) => paint([cell]), drag, cancel() {} },
    under: strokes.map((stroke, place) => (
      <Area key={place} map={map} cells={stroke.cells} kind={`stroke terrain-${stroke.terrain}`} />
    )),
    card: (
      <Card
        title={
          terrain === "open"
            ? "Erase"
            : `Paint ${terrain === "rough" ? "rough ground" : terrain === "wall" ? "walls" : terrain}`
        }
        detail="Tap or drag. Each stroke is one undo. Two fingers, or the right button, pan."
      />
    ),
  };
}

function usePlacing(map: MapView): Mode {
  const { encounter } = map;
  const [held, setHeld] = useState<string>();
  const dragging = useTokenDrag(map);
  const who = characterById(held);
  const at = map.positions[held ?? ""];
  const combatants = view.value.prepared?.[encounter]?.characters ?? view.value.encounter?.order ?? [];
  const waiting = charactersById(combatants.filter((id) => !map.positions[id]));
  const tap = (cell: Cell) => {
    const [there] = charactersAt(map, cell);
    if (there) setHeld(there.id === held ? undefined : there.id);
    else if (who) {
      setHeld(undefined);
      act("map.place", { encounter, character: who.id, at: cell });
    }
  };
  return {
    tool: { tap, drag: dragging.start, cancel: () => setHeld(undefined) },
    lifted: dragging.lifted,
    over: at && <Ring map={map} at={at} kind="held" />,
    card: who ? (
      <Card lead={<Face who={who} />} title={who.name} detail="Tap where they stand.">
        <Menu
          label={`More for ${who.name}`}
          items={[
            { label: "Change side…", icon: "people", onSelect: () => changeSide(who) },
            at && {
              label: "Take off the map",
              icon: "close",
              onSelect: () =>
                act("map.lift", { encounter, character: who.id }, { done: () => setHeld(undefined) }),
            },
          ]}
        />
      </Card>
    ) : (
      <Card title="Place anyone" detail="Drag them, or tap them and then a cell.">
        {waiting.length > 0 && (
          <Menu
            kind="plain"
            icon="plus"
            label={`${waiting.length} not on the map`}
            items={waiting.map(({ id, name }) => ({ label: name, onSelect: () => setHeld(id) }))}
          >
            {waiting.length} not on the map
          </Menu>
        )}
      </Card>
    ),
  };
}

function writeLabel(map: MapView, cell: Cell): void {
  const { text = "", secret = false } = map.labels[`${cell}`] ?? {};
  openForm({
    title: text ? "Change the label" : "Write a label",
    submit: "Write",
    command: "map.label",
    start: { encounter: map.encounter, at: cell, text, secret },
    Fields: ({ args, change }) => (
      <>
        <TextField
          label="Label"
          hint={text && "Leave it empty to erase it."}
          value={args.text}
          onChange={(text) => change({ text })}
        />
        <Checkbox label="For the GM only" value={args.secret} onChange={(secret) => change({ secret })} />
      </>
    ),
    ready: (args) => args.text.trim() || text,
  });
}

const labelling = (map: MapView): Mode => ({
  // The dialog waits for the click that follows a tap, which would otherwise land on it.
  tool: { tap: (cell) => setTimeout(() => writeLabel(map, cell), 50), cancel() {} },
  card: <Card title="Labels" detail="Tap a cell to write on it, or a label to change it." />,
});

function removeMap(encounter: string): void {
  const text =
    "Its ground, labels and positions go, and the fight goes on by stated distances. Undo brings it back.";
  askFirst({ title: "Remove the map?", text, verb: "Remove" }, () => act("map.remove", { encounter }));
}

export function useEditing(map: MapView, onDone: () => void): Mode {
  const [name, setName] = useState<ToolName>("place");
  const others: Partial<Record<ToolName, Mode>> = {
    place: usePlacing(map),
    picture: useAligning(map),
    label: labelling(map),
  };
  const painting = usePainting(map, name as Terrain);
  const { encounter } = map;
  const controls = (
    <>
      <fieldset class="map-tools" aria-label="Tools">
        {Object.entries(TOOLS).map(([each, tool]) => (
          <Button key={each} kind="quiet" pressed={each === name} onClick={() => setName(each as ToolName)}>
            {"icon" in tool ? <Icon name={tool.icon} /> : <span class={`swatch swatch-${each}`} />}
            {tool.label}
          </Button>
        ))}
      </fieldset>
      <div class="dock-actions">
        <Button onClick={() => sizeMap(encounter, map)}>Size and grid</Button>
        <Button kind="quiet" icon="trash" label="Remove the map" onClick={() => removeMap(encounter)} />
        <span class="grow" />
        <Button kind="primary" icon="check" onClick={onDone}>
          Done
        </Button>
      </div>
    </>
  );
  return { ...(others[name] ?? painting), controls };
}
