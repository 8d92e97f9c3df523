import { Button, Notice, Section, showPanel } from "../kit/index.ts";
import { acceptHistory, keptHashes, lostHashes, written } from "./kept.ts";

/** For above every panel. */
export function HistoryWarning() {
  const [first] = lostHashes.value;
  if (!first) return null;
  return (
    <Notice tone="bad" icon="alert">
      <p role="alert">History has changed: #{first.seq} is no longer the commit that this browser saw.</p>
      <Button small onClick={() => showPanel("Audit")}>
        See more
      </Button>
    </Notice>
  );
}

export function KeptHashes() {
  const newest = keptHashes.value.at(-1);
  const lost = lostHashes.value;
  const agreed = keptHashes.value.findLast((kept) => !lost.includes(kept));
  return (
    <Section title="Kept hash">
      <p class="muted">
        This browser keeps the newest hash that it saw, and warns you if the server's history stops matching
        it. You can also note it down.
      </p>
      {newest && <code class="kept-hash">{written(newest)}</code>}
      {lost.length > 0 && (
        <Notice tone="bad" icon="alert">
          <p>
            The log no longer holds that hash.{agreed && ` It still agrees up to #${agreed.seq}.`} An undo
            never does this: the store has lost commits, or someone has rewritten them. Ask the host, and note
            the hash down before you go on.
          </p>
          <Button small kind="danger" onClick={acceptHistory}>
            Accept the new history
          </Button>
        </Notice>
      )}
    </Section>
  );
}
