import { signal } from "@preact/signals";
import {
  type ArgsOf,
  type LoggedCommit,
  type LogPage,
  type RollbookError,
  runQuery,
  type ShownCommit,
} from "../kit/index.ts";

export type LogFilter = Pick<
  ArgsOf<"log">,
  "session" | "character" | "seat" | "kinds" | "search" | "as_seat"
>;

const PAGE = 50;
const WINDOW = 200;

export interface FeedState {
  entries: readonly LoggedCommit[];
  /** There is more before the first entry, or after the last. */
  earlier: boolean;
  later: boolean;
  loading: boolean;
  error?: RollbookError;
}

/** For each commit from `first` on that was struck as of `last`, the commit that had struck it. */
async function strikersBetween(first: number, last: number, as_seat: LogFilter["as_seat"]) {
  const changes: LoggedCommit[] = [];
  let before: number | undefined = last + 1;
  while (before !== undefined) {
    const page: LogPage = await runQuery("log", { kinds: ["HistoryChanged"], after: first, before, as_seat });
    changes.unshift(...page.commits);
    before = page.next;
  }
  const strikers = new Map<number, number>();
  for (const { seq: by, events } of changes) {
    for (const event of events.filter((each) => each.type === "HistoryChanged")) {
      for (const seq of event.struck ?? []) strikers.set(seq, by);
      for (const seq of event.restored ?? []) strikers.delete(seq);
    }
  }
  return strikers;
}

/** A window on the log. It holds at most `WINDOW` entries, however long the log is. */
export class Feed {
  readonly state = signal<FeedState>({ entries: [], earlier: false, later: false, loading: true });
  /** The user is scrolled to the end, so the oldest entries may be dropped to make room. */
  following = true;

  readonly #filter: LogFilter;
  readonly #frozen: boolean;
  #head: number;
  // The window covers the commits with `#after` < seq <= `#until`.
  #after: number;
  #until: number;
  // Steps run one at a time, so a commit that arrives during a fetch is applied to what was fetched.
  #steps = Promise.resolve();
  #stopped = false;

  /** A `frozen` feed ends at `head`; any other grows as commits arrive. */
  constructor(logFilter: LogFilter, head: number, frozen: boolean) {
    this.#filter = logFilter;
    this.#frozen = frozen;
    this.#head = this.#after = this.#until = head;
    this.toEnd();
  }

  stop(): void {
    this.#stopped = true;
  }

  toEnd(): void {
    this.following = true;
    this.#load(() => {
      this.#after = this.#until = this.#head;
      return this.#fetchEarlier([]);
    });
  }

  showEarlier(): void {
    if (!this.state.peek().loading) this.#load(() => this.#fetchEarlier(this.#entries));
  }

  showLater(): void {
    if (!this.state.peek().loading) this.#load(() => this.#fetchLater());
  }

  onCommit(commit: ShownCommit): void {
    if (!this.#frozen) this.#head = Math.max(this.#head, commit.seq);
    this.#enqueue(async () => {
      await this.#revise(commit);
      if (this.#frozen || commit.seq <= this.#until) return;
      if (this.state.peek().later || (!this.following && this.#entries.length >= WINDOW)) {
        this.#update({ later: true });
      } else if (commit.seq > this.#until + 1 || Object.values(this.#filter).some(Boolean)) {
        await this.#fetchLater(); // Only the server knows what matches.
      } else {
        const { seq, hash, events, time, seat, id, game, command, deed } = commit;
        this.#until = seq;
        if (events.length === 0) return;
        this.#append([
          { type: "commit", seq, hash, events, time, seat, id, game, command, deed, struck: false },
        ]);
      }
    });
  }

  get #entries(): readonly LoggedCommit[] {
    return this.state.peek().entries;
  }

  /** Applies a new commit's strikes, restores and withdrawals to the entries already in the window. */
  async #revise({ seq: by, events }: ShownCommit): Promise<void> {
    const change = (seqs: readonly number[], to: (entry: LoggedCommit) => LoggedCommit) => {
      const changed = new Set(seqs);
      this.#update({ entries: this.#entries.map((entry) => (changed.has(entry.seq) ? to(entry) : entry)) });
    };
    for (const event of events) {
      if (event.type === "HistoryChanged" && !this.#frozen) {
        change(event.struck ?? [], (entry) => ({ ...entry, struck: true, struck_by: by }));
        change(event.restored ?? [], (entry) => ({ ...entry, struck: false, struck_by: undefined }));
      } else if (event.type === "TextWithdrawn" && this.#entries.some(({ seq }) => seq === event.seq)) {
        const { commits } = await runQuery("log", {
          after: event.seq - 1,
          limit: 1,
          as_seat: this.#filter.as_seat,
        });
        change([event.seq], (entry) => commits[0] ?? entry);
      }
    }
  }

  async #fetchEarlier(existing: readonly LoggedCommit[]): Promise<void> {
    let found: LoggedCommit[] = [];
    let before: number | undefined = this.#after + 1;
    while (before !== undefined && found.length < PAGE / 2 && !this.#stopped) {
      const page: LogPage = await runQuery("log", { ...this.#filter, before, limit: PAGE });
      found = [...(await this.#readable(page.commits)), ...found];
      before = page.next;
    }
    this.#after = (before ?? 1) - 1;
    const entries = [...found, ...existing];
    if (entries.length > WINDOW) this.#until = (entries[WINDOW]?.seq ?? 0) - 1;
    const later = entries.length > WINDOW || (existing.length > 0 && this.state.peek().later);
    this.#update({ entries: entries.slice(0, WINDOW), earlier: before !== undefined, later });
  }

  async #fetchLater(): Promise<void> {
    const head = this.#head;
    let found: LoggedCommit[] = [];
    let after: number | undefined = this.#until;
    while (after !== undefined && found.length < PAGE / 2 && !this.#stopped) {
      const page: LogPage = await runQuery("log", { ...this.#filter, after, limit: PAGE });
      found = [...found, ...page.commits.filter(({ seq, events }) => seq <= head && events.length > 0)];
      after = page.next !== undefined && page.next < head ? page.next : undefined;
    }
    found = await this.#readable(found);
    this.#until = after ?? head;
    this.#append(found);
    this.#update({ later: after !== undefined || (this.state.peek().later && this.#head > head) });
  }

  #append(found: LoggedCommit[]): void {
    const entries = [...this.#entries, ...found];
    const dropped = entries.splice(0, Math.max(0, entries.length - WINDOW)).at(-1);
    if (dropped) this.#after = dropped.seq;
    this.#update(dropped ? { entries, earlier: true } : { entries });
  }

  /** Drops commits with no visible events. In a frozen feed, `struck` is as it was at the feed's head. */
  async #readable(commits: LoggedCommit[]): Promise<LoggedCommit[]> {
    const entries = commits.filter(({ events }) => events.length > 0);
    if (!this.#frozen || !entries[0]) return entries;
    const strikers = await strikersBetween(entries[0].seq, this.#head, this.#filter.as_seat);
    return entries.map((entry) => {
      const struck_by = strikers.get(entry.seq);
      return { ...entry, struck: struck_by !== undefined, struck_by };
    });
  }

  #load(step: () => Promise<void>): void {
    this.#update({ loading: true, error: undefined });
    this.#enqueue(() => step().finally(() => this.#update({ loading: false })));
  }

  #enqueue(step: () => Promise<void>): void {
    this.#steps = this.#steps
      .then(() => (this.#stopped ? undefined : step()))
      .catch((error) => this.#update({ error }));
  }

  #update(changes: Partial<FeedState>): void {
    this.state.value = { ...this.state.peek(), ...changes };
  }
}
