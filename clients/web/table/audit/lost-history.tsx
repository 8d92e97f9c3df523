import { computed, effect, untracked } from "@preact/signals";
import { Button, Dialog, Notice, openDialog, Section, showPanel } from "../kit/index.ts";
import { acceptHistory, formatHash, lostHashes, savedHashes } from "./saved-hashes.ts";

const firstLost = computed(() => lostHashes.value[0]?.seq);

// Lost history may mean lost play, so a dialog warns on every visit until the new history is accepted.
effect(() => {
  const seq = firstLost.value;
  if (seq) untracked(() => openDialog((close) => <HistoryWarning seq={seq} onClose={close} />));
});

function HistoryWarning({ seq, onClose }: { seq: number; onClose(): void }) {
  const seeMore = () => {
    onClose();
    showPanel("Audit");
  };
  return (
    <Dialog
      title="History has changed"
      onClose={onClose}
      footer={<Button onClick={seeMore}>See more</Button>}
    >
      <Notice tone="bad" icon="alert">
        <p>The log no longer holds the #{seq} that this browser saw. Commits have been lost or rewritten.</p>
      </Notice>
    </Dialog>
  );
}

export function LostHistory() {
  const lost = lostHashes.value;
  const agreed = savedHashes.value.findLast((saved) => !lost.includes(saved));
  if (lost.length === 0) return null;
  return (
    <Section title="History has changed">
      <Notice tone="bad" icon="alert">
        <p>
          The log no longer holds the hash kept below.{agreed && ` It still agrees up to #${agreed.seq}.`} An
          undo never does this: the store has lost commits, or someone has rewritten them. Ask the host, and
          note the hash down before you go on.
        </p>
      </Notice>
      <div class="row">
        <Button kind="danger" onClick={acceptHistory}>
          Accept the new history
        </Button>
      </div>
    </Section>
  );
}

export function SavedHashSection() {
  const newest = savedHashes.value.at(-1);
  return (
    <Section title="Kept hash">
      <p class="muted">
        This browser keeps the newest hash that it saw, and warns you if the server's history stops matching
        it. You can also note it down.
      </p>
      {newest && <code class="kept-hash">{formatHash(newest)}</code>}
    </Section>
  );
}
