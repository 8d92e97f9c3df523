// The hashes that this browser has seen. They are compared with the log on every connection.
import { effect, signal, untracked } from "@preact/signals";
import { ask, client, connection, seated } from "../kit/index.ts";
import { recall, remember } from "../session/memory.ts";
import type { Kept } from "./check/verify.ts";

// The newest alone proves all before it. Older ones say how far back a change goes.
const MOST = 24;
const SPACING = 50;
const RETRY_MS = 3_000;

/** Oldest first. */
export const keptHashes = signal<readonly Kept[]>([]);
/** Those that the log no longer holds. Nothing new is kept over them until they are let go. */
export const lostHashes = signal<readonly Kept[]>([]);

let comparisons = 0;
let agreed = false;

const key = () => `hashes.${client().id}`;

function recalled(): readonly Kept[] {
  const stored = recall("local", key());
  if (stored === undefined) return keptHashes.peek();
  return [...stored.matchAll(/(\d+):([0-9a-f]{64})/g)].map(([, seq, hash = ""]) => ({
    seq: Number(seq),
    hash,
  }));
}

export const written = ({ seq, hash }: Kept): string => `${seq}:${hash}`;

function store(hashes: readonly Kept[]): void {
  keptHashes.value = hashes;
  remember("local", key(), hashes.map(written).join());
}

function keep({ seq, hash }: Kept): void {
  const hashes = [...recalled()]; // Another tab may be ahead.
  if (seq <= (hashes.at(-1)?.seq ?? 0)) return;
  if (seq - (hashes.at(-2)?.seq ?? -SPACING) < SPACING) hashes.pop();
  const thinned = hashes.length < MOST ? hashes : hashes.filter((_, at) => at % 2 === 0);
  store([...thinned, { seq, hash }]);
}

async function logged(seq: number): Promise<Kept | undefined> {
  return (await ask("log", { after: seq - 1, limit: 1 })).commits[0];
}

async function compare(): Promise<void> {
  const comparison = ++comparisons;
  const hashes = recalled();
  const lost: Kept[] = [];
  try {
    for (const kept of [...hashes].reverse()) {
      if ((await logged(kept.seq))?.hash === kept.hash) break;
      lost.unshift(kept);
    }
    const newest = await logged(client().seq);
    if (comparison !== comparisons) return;
    keptHashes.value = hashes;
    lostHashes.value = lost;
    agreed = lost.length === 0;
    if (agreed && newest) keep(newest);
  } catch {
    setTimeout(() => comparison === comparisons && compare(), RETRY_MS);
  }
}

export function acceptHistory(): void {
  store(keptHashes.value.filter((kept) => !lostHashes.value.includes(kept)));
  lostHashes.value = [];
  void compare();
}

effect(() => (seated.value ? client().on("commit", (commit) => agreed && keep(commit)) : undefined));

effect(() => {
  agreed = false;
  comparisons++;
  if (seated.value && connection.value === "connected") untracked(compare);
});
