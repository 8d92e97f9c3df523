import {
  type ArgsOf,
  type CommandName,
  PendingCalls,
  type ProgressListener,
  type QueryName,
  type ResultOf,
  randomId,
} from "./calls.ts";
import { type CurrentTurn, characterNamed, turnIn } from "./characters.ts";
import { CommitStream, type ShownCommit } from "./commit-stream.ts";
import { RollbookError } from "./errors.ts";
import { applyPatch } from "./patch.ts";
import type { ErrorFrame, Position, ServerFrame, TypedDie, View, WelcomeFrame } from "./protocol.ts";
import { ReconnectingSocket } from "./reconnecting-socket.ts";
import { pack, socketUrl } from "./socket.ts";

export type Status = "connecting" | "connected" | "reconnecting" | "closed";

export interface TableEvents {
  /** Every commit, once and in order, those missed while away included. */
  commit: ShownCommit;
  view: View;
  /** The turn has changed, perhaps by an undo. Null is the end of the fight. */
  turn: CurrentTurn | null;
  /** The seats that are connected. */
  online: readonly string[];
  status: Status;
  /** The log no longer holds the last commit seen. Commits continue from this position instead. */
  reset: Position;
}

export interface QueryOptions {
  /** Called a few times a second during long work, such as a revision that reaches far back. */
  onProgress?: ProgressListener;
}

export interface CommandOptions extends QueryOptions {
  /** Real dice, in the order that the rules roll them. */
  faces?: readonly number[];
  /** Or real dice that are each tied to a purpose, as the `dice.needed` query lists them. */
  typed?: readonly TypedDie[];
  /** Lets the GM override a refusal by the rules. */
  anyway?: boolean;
  /** By default the newest commit in the view. With `null`, the command is never stale. */
  seen?: number | null;
  /** By default a random one. Give your own to repeat a command safely from another process. */
  id?: string;
}

const LOG_PAGE = 500;
const TRANSIENT_ERRORS: readonly string[] = ["unavailable", "limit"];

/** Connects as a seat, retrying while the server is down. With `after`, commits start from that position. */
export function join(url: string, token: string, after?: Position): Promise<Table> {
  return new Table(url, token, after).ready;
}

/** One seat's connection to a table. Its view and seat may be read once it is `ready`. */
export class Table {
  readonly ready: Promise<Table>;
  id!: string;
  seat!: string;
  role!: WelcomeFrame["role"];
  view!: View;
  /** The newest commit in the view. */
  seq = 0;
  online: readonly string[] = [];
  status: Status = "connecting";
  /** Why it closed, unless `close` did it. */
  error: RollbookError | undefined;

  readonly #listeners = new Map<keyof TableEvents, Set<(value: never) => void>>();
  readonly #pending = new PendingCalls((frame) => this.status === "connected" && this.#socket.send(frame));
  readonly #stream: CommitStream;
  readonly #socket: ReconnectingSocket;

  constructor(url: string, token: string, after?: Position) {
    const hello = () => pack({ type: "hello", token, after: this.#stream.position });
    this.#stream = new CommitStream(after && { seq: after.seq, hash: after.hash }, (commit) =>
      this.#emit("commit", commit),
    );
    this.ready = new Promise((resolve, reject) => {
      this.on("status", (status) => {
        if (status === "connected") resolve(this);
        if (status === "closed") reject(this.#closeReason());
      });
    });
    this.ready.catch(() => {}); // Avoids an unhandled rejection if the caller only listens to `status`.
    this.#socket = new ReconnectingSocket(socketUrl(url), {
      opened: () => this.#socket.send(hello()),
      received: (frame) => this.#receive(frame),
      lost: () => {
        this.#stream.interrupt();
        if (this.status === "connected") this.#setStatus("reconnecting");
      },
      probe: () => {
        if (this.status === "connected") this.query("log", { after: this.seq, limit: 1 }).catch(() => {});
      },
    });
  }

  /** Returns the function that stops listening. */
  on<K extends keyof TableEvents>(kind: K, listener: (value: TableEvents[K]) => void): () => void {
    const listeners = this.#listeners.get(kind) ?? new Set();
    this.#listeners.set(kind, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** The commits from now on. It ends on `close`, and throws if the seat is lost. */
  commits(): AsyncGenerator<ShownCommit, void> {
    const queue: ShownCommit[] = [];
    let wake = () => {};
    const stops = [
      this.on("commit", (commit) => queue.push(commit) && wake()),
      this.on("status", () => wake()),
    ];
    return (async function* (table: Table) {
      try {
        while (queue.length > 0 || table.status !== "closed") {
          if (queue.length > 0) yield* queue.splice(0);
          else await new Promise<void>((resolve) => (wake = resolve));
        }
        if (table.error) throw table.error;
      } finally {
        for (const stop of stops) stop();
      }
    })(this);
  }

  /** Resolves once the command is stored, however many connections that takes. It is carried out once. */
  command<N extends CommandName>(
    name: N,
    args: ArgsOf<N>,
    options: CommandOptions = {},
  ): Promise<ResultOf<N>> {
    const { id = randomId(), seen = this.seq || null, faces, typed, anyway, onProgress } = options;
    return this.#call(
      { type: "command", id, name, args, seen: seen ?? undefined, faces, typed, anyway },
      onProgress,
    );
  }

  query<N extends QueryName>(name: N, args: ArgsOf<N>, options: QueryOptions = {}): Promise<ResultOf<N>> {
    return this.#call({ type: "query", id: randomId(), name, args }, options.onProgress);
  }

  /** The id of the character with this name as people type it, or this first name. */
  character(name: string): string {
    return characterNamed(this.view, name);
  }

  /** Try the connection now, rather than after the backoff. */
  retry(): void {
    this.#socket.wake();
  }

  close(): void {
    if (this.status === "closed") return;
    this.#socket.close();
    this.#stream.interrupt();
    this.#pending.rejectAll(this.#closeReason());
    this.#setStatus("closed");
  }

  #call<T>(frame: { id: string; [field: string]: unknown }, onProgress?: ProgressListener): Promise<T> {
    if (this.status === "closed") return Promise.reject(this.#closeReason());
    return this.#pending.add(frame, onProgress);
  }

  #closeReason(): RollbookError {
    return this.error ?? new RollbookError({ code: "closed", message: "The connection was closed" });
  }

  #receive(frame: ServerFrame): void {
    if (frame.type === "welcome") {
      this.#welcome(frame);
    } else if (frame.type === "commit") {
      if (frame.seq > this.seq + 1) this.#socket.drop(); // Missed a patch: reconnect for a fresh view.
      if (frame.seq !== this.seq + 1) return;
      this.seq = frame.seq;
      const before = this.view;
      this.view = applyPatch(before, frame.patch);
      this.#show(before);
      this.#stream.live(frame);
    } else if (frame.type === "online") {
      this.online = frame.seats;
      this.#emit("online", this.online);
    } else if (frame.type === "ack" || frame.type === "result") {
      this.#pending.answer(frame.id, frame.result);
    } else if (frame.type === "progress") {
      this.#pending.progress(frame.call, frame.percent);
    } else if (frame.type === "error") {
      this.#refused(frame);
    }
  }

  #welcome({ table, seat, role, view, seq, hash, online, reset }: WelcomeFrame): void {
    const before = this.view ?? view;
    Object.assign(this, { id: table, seat, role, view, seq, online });
    this.#socket.resetBackoff();
    if (reset || !this.#stream.position) this.#stream.restart({ seq, hash });
    this.status = "connected";
    this.#pending.resend();
    this.#show(before);
    this.#emit("online", online);
    this.#emit("status", this.status);
    if (reset) this.#emit("reset", { seq, hash });
    this.#stream
      .catchUp(seq, (after) => this.query("log", { after, limit: LOG_PAGE }))
      .catch(this.#socket.drop);
  }

  #show(before: View): void {
    this.#emit("view", this.view);
    const turn = turnIn(this.view);
    if (JSON.stringify(turn) !== JSON.stringify(turnIn(before))) this.#emit("turn", turn);
  }

  #refused(frame: ErrorFrame): void {
    if (frame.id !== undefined) {
      this.#pending.refuse(frame.id, frame);
    } else if (TRANSIENT_ERRORS.includes(frame.code)) {
      this.#socket.drop();
    } else {
      this.error = new RollbookError(frame);
      this.close();
    }
  }

  #setStatus(status: Status): void {
    this.status = status;
    this.#emit("status", status);
  }

  #emit<K extends keyof TableEvents>(kind: K, value: TableEvents[K]): void {
    for (const listener of this.#listeners.get(kind) ?? []) {
      try {
        listener(value as never);
      } catch (fault) {
        // Rethrow later, so that the other listeners still get the event.
        queueMicrotask(() => {
          throw fault;
        });
      }
    }
  }
}
