import { decode, encode } from "@msgpack/msgpack";
import { RollbookError } from "./errors.ts";
import type { ServerFrame } from "./protocol.ts";

const SUBPROTOCOL = "rollbook.v1.msgpack";
const FRAME_BYTES = 1024 * 1024;
const LONE_SURROGATE = /\p{Surrogate}/gu;

export type Packed = Uint8Array<ArrayBuffer>;

/** The websocket's address, from that address itself or from any link to the server. */
export function socketUrl(link: string): string {
  const { protocol, host, pathname } = new URL(link);
  if (protocol.startsWith("ws")) return `${protocol}//${host}${pathname === "/" ? "/ws" : pathname}`;
  return `${protocol === "https:" ? "wss" : "ws"}://${host}/ws`;
}

/**
 * Encodes a frame. Throws for what the server could not decode, since its error would carry no request id.
 */
export function pack(frame: object): Packed {
  const text = JSON.stringify(frame, (key, value: unknown) => {
    if (typeof value === "number" && !Number.isSafeInteger(value)) {
      throw new RollbookError({ code: "invalid", message: `${key} must be a whole number, not ${value}` });
    }
    return typeof value === "string" ? value.replace(LONE_SURROGATE, "\ufffd") : value;
  });
  const packed = encode(JSON.parse(text));
  if (packed.length > FRAME_BYTES) {
    throw new RollbookError({ code: "limit", message: "That is too large to send: the limit is 1 MiB" });
  }
  return packed as Packed;
}

export interface Socket {
  send(frame: Packed): void;
  /** After this, no handler is called. */
  close(): void;
}

export interface SocketHandlers {
  opened(): void;
  received(frame: ServerFrame): void;
  lost(): void;
}

/** Opens one websocket, and decodes the frames that it receives. It does not reconnect. */
export function openSocket(url: string, handlers: SocketHandlers): Socket {
  let socket: (WebSocket & { terminate?(): void }) | undefined;
  let closed = false;
  const close = () => {
    closed = true;
    // With `close`, `ws` would keep the process alive while it waits for a dead peer's close frame.
    if (socket?.terminate) socket.terminate();
    else socket?.close();
  };
  const lose = () => {
    if (closed) return;
    close();
    handlers.lost();
  };
  const open = async () => {
    const Implementation = await (globalThis.WebSocket ?? import("ws").then((ws) => ws.default));
    if (closed) return;
    socket = new Implementation(url, SUBPROTOCOL);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => closed || handlers.opened();
    socket.onmessage = ({ data }) => closed || handlers.received(decode(data) as ServerFrame);
    socket.onclose = socket.onerror = lose;
  };
  open().catch(lose);
  return { close, send: (frame) => socket?.readyState === 1 && socket.send(frame) };
}
