// Tells taps, holds, drags, pans and pinches apart.
import type { Camera } from "./camera.ts";
import { between, type Point } from "./geometry.ts";

const TAP_SLOP_PX = 8;
const HOLD_MS = 600;
const WHEEL_PX_TO_DOUBLE = 400;
const PINCH_PX_TO_DOUBLE = 80;
const WHEEL_LINE_PX = 30;

export interface Drag {
  move(to: Point): void;
  end(): void;
  cancel(): void;
}

/** Its points are points of the map. */
export interface Gestures {
  tap(at: Point, event: PointerEvent): void;
  hold(at: Point): void;
  /** Takes a drag of one pointer for itself. Any other drag pans. */
  drag(from: Point, event: PointerEvent): Drag | undefined;
}

const middleOf = ([a, b = a]: [Point, Point?]): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const spreadOf = ([a, b = a]: [Point, Point?]): number => between(a, b) || 1;

/** Returns the function that stops listening. */
export function listenForGestures(element: HTMLElement, camera: Camera, gestures: Gestures): () => void {
  // These are kept as points of the screen, since a notice may move the element while a finger is down.
  const pointers = new Map<number, Point>();
  /** The one pointer that is down, while it may still be a tap. */
  let pressed: { at: Point; button: number } | undefined;
  let drag: Drag | undefined;
  let holdTimer: ReturnType<typeof setTimeout> | undefined;

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
  const inViewport = ({ x, y }: Point): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: x - left, y: y - top };
  };
  const onMap = (at: Point): Point => camera.toMap(inViewport(at));
  const fingers = () => [...pointers.values()].map(inViewport) as [Point, Point?];
  const forget = () => {
    clearTimeout(holdTimer);
    pressed = drag = undefined;
  };

  const down = (event: PointerEvent) => {
    const at = pointOf(event);
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    drag?.cancel(); // A second finger means a pinch, whatever the first had begun.
    forget();
    if (pointers.size > 1) return;
    pressed = { at, button: event.button };
    holdTimer = setTimeout(() => {
      forget();
      gestures.hold(onMap(at));
    }, HOLD_MS);
  };

  const move = (event: PointerEvent) => {
    if (!pointers.has(event.pointerId)) return;
    const at = pointOf(event);
    if (pressed) {
      if (between(pressed.at, at) < TAP_SLOP_PX) return;
      const taken = pressed.button === 0 ? gestures.drag(onMap(pressed.at), event) : undefined;
      forget();
      drag = taken;
    }
    const before = fingers();
    pointers.set(event.pointerId, at);
    if (drag) drag.move(onMap(at));
    else camera.steer(middleOf(before), middleOf(fingers()), spreadOf(fingers()) / spreadOf(before));
  };

  const up = (event: PointerEvent) => {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") drag?.cancel();
    else if (pressed?.button === 0) gestures.tap(onMap(pressed.at), event);
    else drag?.end();
    forget();
  };

  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    // A pinch on a trackpad comes as a wheel with Ctrl held, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE_PX : 1);
    const at = inViewport(pointOf(event));
    camera.steer(at, at, 2 ** (-pixels / (event.ctrlKey ? PINCH_PX_TO_DOUBLE : WHEEL_PX_TO_DOUBLE)));
  };

  const listening = new AbortController();
  const { signal } = listening;
  element.addEventListener("pointerdown", down, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", up, { signal });
  element.addEventListener("pointercancel", up, { signal });
  element.addEventListener("wheel", wheel, { signal, passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  return () => {
    forget();
    listening.abort();
  };
}
