import { effect, signal } from "@preact/signals";
import {
  Button,
  connection,
  Dialog,
  head,
  Notice,
  openDialog,
  runQuery,
  type ShownCommit,
  seatId,
} from "../kit/index.ts";
import { isWorthListing } from "../log/event-groups.ts";
import { newsOf } from "../log/latest-entry.tsx";
import { isPending } from "../log/story.ts";
import { readStoredMap, writeStoredEntry } from "../session/storage.ts";

const ABSENCE_MS = 10 * 60_000;
const NOTED_EVERY_MS = 60_000;
const MOST = 200;

interface Seen {
  seq: number;
  at: number;
}

const missed = signal<{ commits: ShownCommit[]; more: boolean }>();

async function findMissed(after: number, last: number): Promise<void> {
  const page = await runQuery("log", { before: last + 1, limit: Math.min(MOST, last - after) });
  const commits = page.commits.filter(
    (commit) => !commit.struck_by && !isPending(commit) && isWorthListing(commit.events),
  );
  if (commits.length > 0) missed.value = { commits, more: (page.commits[0]?.seq ?? 0) > after + 1 };
}

function noteSeen(): void {
  const [seq, connected] = [head.value, connection.value === "connected"];
  if (!seq || !connected || document.hidden) return;
  const last = readStoredMap<Seen>("local", "seen")[seatId()];
  writeStoredEntry("local", "seen", seatId(), { seq, at: Date.now() });
  if (last && last.seq < seq && Date.now() - last.at > ABSENCE_MS) findMissed(last.seq, seq).catch(() => {});
}

export function watchAbsences(): void {
  effect(noteSeen);
  setInterval(noteSeen, NOTED_EVERY_MS);
  document.addEventListener("visibilitychange", noteSeen);
}

export function SinceYouLeft() {
  if (!missed.value) return null;
  const { commits, more } = missed.value;
  const dismiss = () => (missed.value = undefined);
  const read = () => {
    dismiss();
    openDialog((close) => (
      <Dialog title="Since you left" onClose={close}>
        {more && <p class="hint">These are the newest. The log has the rest.</p>}
        <ol class="list card">
          {commits.map((commit) => (
            <li key={commit.seq}>{newsOf(commit)}</li>
          ))}
        </ol>
      </Dialog>
    ));
  };
  return (
    <Notice tone="accent" icon="clock">
      <p>
        Since you left: {more && "over "}
        {commits.length} {commits.length === 1 ? "entry" : "entries"}.
      </p>
      <Button small onClick={read}>
        Catch up
      </Button>
      <Button small kind="quiet" icon="close" label="Dismiss" onClick={dismiss} />
    </Notice>
  );
}
