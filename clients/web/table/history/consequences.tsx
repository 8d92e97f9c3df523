import { type Affected, Badge, type Previewed, type ValueChange } from "../kit/index.ts";
import { groupEvents } from "../log/event-groups.ts";
import { EventLines } from "../log/event-lines.tsx";

const BOOKKEEPING = ["HistoryChanged", "RequestSettled", "Redone", "Amended"];

/** What a history command would do, before it is done. */
export function Consequences({ preview, by }: { preview: Previewed; by: string }) {
  const { struck, restored, changes, seqs } = preview;
  const unlisted = seqs.length - struck.length - restored.length;
  const instead = groupEvents(preview.events.filter(({ type }) => !BOOKKEEPING.includes(type)));
  return (
    <>
      {instead.shown.length > 0 && (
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
      )}
      <Changes changes={changes} />
      <Entries title="Struck from the story" entries={struck} />
      <Entries title="Brought back" entries={restored} />
      {unlisted > 0 && <p class="hint">And {unlisted.toLocaleString()} more entries.</p>}
    </>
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
