// The fight on one screen: whose turn it is, the map, what just happened, and what I can do.
import "../map/map.css";
import "./fight.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { requestedView } from "../history/view-override.ts";
import {
  Button,
  canAct,
  Dialog,
  Empty,
  isGm,
  type MapView,
  Menu,
  Notice,
  openDialog,
  view,
} from "../kit/index.ts";
import { Camera } from "../map/camera.ts";
import { boxAround, type Cell, centreOf, extentOf } from "../map/geometry.ts";
import { Ground, Labels } from "../map/ground.tsx";
import { Pings, ping } from "../map/marks.tsx";
import { openMap, preparedMap, shownMap } from "../map/shown.ts";
import { Tokens } from "../map/tokens.tsx";
import { KEYS, Viewport, ZOOM_STEP } from "../map/viewport.tsx";
import { nameOf } from "../play/characters/lookup.ts";
import { useEditing } from "./editing.tsx";
import { describeCell, type Mode } from "./mode.tsx";
import { NewsCard, useNews } from "./news.tsx";
import { hasTapped, playedNow, usePlaying } from "./playing.tsx";
import { pinging, usePlacement, useRuler } from "./pointing.tsx";
import { FightScrubber, replayFight } from "./replay.tsx";
import { useIsEcho } from "./second-tap.ts";
import { Trail } from "./trail.tsx";
import { TurnStrip } from "./turn-strip.tsx";

const FRAME_MARGIN_CELLS = 1.5;

export function FightScreen() {
  const map = shownMap.value;
  return (
    <>
      {map ? (
        <Fight key={map.encounter} map={map} />
      ) : (
        <Empty icon="map">
          <p>There is no map at this point.</p>
        </Empty>
      )}
      {requestedView.value.at !== undefined && <FightScrubber />}
    </>
  );
}

function showKeys(): void {
  openDialog((close) => (
    <Dialog title="Keys on the map" onClose={close}>
      <dl class="breakdown">
        {KEYS.map(([key, does]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  ));
}

/** The GM alone is told when someone walks through a hidden character's cell. */
function Met({ met }: Pick<MapView, "met">) {
  if (!met) return null;
  return (
    <Notice tone="secret" icon="hidden">
      <p role="status">
        {nameOf(met.character)} walked into {met.hidden.map(nameOf).join(" and ")}, who is hidden.
      </p>
    </Notice>
  );
}

function Fight({ map }: { map: MapView }) {
  const { encounter, prepared } = view.value;
  const isPrepared = preparedMap.value !== undefined;
  const camera = useMemo(() => new Camera(), []);
  const news = useNews();
  const isEcho = useIsEcho();
  const [wanted, setWanted] = useState<"ruler" | "ping" | "edit">();
  const finish = () => setWanted(undefined);
  const mayEdit = isGm.value && canAct.value;

  const playing = usePlaying(map, isEcho);
  const placement = usePlacement(map, isEcho);
  const editing = useEditing(map, isPrepared ? () => openMap() : finish);
  const ruler = useRuler(map, finish);
  const looking: Mode = { tool: { tap() {}, cancel() {} }, controls: null };
  const usual = isPrepared ? (mayEdit ? editing : looking) : (placement ?? playing);
  const chosen = {
    ruler: canAct.value && ruler,
    ping: canAct.value && pinging(finish),
    edit: mayEdit && editing,
  };
  const mode = (wanted && chosen[wanted]) || usual;
  const toggle = (name: typeof wanted) => () => setWanted(wanted === name ? undefined : name);

  const { me, acts } = playedNow();
  const first = map.positions[me?.id ?? encounter?.acting ?? ""];
  const everyone = Object.values(map.positions) as Cell[];
  const frame = (glides = true) => {
    const whole = everyone.length === 0 || mode === editing || camera.hasRoomFor(extentOf(map));
    const box = whole ? extentOf(map) : boxAround(map, everyone, FRAME_MARGIN_CELLS);
    camera.frame(box, first && centreOf(map, first), glides);
  };
  useEffect(() => void (camera.viewport.width > 0 && frame()), [map.grid, map.columns, map.rows]);
  // The GM draws on the whole map, and plays on the part that has people in it.
  useEffect(() => void (camera.viewport.width > 0 && !camera.isSteered && frame()), [mode === editing]);
  // A turn starts with its character in sight, and with everyone else unless the user has chosen a view.
  const actingAt = isPrepared ? undefined : map.positions[encounter?.acting ?? ""];
  useEffect(() => {
    if (!actingAt || camera.viewport.width === 0 || mode === editing) return;
    if (
      !camera.isSteered &&
      (acts || !canAct.value) &&
      !everyone.every((cell) => camera.shows(centreOf(map, cell)))
    )
      frame();
    if (acts || !camera.isSteered) camera.reveal(centreOf(map, actingAt));
  }, [encounter?.acting, encounter?.round]);
  // An ambush that is revealed in mid-turn comes into sight too. The GM may be placing them, one tap after another.
  useEffect(() => {
    if (mayEdit || camera.isSteered || camera.viewport.width === 0) return;
    if (!everyone.every((cell) => camera.shows(centreOf(map, cell)))) frame();
  }, [everyone.length]);

  const trail = !isPrepared && !mode.card && news;
  return (
    <>
      <div class="turn-strip">
        {isPrepared || !encounter ? (
          <div class="grow">
            <h2>{prepared?.[map.encounter]?.name}</h2>
            <p class="hint">Prepared: the players do not see it</p>
          </div>
        ) : (
          <TurnStrip encounter={encounter} />
        )}
        <div class="strip-tools">
          <Button
            kind="quiet"
            icon="ruler"
            label="Ruler"
            pressed={mode === ruler}
            disabled={!canAct.value}
            onClick={toggle("ruler")}
          />
          {!isPrepared && isGm.value && (
            <Button
              kind="quiet"
              icon="edit"
              label="Edit the map"
              pressed={mode === editing}
              disabled={!mayEdit}
              onClick={toggle("edit")}
            />
          )}
          {!isPrepared && !isGm.value && (
            <Button
              kind="quiet"
              icon="ping"
              label="Ping"
              pressed={wanted === "ping"}
              disabled={!canAct.value}
              onClick={toggle("ping")}
            />
          )}
          <Menu
            label="Options for the map"
            items={() => [
              { label: "Show everyone", icon: "frame", onSelect: frame },
              { label: "Zoom in", icon: "plus", onSelect: () => camera.zoom(ZOOM_STEP) },
              { label: "Zoom out", icon: "minus", onSelect: () => camera.zoom(1 / ZOOM_STEP) },
              !isPrepared && mayEdit && { label: "Ping", icon: "ping", onSelect: toggle("ping") },
              !isPrepared && { label: "Replay the fight", icon: "play", onSelect: replayFight },
              { label: "Keys", icon: "book", onSelect: showKeys },
            ]}
          />
        </div>
      </div>
      <div class="stage">
        <Viewport
          map={map}
          camera={camera}
          tool={mode.tool}
          stops={first ? [first, ...everyone.filter((cell) => cell !== first)] : everyone}
          describe={(cell) => describeCell(map, cell)}
          onPing={(cell) => !isPrepared && canAct.value && ping(cell)}
          onFrame={frame}
          focus={actingAt && mode !== editing ? centreOf(map, actingAt) : undefined}
          awaitsTap={Boolean(mode.card)}
        >
          <Ground map={map} pictureBox={mode.pictureBox} />
          {mode.under}
          {trail && <Trail map={map} news={trail} />}
          <Labels map={map} />
          <Tokens map={map} lifted={mode.lifted} />
          {trail && <Trail key={trail.seq} map={map} news={trail} over />}
          {mode.over}
          {!isPrepared && <Pings map={map} camera={camera} />}
        </Viewport>
        <Met met={map.met} />
        {acts && mode === playing && !hasTapped.value && (
          <p class="first-tap">Tap a cell to move, or an enemy to attack. Tap again to do it.</p>
        )}
      </div>
      {mode.card || <NewsCard news={isPrepared ? undefined : news} hint="Tap anyone to see how they are." />}
      {requestedView.value.at === undefined && (
        <div class="dock">{mode.controls ?? usual.controls ?? (!isPrepared && playing.controls)}</div>
      )}
    </>
  );
}
