import "./entry.css";
import { useMemo, useState } from "preact/hooks";
import { Badge, canAct, type GameEvent, type LoggedCommit, Menu, seatName } from "../kit/index.ts";
import { play } from "../play/index.tsx";
import { entryMenu } from "./entry-menu.tsx";
import { groupEvents } from "./event-groups.ts";
import { EntryDetails, EventLines } from "./event-lines.tsx";
import { StruckBy } from "./struck-by.tsx";

const LABELS = {
  override: "GM's override",
  acting_for: "GM acting for a player",
  approved: "approved by the GM",
};

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function labelsOf(events: readonly GameEvent[]): string[] {
  return events.flatMap((event) => {
    if (event.type === "Labelled") return [LABELS[event.label]];
    return event.type === "Amended" ? [`amends #${event.seq}`] : [];
  });
}

export function Entry({ entry }: { entry: LoggedCommit }) {
  const { seq, events, struck } = entry;
  const groups = useMemo(() => groupEvents(events), [events]);
  const [open, setOpen] = useState(false);
  const secret = events.every(({ audience }) => audience);
  const labels = labelsOf(events);
  const sums = groups.targets.size + groups.unrolled.length;
  const time = new Date(entry.time ?? 0);
  return (
    <li class={`entry${struck ? " struck" : ""}${secret ? " secret" : ""}`} data-seq={seq}>
      <div class="entry-body">
        <div class="entry-lines">
          <EventLines groups={groups} by={seatName(entry.seat)} marked={!secret} />
        </div>
        <div class="entry-labels">
          {struck && entry.struck_by !== undefined && <StruckBy seq={entry.struck_by} />}
          {secret && (
            <Badge tone="secret" icon="lock">
              {events.some(({ audience }) => audience?.length) ? "private" : "GM only"}
            </Badge>
          )}
          {labels.map((label) => (
            <Badge key={label} tone="gold">
              {label}
            </Badge>
          ))}
          {sums + groups.collapsed.length > 0 && (
            <button type="button" class="disclose" aria-expanded={open} onClick={() => setOpen(!open)}>
              {sums ? "Breakdown" : "Details"}
            </button>
          )}
        </div>
        {open && <EntryDetails groups={groups} />}
        {!struck && canAct.value && play.EntryActions && <play.EntryActions entry={entry} />}
      </div>
      <div class="entry-margin">
        <Menu small label={`Actions for #${seq}`} items={() => entryMenu(entry)}>
          <time dateTime={time.toISOString()} title={`${seatName(entry.seat)}, ${WHEN.format(time)}`}>
            #{seq}
          </time>
        </Menu>
      </div>
    </li>
  );
}
