// Choosing the cell around which several characters are put.
import "../../map/map.css";
import { useMemo, useState } from "preact/hooks";
import { CommandDialog, type MapView } from "../../kit/index.ts";
import { Camera } from "../../map/camera.ts";
import { type Cell, extentOf } from "../../map/geometry.ts";
import { Ground, Labels } from "../../map/ground.tsx";
import { Ring } from "../../map/marks.tsx";
import { Tokens } from "../../map/tokens.tsx";
import { Viewport } from "../../map/viewport.tsx";

export function Gathering({
  map,
  characters,
  onClose,
}: {
  map: MapView;
  characters: string[];
  onClose(): void;
}) {
  const camera = useMemo(() => new Camera(), []);
  const [to, setTo] = useState<Cell>();
  return (
    <CommandDialog
      wide
      title={`Move ${characters.length}`}
      submit="Move there"
      command="group.move"
      args={{ encounter: map.encounter, characters, to: to ?? [0, 0] }}
      disabled={!to}
      onClose={onClose}
    >
      <p class="muted">Tap a cell. They gather around it, at no cost to them.</p>
      <div class="gathering panel-map">
        <Viewport
          map={map}
          camera={camera}
          tool={{ tap: (cell) => setTo(cell), cancel: () => setTo(undefined) }}
          stops={Object.values(map.positions) as Cell[]}
          describe={([column, row]) => `Column ${column}, row ${row}`}
          onPing={setTo}
          onFrame={(glides) => camera.frame(extentOf(map), undefined, glides)}
        >
          <Ground map={map} />
          <Labels map={map} />
          <Tokens map={map} />
          {to && <Ring map={map} at={to} kind="held" />}
        </Viewport>
      </div>
    </CommandDialog>
  );
}
