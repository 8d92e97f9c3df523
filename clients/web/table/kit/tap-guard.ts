// A control ignores the pointer for a moment when a tap on it was probably meant for what was there before:
// it has just sent a command, or has just appeared, moved or changed its meaning. Other controls stay live,
// so a stepper can be tapped as fast as one likes.
import { effect } from "@preact/signals";
import { head } from "../session/session.ts";

/** Two taps closer together than this are one double tap. */
const DOUBLE_TAP_MS = 500;
/** How long a person needs to notice a change and stop their hand. */
const REACTION_MS = 300;
/** How far apart the two taps of a double tap may land. */
const SLOP_PX = 14;

const CONTROLS = "button, a[href], summary, label:has(input)";
/** Controls that send a command with no further question. */
const SENDERS = "[data-sends]";

/** A place on the screen, and what it held when it was tapped. */
interface Spot {
  x: number;
  y: number;
  control?: HTMLElement;
  meaning?: string;
}

interface Tap {
  control: HTMLElement;
  at: number;
  /** Empty if the keyboard pressed it. */
  spots: Spot[];
  watchedUntil: number;
}

const held = new Map<HTMLElement, ReturnType<typeof setTimeout>>();
let lastTap: Tap | undefined;
/** The tap whose handlers are running. */
let currentTap: Tap | undefined;
let pressedHeld = false;

const meaningOf = (control?: HTMLElement) =>
  control && [control.dataset.sends, control.getAttribute("aria-label"), control.textContent].join();

const controlOf = (target: EventTarget | null) =>
  (target instanceof Element && target.closest<HTMLElement>(CONTROLS)) || undefined;

const controlAt = (x: number, y: number) => controlOf(document.elementFromPoint(x, y));

/** `data-held` turns off `pointer-events`, which also tells a program that drives the page to wait. */
function hold(control: HTMLElement, since = -Infinity): void {
  const release = () => {
    held.delete(control);
    control.toggleAttribute("data-held", false);
  };
  clearTimeout(held.get(control));
  held.set(control, setTimeout(release, Math.max(REACTION_MS, since + DOUBLE_TAP_MS - performance.now())));
  control.toggleAttribute("data-held", true);
}

/** Hit testing passes through held controls, except inside `look`. */
function seeingHeld<T>(look: () => T): T {
  for (const control of held.keys()) control.toggleAttribute("data-held", false);
  const seen = look();
  for (const control of held.keys()) control.toggleAttribute("data-held", true);
  return seen;
}

function spotsAround({ clientX, clientY }: MouseEvent): Spot[] {
  const offsets = [0, -SLOP_PX, SLOP_PX];
  const places = offsets.flatMap((dx) => offsets.map((dy) => ({ x: clientX + dx, y: clientY + dy })));
  return places.map(({ x, y }) => {
    const control = controlAt(x, y);
    return { x, y, control, meaning: meaningOf(control) };
  });
}

/** Holds whatever has come under the last tap since it was last looked at. */
function holdNewcomers(tap: Tap): void {
  const tapped = tap.spots[0]?.meaning;
  for (const spot of tap.spots) {
    const control = controlAt(spot.x, spot.y);
    if (!control) continue;
    const meaning = meaningOf(control);
    const unchanged = control === spot.control && meaning === spot.meaning;
    if (!unchanged && !(control === tap.control && meaning === tapped)) hold(control, tap.at);
    Object.assign(spot, { control, meaning });
  }
}

const isWatched = (tap?: Tap): tap is Tap => tap !== undefined && performance.now() < tap.watchedUntil;

function watch(tap: Tap): void {
  if (tap !== lastTap || !isWatched(tap)) return;
  holdNewcomers(tap);
  requestAnimationFrame(() => watch(tap));
}

/** Holds the control whose tap is sending this command, and watches its place until just after the answer. */
export function guardUntil(answered: Promise<unknown>): void {
  const tap = currentTap;
  if (!tap) return;
  hold(tap.control, tap.at);
  const settle = () => {
    hold(tap.control, tap.at);
    tap.watchedUntil = Math.max(tap.watchedUntil, performance.now() + REACTION_MS);
    watch(tap);
  };
  answered.then(settle, settle);
}

function repeatsLastTap({ clientX, clientY }: MouseEvent): boolean {
  const first = lastTap && performance.now() < lastTap.at + DOUBLE_TAP_MS && lastTap.spots[0];
  return !!first && Math.hypot(first.x - clientX, first.y - clientY) <= SLOP_PX;
}

// Judged by where the finger came down, since a phone moves a click to the nearest live control.
function onPointerDown(event: PointerEvent): void {
  const { clientX, clientY } = event;
  // The map is no control, but it may lie under one that the first tap took away.
  if (repeatsLastTap(event) && !controlOf(event.target)) event.stopPropagation();
  if (isWatched(lastTap)) holdNewcomers(lastTap);
  const control = held.size > 0 ? seeingHeld(() => controlAt(clientX, clientY)) : undefined;
  pressedHeld = control !== undefined && held.has(control);
}

function isUnmeant(event: MouseEvent, control?: HTMLElement): boolean {
  if (event.detail === 0) {
    return control === lastTap?.control && control === document.activeElement && held.has(control);
  }
  // The second tap on a menu's button lands on the menu's backdrop.
  const first = isWatched(lastTap) && event.target instanceof HTMLDialogElement && lastTap.spots[0];
  const again = first && Math.hypot(first.x - event.clientX, first.y - event.clientY) <= 2 * SLOP_PX;
  return pressedHeld || Boolean(again);
}

function onClick(event: MouseEvent): void {
  const control = controlOf(event.target);
  // A label passes its click on to its input, and that is the same tap.
  const passedOn = event.target instanceof HTMLInputElement && control === currentTap?.control;
  if (!event.isTrusted || passedOn) return;
  if (isUnmeant(event, control)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control) {
    const at = performance.now();
    const spots = event.detail === 0 ? [] : seeingHeld(() => spotsAround(event));
    const tap = { control, at, spots, watchedUntil: at + DOUBLE_TAP_MS };
    lastTap = currentTap = tap;
    setTimeout(() => {
      if (currentTap === tap) currentTap = undefined;
    });
    requestAnimationFrame(() => watch(tap));
  }
}

function placesOfSenders() {
  const senders = [...document.querySelectorAll<HTMLElement>(SENDERS)];
  return new Map(
    senders.map((each) => [each, { box: each.getBoundingClientRect(), meaning: meaningOf(each) }]),
  );
}

/** Anyone's commit may move a control, or change what it does, just as a finger comes down on it. */
function holdSendersThatCommitsChange(): void {
  let waiting = false;
  effect(() => {
    if (!head.value || waiting) return;
    waiting = true;
    const before = placesOfSenders();
    requestAnimationFrame(() => {
      waiting = false;
      for (const [control, { box, meaning }] of placesOfSenders()) {
        const was = before.get(control);
        const same =
          was && was.meaning === meaning && Math.hypot(was.box.x - box.x, was.box.y - box.y) <= SLOP_PX;
        if (!same && box.width > 0 && !held.has(control)) hold(control);
      }
    });
  });
}

export function guardTaps(): void {
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("click", onClick, true);
  holdSendersThatCommitsChange();
}
