import type { ServerFrame } from "./protocol.ts";
import { dial, type Packed, type Socket, type SocketHandlers } from "./socket.ts";

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 5_000;
const QUIET_MS = 15_000;
const ANSWER_MS = 10_000;
const ANSWER_AFTER_WAKING_MS = 3_000;

/** Doubles with each failure. The jitter keeps a whole table from coming back at one instant. */
export function backoffMs(failures: number): number {
  return Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}

export interface LineHandlers extends SocketHandlers {
  /** Send something that the server will answer: browsers cannot ping. */
  probe(): void;
}

/** A connection that comes back by itself, and notices when it has gone dead without a word. */
export class Line {
  readonly #url: string;
  readonly #handlers: LineHandlers;
  #socket: Socket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;
  #closed = false;

  constructor(url: string, handlers: LineHandlers) {
    this.#url = url;
    this.#handlers = handlers;
    globalThis.addEventListener?.("online", this.wake);
    globalThis.document?.addEventListener("visibilitychange", this.wake);
    this.#dial();
  }

  send(frame: Packed): void {
    this.#socket?.send(frame);
  }

  /** The connection has proved good, so the next loss is retried at once. */
  settled(): void {
    this.#failures = 0;
  }

  drop = (): void => {
    if (this.#closed) return;
    this.#hangUp();
    this.#after(backoffMs(this.#failures++), () => this.#dial());
    this.#handlers.lost();
  };

  wake = (): void => {
    if (this.#closed || globalThis.document?.hidden) return;
    if (this.#socket) this.#probe(ANSWER_AFTER_WAKING_MS);
    else this.#dial();
  };

  close(): void {
    this.#closed = true;
    this.#hangUp();
    globalThis.removeEventListener?.("online", this.wake);
    globalThis.document?.removeEventListener("visibilitychange", this.wake);
  }

  #dial(): void {
    this.#after(ANSWER_MS, this.drop);
    this.#socket = dial(this.#url, {
      opened: () => this.#handlers.opened(),
      received: (frame: ServerFrame) => {
        this.#after(QUIET_MS, () => this.#probe(ANSWER_MS));
        this.#handlers.received(frame);
      },
      lost: this.drop,
    });
  }

  #probe(patienceMs: number): void {
    this.#after(patienceMs, this.drop);
    this.#handlers.probe();
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = undefined;
  }

  #after(ms: number, then: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }
}
