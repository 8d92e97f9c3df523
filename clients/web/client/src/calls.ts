import { RollbookError } from "./errors.ts";
import type { Commands, ErrorFrame, Queries } from "./protocol.ts";
import { backoffMs } from "./reconnecting-socket.ts";
import { type Packed, pack } from "./socket.ts";

export type CommandName = keyof Commands;
export type QueryName = keyof Queries;
type Calls = Commands & Queries;
export type ArgsOf<N extends keyof Calls> = Calls[N]["args"];
export type ResultOf<N extends keyof Calls> = Calls[N]["result"];

/**
 * A command's id is an input to its dice, so it must be unpredictable. Unlike `randomUUID`, this works over
 * plain http.
 */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Hears how far a long call has come, from 0 to 99. A quick call reports nothing. */
export type ProgressListener = (percent: number) => void;

interface Call {
  frame: Packed;
  onProgress: ProgressListener | undefined;
  failures: number;
  retry?: ReturnType<typeof setTimeout>;
  resolve(result: unknown): void;
  reject(error: RollbookError): void;
}

/** Commands and queries that await an answer. Each is resent unchanged, so the server can drop a repeat. */
export class PendingCalls {
  readonly #calls = new Map<string, Call>();
  readonly #send: (frame: Packed) => void;

  constructor(send: (frame: Packed) => void) {
    this.#send = send;
  }

  add<T>(frame: { id: string; [field: string]: unknown }, onProgress?: ProgressListener): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#calls.has(frame.id)) {
        throw new RollbookError({ code: "invalid", message: `The id ${frame.id} still awaits its answer` });
      }
      const call: Call = { frame: pack(frame), onProgress, failures: 0, resolve, reject };
      this.#calls.set(frame.id, call);
      this.#send(call.frame);
    });
  }

  resend(): void {
    for (const call of this.#calls.values()) {
      clearTimeout(call.retry);
      this.#send(call.frame);
    }
  }

  progress(id: string, percent: number): void {
    this.#calls.get(id)?.onProgress?.(percent);
  }

  answer(id: string, result: unknown): void {
    this.#take(id)?.resolve(result);
  }

  refuse(id: string, refusal: ErrorFrame): void {
    const call = this.#calls.get(id);
    if (call && refusal.code === "unavailable") {
      clearTimeout(call.retry);
      call.retry = setTimeout(() => this.#send(call.frame), backoffMs(call.failures++));
    } else {
      this.#take(id)?.reject(new RollbookError(refusal));
    }
  }

  rejectAll(error: RollbookError): void {
    for (const id of this.#calls.keys()) this.#take(id)?.reject(error);
  }

  #take(id: string): Call | undefined {
    const call = this.#calls.get(id);
    clearTimeout(call?.retry);
    this.#calls.delete(id);
    return call;
  }
}
