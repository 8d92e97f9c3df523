// The hashes that this browser has seen. They are compared with the log on every connection.
import { effect, signal, untracked } from "@preact/signals";
import { client, connection, runQuery, seated } from "../kit/index.ts";
import { isPending } from "../log/story.ts";
import { hashesKey, saveSpareSoon } from "../session/known-seats.ts";
import { readStorage, writeStorage } from "../session/storage.ts";
import type { SavedHash } from "./check/verify.ts";

// The newest hash covers all commits before it. Older ones are saved to show how far back a change goes.
const MAX_HASHES = 24;
const SPACING = 50;
const RETRY_MS = 3_000;

/** Oldest first. */
export const savedHashes = signal<readonly SavedHash[]>([]);
/** Saved hashes that the log no longer holds. No new hash is saved until the user accepts the new history. */
export const lostHashes = signal<readonly SavedHash[]>([]);

let comparisons = 0;
let agreed = false;

const key = () => hashesKey(client().id);

function loadHashes(): readonly SavedHash[] {
  const stored = readStorage("local", key());
  if (stored === undefined) return savedHashes.peek();
  return [...stored.matchAll(/(\d+):([0-9a-f]{64})/g)].map(([, seq, hash = ""]) => ({
    seq: Number(seq),
    hash,
  }));
}

export const formatHash = ({ seq, hash }: SavedHash): string => `${seq}:${hash}`;

function store(hashes: readonly SavedHash[]): void {
  savedHashes.value = hashes;
  writeStorage("local", key(), hashes.map(formatHash).join());
  saveSpareSoon();
}

function saveHash({ seq, hash }: SavedHash): void {
  const hashes = [...loadHashes()]; // Another tab may be ahead.
  if (seq <= (hashes.at(-1)?.seq ?? 0)) return;
  if (seq - (hashes.at(-2)?.seq ?? -SPACING) < SPACING) hashes.pop();
  const thinned = hashes.length < MAX_HASHES ? hashes : hashes.filter((_, at) => at % 2 === 0);
  store([...thinned, { seq, hash }]);
}

async function fetchCommit(seq: number): Promise<SavedHash | undefined> {
  return (await runQuery("log", { after: seq - 1, limit: 1 })).commits[0];
}

async function compare(): Promise<void> {
  const comparison = ++comparisons;
  const hashes = loadHashes();
  const lost: SavedHash[] = [];
  try {
    for (const saved of [...hashes].reverse()) {
      if ((await fetchCommit(saved.seq))?.hash === saved.hash) break;
      lost.unshift(saved);
    }
    const newest = await fetchCommit(client().seq);
    if (comparison !== comparisons) return;
    savedHashes.value = hashes;
    lostHashes.value = lost;
    agreed = lost.length === 0;
    if (agreed && newest) saveHash(newest);
  } catch {
    setTimeout(() => comparison === comparisons && compare(), RETRY_MS);
  }
}

export function acceptHistory(): void {
  store(savedHashes.value.filter((saved) => !lostHashes.value.includes(saved)));
  lostHashes.value = [];
  void compare();
}

// A revision may bring thousands of versions at once, and the hash of its own commit covers them.
effect(() =>
  seated.value
    ? client().on("commit", (commit) => agreed && !isPending(commit) && saveHash(commit))
    : undefined,
);

effect(() => {
  agreed = false;
  comparisons++;
  if (seated.value && connection.value === "connected") untracked(compare);
});
