import { type Affected, Badge, type EntryChange, type Previewed, type ValueChange } from "../kit/index.ts";
import { groupEvents } from "../log/event-groups.ts";
import { EventLines } from "../log/event-lines.tsx";
import { isAboutTheChange, isBookkeeping, isRevision } from "../log/story.ts";

/** What a history command would do, before it is done. Of a revision, the details are folded away. */
export function Consequences({ preview, by, quoted }: { preview: Previewed; by: string; quoted?: number }) {
  const { changes, seqs, revision } = preview;
  const unlisted = seqs.length - preview.struck.length - preview.restored.length;
  const struck = preview.struck.filter(({ seq }) => seq !== quoted);
  const restored = preview.restored.filter(({ seq }) => seq !== quoted);
  const decidesAgain = !!revision?.entries.length || !!revision?.refused.length || revision?.unknown_from;
  if (!decidesAgain && undoesRevision(preview)) return <RevisionUndone preview={preview} />;
  if (!revision || !decidesAgain) {
    return (
      <>
        <WhatHappens preview={preview} by={by} />
        <Changes changes={changes} />
        <Entries title="Struck from the story" entries={struck} />
        <Entries title="Brought back" entries={restored} />
        {unlisted > 0 && (
          <p class="hint">
            And {unlisted.toLocaleString()} more {unlisted === 1 ? "entry" : "entries"}.
          </p>
        )}
      </>
    );
  }
  // Most of what a revision strikes is only the old version of an entry that goes on.
  const goesOn = new Set(revision.entries.map(({ seq }) => seq));
  const gone = struck.filter(
    ({ seq, dependent }) =>
      dependent || (revision.edited.includes(seq) && !goesOn.has(seq) && seq !== revision.unknown_from),
  );
  const listsAll = revision.changed.every((seq) => goesOn.has(seq));
  return (
    <>
      <WhatHappens preview={preview} by={by} />
      <Entries title="Struck from the story" entries={gone} />
      <Entries title="Brought back" entries={restored} />
      {(revision.entries.length > 0 || changes.length > 0) && (
        <details class="more">
          <summary>Every change</summary>
          <div class="stack">
            <Changes changes={changes} />
            <DecidedAgain entries={revision.entries} />
            {!listsAll && <p class="hint">And more: {revision.changed.length.toLocaleString()} in all.</p>}
          </div>
        </details>
      )}
    </>
  );
}

const CHANGES_SHOWN = 5;

/** No other undo both brings entries back, and strikes several or tells the players what changed. */
const undoesRevision = ({ events, struck, restored }: Previewed): boolean =>
  events.some((event) => event.type === "HistoryChanged" && event.tool === "undo") &&
  restored.length > 0 &&
  (struck.length > 1 || isRevision(events));

/** It strikes only versions of entries that go on, so calling them struck from the story would mislead. */
function RevisionUndone({ preview: { changes, struck, restored } }: { preview: Previewed }) {
  return (
    <>
      <p>This takes back a change to the past. The story will be as it was before that change.</p>
      <Changes changes={changes.slice(0, CHANGES_SHOWN)} />
      <details class="more">
        <summary>Every change</summary>
        <div class="stack">
          {changes.length > CHANGES_SHOWN && <Changes changes={changes} />}
          <Entries title="Versions that go" entries={struck} />
          <Entries title="Versions that come back" entries={restored} />
        </div>
      </details>
    </>
  );
}

function WhatHappens({ preview, by }: { preview: Previewed; by: string }) {
  const instead = groupEvents(
    preview.events.filter((event) => !isAboutTheChange(event) && !isBookkeeping(event)),
  );
  if (instead.shown.length === 0) return null;
  return (
    <div class="stack tight">
      <h3 class="eyebrow">What happens</h3>
      <div class="card entry-lines">
        <EventLines groups={instead} by={by} />
        {instead.unrolled.map(({ text }) => (
          <p key={text} class="line aside">
            {text}
          </p>
        ))}
        {preview.rolls && <p class="line aside">Then fresh dice are rolled.</p>}
      </div>
    </div>
  );
}

function DecidedAgain({ entries }: { entries: EntryChange[] }) {
  if (entries.length === 0) return null;
  return (
    <div class="stack tight">
      <h3 class="eyebrow">Entry by entry</h3>
      <ul class="affected">
        {entries.map(({ seq, how, text, was, now }) => (
          <li key={seq}>
            <span class="hint">{how === "inserted" ? "New" : `#${seq}`}</span>
            <div>
              {text} {how !== "replayed" && <Badge tone="gold">{how}</Badge>}
              {was.length > 0 && <p class="was-now muted">Was: {was.join(" · ")}</p>}
              {now.length > 0 && <p class="was-now">Now: {now.join(" · ")}</p>}
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Entries({ title, entries }: { title: string; entries: Affected[] }) {
  if (entries.length === 0) return null;
  return (
    <div class="stack tight">
      <h3 class="eyebrow">{title}</h3>
      <ul class="affected">
        {entries.map(({ seq, text, dependent }) => (
          <li key={seq}>
            <span class="hint">#{seq}</span>
            <span>
              {text} {dependent && <Badge tone="gold">depends on it</Badge>}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Changes({ changes }: { changes: ValueChange[] }) {
  if (changes.length === 0) return null;
  return (
    <div class="stack tight">
      <h3 class="eyebrow">What changes</h3>
      <dl class="changes">
        {changes.map(({ label, was, now }, place) => (
          <div key={place}>
            <dt>{label}</dt>
            <dd>
              <span class="muted">{was} → </span>
              <b>{now}</b>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
