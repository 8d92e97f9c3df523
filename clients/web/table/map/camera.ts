import { signal } from "@preact/signals";
import { type Box, between, CELL_PX, clamp, type Point } from "./geometry.ts";

const MOST_SCALE = 2;
const LEAST_SCALE = 0.3;
/** When framing, cells are never smaller than a fingertip can pick, nor larger than this. */
const FRAMED_CELL_PX = { least: 18, roomy: 32, most: 60 };
const EDGE_PX = 8;

export interface Pose extends Point {
  scale: number;
  /** The page moved it, and not a finger, so it glides there. */
  glides?: boolean;
}

/** Which part of the map is in the viewport. A point of the map is drawn at `point * scale + (x, y)`. */
export class Camera {
  readonly pose = signal<Pose>({ x: 0, y: 0, scale: 1 });
  viewport = { width: 0, height: 0 };
  extent = { width: 1, height: 1 };
  /** The user has panned or zoomed since it was last framed, so the page leaves it where it is. */
  isSteered = false;

  toMap({ x, y }: Point): Point {
    const pose = this.pose.peek();
    return { x: (x - pose.x) / pose.scale, y: (y - pose.y) / pose.scale };
  }

  /** Zooms by `factor`, and brings what was under `from` to `to`. Both are points of the viewport. */
  steer(from: Point, to: Point, factor = 1): void {
    const scale = clamp(
      this.pose.peek().scale * factor,
      Math.min(LEAST_SCALE, this.#fit(this.extent)),
      MOST_SCALE,
    );
    this.isSteered = true;
    this.#put(this.toMap(from), to, scale);
  }

  zoom(factor: number): void {
    this.steer(this.#middle, this.#middle, factor);
  }

  /** Shows all of the box if that leaves cells large enough, and otherwise the part of it around `focus`. */
  frame(box: Box, focus?: Point, glides = true): void {
    const scale = clamp(this.#fit(box), FRAMED_CELL_PX.least / CELL_PX, FRAMED_CELL_PX.most / CELL_PX);
    const along = (axis: "x" | "y", side: "width" | "height") => {
      const half = this.viewport[side] / scale / 2;
      const middle = box[axis] + box[side] / 2;
      const slack = Math.max(0, box[side] / 2 - half);
      const wanted = clamp(focus?.[axis] ?? middle, middle - slack, middle + slack);
      // Shows as little as it can of what lies beyond the map.
      const spare = Math.max(0, this.extent[side] / 2 - half + EDGE_PX / scale);
      return clamp(wanted, this.extent[side] / 2 - spare, this.extent[side] / 2 + spare);
    };
    this.isSteered = false;
    this.#put({ x: along("x", "width"), y: along("y", "height") }, this.#middle, scale, glides);
  }

  /** Keeps the map where it is on the screen, after the viewport's top edge has moved down by this much. */
  holdStill(downPx: number): void {
    const { x, y, scale } = this.pose.peek();
    if (downPx !== 0) this.pose.value = { x, y: y - downPx, scale };
  }

  /** Whether all of the box can be shown with cells that are easy to hit. */
  hasRoomFor(box: Box): boolean {
    return this.#fit(box) * CELL_PX >= FRAMED_CELL_PX.roomy;
  }

  shows(point: Point): boolean {
    const [near, far] = [
      this.toMap({ x: 0, y: 0 }),
      this.toMap({ x: this.viewport.width, y: this.viewport.height }),
    ];
    const room = CELL_PX / 2;
    return (
      point.x - room >= near.x &&
      point.y - room >= near.y &&
      point.x + room <= far.x &&
      point.y + room <= far.y
    );
  }

  /** Pans no further than it must to show the cell at this point. */
  reveal(point: Point): void {
    const { x, y, scale } = this.pose.peek();
    const room = CELL_PX * scale * 0.75;
    const at = { x: point.x * scale + x, y: point.y * scale + y };
    const { width, height } = this.viewport;
    const to = { x: clamp(at.x, room, width - room), y: clamp(at.y, room, height - room) };
    if (between(at, to) > 0) this.#put(point, to, scale, true);
  }

  get #middle(): Point {
    return { x: this.viewport.width / 2, y: this.viewport.height / 2 };
  }

  #fit({ width, height }: Pick<Box, "width" | "height">): number {
    return Math.min(
      (this.viewport.width - 2 * EDGE_PX) / width,
      (this.viewport.height - 2 * EDGE_PX) / height,
    );
  }

  /** The middle of the viewport stays over the map, so that the map cannot be lost. */
  #put(point: Point, at: Point, scale: number, glides = false): void {
    const middle = this.#middle;
    const x = clamp(at.x - point.x * scale, middle.x - this.extent.width * scale, middle.x);
    const y = clamp(at.y - point.y * scale, middle.y - this.extent.height * scale, middle.y);
    this.pose.value = { x: Math.round(x), y: Math.round(y), scale, glides };
  }
}
