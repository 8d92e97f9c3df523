import { signal } from "@preact/signals";
import {
  type LoggedCommit,
  type LogPage,
  liveView,
  type RollbookError,
  runQuery,
  type ShownCommit,
} from "../kit/index.ts";
import { isWorthListing } from "./event-groups.ts";
import { type LogFilter, versionMatches } from "./log-filter.ts";
import { type Reading, type Row, rowsOf } from "./rows.ts";
import { happensAt, isPending, placedOf } from "./story.ts";
import { fetchVersions, firstVersionIn } from "./versions.ts";

const PAGE = 50;
const LONG_PAGE = 500;
const WINDOW = 200;
const AFTER_A_POINT = 15;

export interface FeedState {
  /** A stretch of the log, without the versions that revisions stored ahead of their own commits. */
  entries: readonly LoggedCommit[];
  /** There is more before the first entry, or after the last. */
  earlier: boolean;
  later: boolean;
  loading: boolean;
  error?: RollbookError;
}

/** As of `last`: what had struck each commit from `first` on, and which versions had been made to stand. */
async function strikersBetween(first: number, last: number, as_seat: LogFilter["as_seat"]) {
  const changes: LoggedCommit[] = [];
  let before: number | undefined = last + 1;
  while (before !== undefined) {
    const page: LogPage = await runQuery("log", { kinds: ["HistoryChanged"], after: first, before, as_seat });
    changes.unshift(...page.commits);
    before = page.next;
  }
  const strikers = new Map<number, number>();
  const raised = new Set<number>();
  for (const { seq: by, events } of changes) {
    for (const event of events.filter((each) => each.type === "HistoryChanged")) {
      for (const seq of event.struck ?? []) strikers.set(seq, by);
      for (const seq of event.restored ?? []) strikers.delete(seq);
      for (const seq of event.versions ?? []) raised.add(seq);
    }
  }
  return { strikers, raised };
}

const isReadable = (commit: ShownCommit): boolean => isWorthListing(commit.events) && !isPending(commit);

function logged(commit: ShownCommit, struck: boolean): LoggedCommit {
  const { seq, hash, events, time, seat, id, game, command, deed } = commit;
  return { type: "commit", seq, hash, events, time, seat, id, game, command, deed, struck };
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
  // Every version with `#versionsAfter` < seq, wherever its place is: any may belong in the window.
  readonly #versions = new Map<number, LoggedCommit>();
  #versionsAfter: number;
  #versionsUntil: number;
  // Steps run one at a time, so a commit that arrives during a fetch is applied to what was fetched.
  #steps = Promise.resolve();
  #stopped = false;

  /** A `frozen` feed ends at `head`; any other grows as commits arrive. It opens at `point`, or its end. */
  constructor(logFilter: LogFilter, head: number, frozen: boolean, point?: number) {
    this.#filter = logFilter;
    this.#frozen = frozen;
    this.#head = this.#after = this.#until = this.#versionsAfter = this.#versionsUntil = head;
    if (point === undefined) this.toEnd();
    else this.#toPoint(point);
  }

  stop(): void {
    this.#stopped = true;
  }

  /** Whether any entry in sight may read differently as it stands and as it was played. */
  get isRevised(): boolean {
    return this.#versions.size > 0;
  }

  rows(reading: Reading): Row[] {
    const belongs = (version: LoggedCommit) =>
      happensAt(version) > this.#after &&
      happensAt(version) <= this.#until &&
      versionMatches(version, this.#filter);
    return rowsOf(reading, this.#entries, [...this.#versions.values()], belongs);
  }

  toEnd(): void {
    this.following = true;
    this.#load(() => {
      this.#after = this.#until = this.#head;
      return this.#fetchEarlier([]);
    });
  }

  #toPoint(point: number): void {
    this.following = false;
    this.#load(async () => {
      this.#after = this.#until = Math.min(this.#head, point + AFTER_A_POINT);
      await this.#fetchEarlier([]);
      this.#update({ later: this.#until < this.#head });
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
      if (isPending(commit)) {
        // It is nothing to show until its revision's own commit comes.
        if (!this.#frozen && commit.seq === this.#until + 1) this.#until = commit.seq;
        if (!this.#frozen && !this.#filter.as_seat) this.#versions.set(commit.seq, logged(commit, true));
        return;
      }
      if (!this.#frozen) await this.#takeVersions(commit);
      await this.#revise(commit);
      if (this.#frozen || commit.seq <= this.#until) return;
      if (this.state.peek().later || (!this.following && this.#entries.length >= WINDOW)) {
        this.#update({ later: true });
      } else if (commit.seq > this.#until + 1 || Object.values(this.#filter).some(Boolean)) {
        await this.#fetchLater(); // Only the server knows what matches.
      } else {
        this.#until = commit.seq;
        if (isWorthListing(commit.events)) this.#append([logged(commit, false)]);
      }
    });
  }

  get #entries(): readonly LoggedCommit[] {
    return this.state.peek().entries;
  }

  /** Another seat may see other versions than the ones that come to this one. */
  async #takeVersions(commit: ShownCommit): Promise<void> {
    if (!this.#filter.as_seat) {
      if (placedOf(commit)) this.#versions.set(commit.seq, logged(commit, false));
    } else if (commit.events.some(({ type }) => type === "HistoryChanged")) {
      await this.#fetchVersions(this.#versionsUntil, commit.seq);
    }
    this.#versionsUntil = commit.seq;
  }

  async #fetchVersions(after: number, last: number): Promise<void> {
    const found = await this.#asThen(await fetchVersions(after, last, this.#filter.as_seat));
    for (const version of found) this.#versions.set(version.seq, version);
  }

  /** Applies a new commit's strikes, restores and withdrawals to the entries already in the window. */
  async #revise({ seq: by, events }: ShownCommit): Promise<void> {
    const change = (seqs: readonly number[], to: (entry: LoggedCommit) => LoggedCommit) => {
      const changed = new Set(seqs);
      for (const seq of seqs) {
        const version = this.#versions.get(seq);
        if (version) this.#versions.set(seq, to(version));
      }
      this.#update({ entries: this.#entries.map((entry) => (changed.has(entry.seq) ? to(entry) : entry)) });
    };
    const refetch = async (seq: number) => {
      const { commits } = await runQuery("log", { after: seq - 1, limit: 1, as_seat: this.#filter.as_seat });
      change([seq], (entry) => commits[0] ?? entry);
    };
    for (const event of events) {
      if (event.type === "HistoryChanged" && !this.#frozen) {
        change(event.struck ?? [], (entry) => ({ ...entry, struck: true, struck_by: by }));
        change([...(event.restored ?? []), ...(event.versions ?? [])], (entry) => ({
          ...entry,
          struck: false,
          struck_by: undefined,
        }));
      } else if (
        event.type === "TextWithdrawn" &&
        (this.#versions.has(event.seq) || this.#entries.some(({ seq }) => seq === event.seq))
      ) {
        await refetch(event.seq);
      } else if (event.type === "PageWithdrawn") {
        const drafts = this.#entries.filter(
          ({ seq, events }) =>
            seq < (event.before ?? Infinity) &&
            events.some((each) => each.words && "page" in each && each.page === event.page),
        );
        for (const { seq } of drafts) await refetch(seq);
      }
    }
  }

  async #fetchEarlier(existing: readonly LoggedCommit[]): Promise<void> {
    let found: LoggedCommit[] = [];
    let before: number | undefined = this.#after + 1;
    let limit = PAGE;
    while (before !== undefined && found.length < PAGE / 2 && !this.#stopped) {
      const page: LogPage = await runQuery("log", { ...this.#filter, before, limit });
      found = [...(await this.#asThen(page.commits.filter(isReadable))), ...found];
      before = page.next && Math.min(page.next, firstVersionIn(page.commits));
      limit = page.commits.length > 0 && page.commits.every(isPending) ? LONG_PAGE : PAGE;
    }
    const session = liveView.peek().sessions.find(({ number }) => number === this.#filter.session);
    const after = (before ?? session?.start ?? 1) - 1;
    await this.#fetchVersions(after, this.#versionsAfter);
    this.#versionsAfter = Math.min(after, this.#versionsAfter);
    this.#after = after;
    const entries = [...found, ...existing];
    if (entries.length > WINDOW) this.#until = (entries[WINDOW]?.seq ?? 0) - 1;
    const later = entries.length > WINDOW || (existing.length > 0 && this.state.peek().later);
    this.#update({ entries: entries.slice(0, WINDOW), earlier: before !== undefined, later });
  }

  async #fetchLater(): Promise<void> {
    const head = this.#head;
    let found: LoggedCommit[] = [];
    let after: number | undefined = this.#until;
    let limit = PAGE;
    while (after !== undefined && found.length < PAGE / 2 && !this.#stopped) {
      const page: LogPage = await runQuery("log", { ...this.#filter, after, limit });
      found = [...found, ...page.commits.filter((each) => each.seq <= head && isReadable(each))];
      limit = page.commits.length > 0 && page.commits.every(isPending) ? LONG_PAGE : PAGE;
      after = page.next !== undefined && page.next < head ? page.next : undefined;
    }
    found = await this.#asThen(found);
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

  /** In a frozen feed, `struck` is as it was at the feed's head, and an unfinished revision is left out. */
  async #asThen(commits: LoggedCommit[]): Promise<LoggedCommit[]> {
    if (!this.#frozen || !commits[0]) return commits;
    const { strikers, raised } = await strikersBetween(commits[0].seq, this.#head, this.#filter.as_seat);
    return commits
      .filter((commit) => !isPending(commit) || raised.has(commit.seq))
      .map((commit) => {
        const struck_by = strikers.get(commit.seq);
        return { ...commit, struck: struck_by !== undefined, struck_by };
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
