import type { CommitFrame, LogPage, Position } from "./protocol.ts";

/** What a commit has whether it came live or from the log. */
export type ShownCommit = Omit<CommitFrame, "patch">;

/** Hands on commits once each and in order. Live ones wait while those that were missed are fetched. */
export class Stream {
  /** The last commit that was handed on. */
  position: Position | undefined;
  #waiting: ShownCommit[] | undefined;
  readonly #deliver: (commit: ShownCommit) => void;

  constructor(position: Position | undefined, deliver: (commit: ShownCommit) => void) {
    this.position = position;
    this.#deliver = deliver;
  }

  live(commit: ShownCommit): void {
    if (this.#waiting) this.#waiting.push(commit);
    else this.#handOn(commit);
  }

  /** Begin again at `head`, with nothing owed. */
  restart(head: Position): void {
    this.position = head;
    this.#waiting = undefined;
  }

  /** Give up on any catching up: the next connection starts its own. */
  interrupt(): void {
    this.#waiting = [];
  }

  async catchUp(head: number, page: (after: number) => Promise<LogPage>): Promise<void> {
    const waiting: ShownCommit[] = [];
    this.#waiting = waiting;
    while (this.#seq < head) {
      const before = this.#seq;
      const { commits } = await page(before);
      if (this.#waiting !== waiting) return;
      for (const commit of commits) this.#handOn(commit);
      if (this.#seq === before) throw new Error(`The log has nothing after #${before}`);
    }
    this.#waiting = undefined;
    for (const commit of waiting) this.#handOn(commit);
  }

  get #seq(): number {
    return this.position?.seq ?? 0;
  }

  #handOn(commit: ShownCommit): void {
    if (commit.seq !== this.#seq + 1) return;
    this.position = { seq: commit.seq, hash: commit.hash };
    this.#deliver(commit);
  }
}
