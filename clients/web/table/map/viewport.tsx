import { effect } from "@preact/signals";
import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Camera } from "./camera.ts";
import {
  type Cell,
  cellAt,
  centreOf,
  clamp,
  extentOf,
  type Grid,
  outlineOf,
  type Point,
  sameCell,
} from "./geometry.ts";
import { type Drag, listenForGestures } from "./gestures.ts";

export const ZOOM_STEP = 1.3;
const ARROWS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const KEYS = [
  ["Arrows", "Move the cursor"],
  ["Enter", "Tap the cell"],
  ["Shift and arrows", "Drag"],
  ["N, Shift+N", "Go to the next character, or the last"],
  ["Escape", "Cancel"],
  ["+, −, 0", "Zoom in, zoom out, show everyone"],
  ["P", "Ping the cell"],
] as const;

/** What taps and drags do for now. The keyboard makes both too. */
export interface Tool {
  tap(cell: Cell, timeMs: number): void;
  /** With `precise`, it is made with a mouse or keys, and is less likely to be meant as a pan. */
  drag?(from: Point, precise: boolean): Drag | undefined;
  cancel(): void;
}

interface Props {
  map: Grid;
  camera: Camera;
  tool: Tool;
  /** Where the keyboard's cursor starts, and the cells that N goes through. */
  stops: readonly Cell[];
  describe(cell: Cell): string;
  onPing(cell: Cell): void;
  /** Shows everyone. */
  onFrame(glides: boolean): void;
  /** What a notice or the dock must not leave out of sight. */
  focus?: Point;
  /** An action is half made, so the map must not move even for `focus`. */
  awaitsTap?: boolean;
  children: ComponentChildren;
}

/** A window on the map, which pans and zooms. Its children are placed in the map's own pixels. */
export function Viewport(props: Props) {
  const { map, camera, children } = props;
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const { width, height } = extentOf(map);
  camera.extent = { width, height };
  const keys = useCursor(props);
  const help = useId();
  useFitting(element, props);

  useLayoutEffect(() => {
    const viewport = element.current as HTMLElement;
    const panned = viewport.firstElementChild as HTMLElement;
    const zoomed = panned.firstElementChild as HTMLElement;
    const onCell = (at: Point, use: (cell: Cell) => void) => {
      const cell = cellAt(latest.current.map, at);
      if (cell) use(cell);
      else latest.current.tool.cancel();
    };
    const stops = [
      // Nothing is rendered or painted again for a pan: one layer slides.
      effect(() => {
        const { x, y, scale, glides } = camera.pose.value;
        viewport.classList.toggle("glides", glides === true);
        viewport.classList.toggle("far", scale < 0.2);
        panned.style.translate = `${x}px ${y}px`;
        zoomed.style.scale = `${scale}`;
        // Words are sized by this. It goes in steps, since each change styles every token again.
        zoomed.style.setProperty("--zoom", `${2 ** (Math.round(3 * Math.log2(scale)) / 3)}`);
      }),
      listenForGestures(viewport, camera, {
        tap: (at, event) => onCell(at, (cell) => latest.current.tool.tap(cell, event.timeStamp)),
        hold: (at) => onCell(at, latest.current.onPing),
        drag: (from, event) => latest.current.tool.drag?.(from, event.pointerType === "mouse"),
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [camera]);

  return (
    <div
      ref={element}
      class="viewport"
      role="application"
      aria-label="Battle map"
      aria-describedby={help}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys for its cursor
      tabIndex={0}
      {...keys.handlers}
    >
      <div class="panned">
        <div class="zoomed" style={{ width: `${width}px`, height: `${height}px` }}>
          {children}
          {keys.cursor && (
            <svg class="layer" aria-hidden="true">
              <path class="cursor" d={outlineOf(map, [keys.cursor])} />
            </svg>
          )}
        </div>
      </div>
      <p class="unseen" aria-live="polite">
        {keys.cursor && props.describe(keys.cursor)}
      </p>
      <p id={help} hidden>
        {KEYS.map(([key, does]) => `${key}: ${does}.`).join(" ")}
      </p>
    </div>
  );
}

/**
 * Frames the map when it comes into sight and when the window changes. As notices and the dock come and go, it
 * stays where it is on the screen, so that a second tap lands on the cell of the first.
 */
function useFitting(element: RefObject<HTMLElement | null>, props: Props): void {
  const { camera, focus, awaitsTap } = props;
  const latest = useRef(props);
  latest.current = props;
  const [mayBeCovered, setMayBeCovered] = useState(false);

  useLayoutEffect(() => {
    const viewport = element.current as HTMLElement;
    const panel = viewport.closest(".panel");
    let last: { layout: string; top: number } | undefined;
    const resizing = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = viewport;
      const before = last;
      const top = Math.round(viewport.getBoundingClientRect().top + (panel?.scrollTop ?? 0));
      last = { layout: `${width} in ${innerWidth} by ${innerHeight}`, top };
      if (width === 0) return; // Another panel is in front.
      const { focus, onFrame } = latest.current;
      // The user may have chosen to look elsewhere.
      const followsFocus = focus && (!camera.isSteered || camera.shows(focus));
      camera.viewport = { width, height };
      if (before?.layout === last.layout) {
        camera.holdStill(top - before.top);
        if (followsFocus) setMayBeCovered(true);
      } else if (!camera.isSteered) onFrame(false);
    });
    resizing.observe(viewport);
    // At its least height, a notice moves the viewport and resizes only the panel.
    if (panel) resizing.observe(panel);
    return () => resizing.disconnect();
  }, [camera]);

  useEffect(() => {
    if (!mayBeCovered || awaitsTap) return;
    setMayBeCovered(false);
    if (focus && !camera.shows(focus)) camera.reveal(focus);
  }, [mayBeCovered, awaitsTap]);
}

/** The keyboard's stand-in for a finger. It shows once a key is pressed. */
function useCursor({ map, camera, tool, stops, onPing, onFrame }: Props) {
  const [cursor, setCursor] = useState<Cell>();
  const drag = useRef<Drag | undefined>(undefined);
  const within = ([column = 0, row = 0]: Cell): Cell => [
    clamp(column, 0, map.columns - 1),
    clamp(row, 0, map.rows - 1),
  ];
  const here = within(cursor ?? stops[0] ?? [map.columns >> 1, map.rows >> 1]);
  const goTo = (cell: Cell) => {
    setCursor(cell);
    camera.reveal(centreOf(map, cell));
    drag.current?.move(centreOf(map, cell));
  };
  const finishDrag = (how: "end" | "cancel") => {
    drag.current?.[how]();
    drag.current = undefined;
  };
  const step = ([right = 0, down = 0]: Cell, dragging: boolean) => {
    if (dragging) drag.current ??= tool.drag?.(centreOf(map, here), true);
    const [column = 0, row = 0] = here;
    goTo(within([column + right, row + down]));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const tap = () => {
      goTo(here);
      if (!event.repeat) tool.tap(here, event.timeStamp);
    };
    const next = () => {
      const place = stops.findIndex((stop) => sameCell(stop, here));
      goTo(stops.at(event.shiftKey ? Math.max(place, 0) - 1 : (place + 1) % stops.length) ?? here);
    };
    const actions: Record<string, () => void> = {
      enter: tap,
      " ": tap,
      n: next,
      p: () => event.repeat || onPing(here),
      escape: () => (drag.current ? finishDrag("cancel") : tool.cancel()),
      "+": () => camera.zoom(ZOOM_STEP),
      "=": () => camera.zoom(ZOOM_STEP),
      "-": () => camera.zoom(1 / ZOOM_STEP),
      "0": () => onFrame(true),
    };
    const action = arrow ? () => step(arrow, event.shiftKey) : actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  };
  const putAway = () => {
    finishDrag("cancel");
    setCursor(undefined);
  };
  const onKeyUp = ({ key }: KeyboardEvent) => key === "Shift" && finishDrag("end");
  return {
    cursor: cursor && here,
    handlers: { onKeyDown, onKeyUp, onBlur: putAway, onPointerDown: putAway },
  };
}
