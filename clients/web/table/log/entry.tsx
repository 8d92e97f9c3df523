import "./entry.css";
import { useMemo, useState } from "preact/hooks";
import { InsertWhatTheyDid } from "../history/insert.tsx";
import { Badge, canAct, isGm, Menu, seatName } from "../kit/index.ts";
import { play } from "../play/index.tsx";
import { entryMenu } from "./entry-menu.tsx";
import { groupEvents } from "./event-groups.ts";
import { EntryDetails, EventLines } from "./event-lines.tsx";
import type { Row } from "./rows.ts";
import { isRevision, placedOf } from "./story.ts";
import { StruckBy } from "./struck-by.tsx";

const LABELS = {
  override: "GM's override",
  acting_for: "GM acting for a player",
  approved: "approved by the GM",
};

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const VERSIONS = {
  changed: "amended",
  inserted: "inserted",
  moved: "moved here",
  restored: "restored",
  replayed: "revised",
  passed: "passed",
};
const TOOLS = { undo: "undo", redo: "redo", rewind: "rewind", amend: "amend", revise: "revision" };
const NAMED_IN_A_LABEL = 3;

/** Such as "undo of #12 by GM". Only a GM is told which entries were edited. */
function revisionLabel({ events, seat }: Row): string {
  const tool = events.find((event) => event.type === "HistoryChanged")?.tool ?? "revise";
  const edited = events.find((event) => event.type === "StoryRevised")?.edited ?? [];
  const named = edited.length > 0 && edited.length <= NAMED_IN_A_LABEL;
  return `${TOOLS[tool]}${named ? ` of ${edited.map((seq) => `#${seq}`).join(", ")}` : ""} by ${seatName(seat)}`;
}

function labelsOf(entry: Row): string[] {
  const { events } = entry;
  const placed = placedOf(entry);
  const inItsPlace = placed?.entry === entry.number;
  return [
    ...(inItsPlace ? [VERSIONS[placed.how]] : []),
    ...(isRevision(events) && !placed ? [revisionLabel(entry)] : []),
    ...events.flatMap((event) => {
      if (event.type === "Labelled") return [LABELS[event.label]];
      return event.type === "Amended" && !inItsPlace ? [`amends #${placed?.entry ?? event.seq}`] : [];
    }),
  ];
}

export interface EntryProps {
  entry: Row;
  /** It was opened from a search, and is marked. */
  sought?: boolean;
  /** Given while the log is narrowed. */
  showInPlace?(entry: Row): void;
}

export function Entry({ entry, sought, showInPlace }: EntryProps) {
  const { number, events, struck } = entry;
  const groups = useMemo(() => groupEvents(events), [events, isGm.value]);
  const [open, setOpen] = useState(false);
  const secret = events.every(({ audience }) => audience);
  const labels = labelsOf(entry);
  const sums = groups.targets.size + groups.unrolled.length;
  const time = new Date(entry.time ?? 0);
  return (
    <li
      class={`entry${struck ? " struck" : ""}${secret ? " secret" : ""}${sought ? " sought" : ""}`}
      data-seq={number}
    >
      <div class="entry-body">
        <div class="entry-lines">
          <EventLines groups={groups} by={seatName(entry.seat)} marked={!secret} />
        </div>
        <div class="entry-labels">
          {struck && entry.struck_by !== undefined && <StruckBy seq={entry.struck_by} entry={entry} />}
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
          {showInPlace && (
            <button type="button" class="disclose" onClick={() => showInPlace(entry)}>
              Show in its place
            </button>
          )}
        </div>
        {open && <EntryDetails groups={groups} />}
        {!struck && canAct.value && isGm.value && <InsertWhatTheyDid entry={entry} />}
        {!struck && canAct.value && play.EntryActions && <play.EntryActions entry={entry} />}
      </div>
      <div class="entry-margin">
        <Menu small label={`Actions for #${number}`} items={() => entryMenu(entry)}>
          <time dateTime={time.toISOString()} title={`${seatName(entry.seat)}, ${WHEN.format(time)}`}>
            #{number}
          </time>
        </Menu>
      </div>
    </li>
  );
}
