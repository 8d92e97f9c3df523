import { healthUrl, isListening } from "./health.ts";
import type { ServerFrame } from "./protocol.ts";
import { openSocket, type Packed, type Socket, type SocketHandlers } from "./socket.ts";

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 5_000;
const IDLE_MS = 15_000;
const TIMEOUT_MS = 10_000;
const TIMEOUT_AFTER_WAKING_MS = 3_000;

/** Doubles with each failure. The jitter stops a table's clients from all reconnecting at once. */
export function backoffMs(failures: number): number {
  return Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}

export interface ReconnectingSocketHandlers extends SocketHandlers {
  /** Send a request that the server will answer, as a heartbeat: browsers cannot send pings. */
  probe(): void;
}

/** A websocket that reconnects with backoff, and probes an idle connection to detect that it has died. */
export class ReconnectingSocket {
  readonly #url: string;
  readonly #handlers: ReconnectingSocketHandlers;
  #socket: Socket | undefined;
  #poll: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;
  #closed = false;

  constructor(url: string, handlers: ReconnectingSocketHandlers) {
    this.#url = url;
    this.#handlers = handlers;
    globalThis.addEventListener?.("online", this.wake);
    globalThis.document?.addEventListener("visibilitychange", this.wake);
    this.#connect();
  }

  send(frame: Packed): void {
    this.#socket?.send(frame);
  }

  /** Call once the handshake has succeeded, so that the next loss is retried quickly. */
  resetBackoff(): void {
    this.#failures = 0;
  }

  drop = (): void => {
    if (this.#closed) return;
    this.#closeSocket();
    this.#schedule(backoffMs(this.#failures++), () => this.#reconnect());
    this.#handlers.lost();
  };

  wake = (): void => {
    if (this.#closed || globalThis.document?.hidden) return;
    if (this.#socket) this.#probe(TIMEOUT_AFTER_WAKING_MS);
    else this.#reconnect();
  };

  close(): void {
    this.#closed = true;
    this.#closeSocket();
    globalThis.removeEventListener?.("online", this.wake);
    globalThis.document?.removeEventListener("visibilitychange", this.wake);
  }

  async #reconnect(): Promise<void> {
    const url = healthUrl(this.#url);
    if (!url) return this.#connect();
    this.#poll?.abort();
    this.#poll = new AbortController();
    const { signal } = this.#poll;
    this.#schedule(TIMEOUT_MS, this.drop);
    const listening = await isListening(url, signal);
    if (signal.aborted) return;
    if (listening) this.#connect();
    else this.drop();
  }

  #connect(): void {
    this.#schedule(TIMEOUT_MS, this.drop);
    this.#socket = openSocket(this.#url, {
      opened: () => this.#handlers.opened(),
      received: (frame: ServerFrame) => {
        this.#schedule(IDLE_MS, () => this.#probe(TIMEOUT_MS));
        this.#handlers.received(frame);
      },
      lost: this.drop,
    });
  }

  #probe(timeoutMs: number): void {
    this.#schedule(timeoutMs, this.drop);
    this.#handlers.probe();
  }

  #closeSocket(): void {
    clearTimeout(this.#timer);
    this.#poll?.abort();
    this.#socket?.close();
    this.#socket = undefined;
  }

  #schedule(ms: number, then: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }
}
