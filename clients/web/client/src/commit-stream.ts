import type { CommitFrame, LogPage, Position } from "./protocol.ts";

/** The fields that live commits and commits fetched from the log have in common. */
export type ShownCommit = Omit<CommitFrame, "patch">;

/** Delivers each commit once, in order. Live commits are buffered while missed ones are fetched. */
export class CommitStream {
  /** The last commit delivered. */
  position: Position | undefined;
  #buffered: ShownCommit[] | undefined;
  readonly #deliver: (commit: ShownCommit) => void;

  constructor(position: Position | undefined, deliver: (commit: ShownCommit) => void) {
    this.position = position;
    this.#deliver = deliver;
  }

  live(commit: ShownCommit): void {
    if (this.#buffered) this.#buffered.push(commit);
    else this.#deliverIfNext(commit);
  }

  /** Continue from `head`, skipping everything before it. */
  restart(head: Position): void {
    this.position = head;
    this.#buffered = undefined;
  }

  /** Cancel a catch-up in progress: the next connection starts its own. */
  interrupt(): void {
    this.#buffered = [];
  }

  async catchUp(head: number, page: (after: number) => Promise<LogPage>): Promise<void> {
    const buffered: ShownCommit[] = [];
    this.#buffered = buffered;
    while (this.#seq < head) {
      const before = this.#seq;
      const { commits } = await page(before);
      if (this.#buffered !== buffered) return;
      for (const commit of commits) this.#deliverIfNext(commit);
      if (this.#seq === before) throw new Error(`The log has nothing after #${before}`);
    }
    this.#buffered = undefined;
    for (const commit of buffered) this.#deliverIfNext(commit);
  }

  get #seq(): number {
    return this.position?.seq ?? 0;
  }

  #deliverIfNext(commit: ShownCommit): void {
    if (commit.seq !== this.#seq + 1) return;
    this.position = { seq: commit.seq, hash: commit.hash };
    this.#deliver(commit);
  }
}
