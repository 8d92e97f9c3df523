import { AmendDialog, isAmendable } from "../history/amend.tsx";
import { BookmarkDialog } from "../history/bookmark-and-fork.tsx";
import { CorrectDialog } from "../history/correct.tsx";
import { openHowMade } from "../history/how-made.tsx";
import { openInsert } from "../history/insert.tsx";
import { AskUndoDialog } from "../history/requests.tsx";
import { openSince } from "../history/since.tsx";
import { openRedo, openRestore, openRewind, openUndo, openUndoOf } from "../history/undo-redo-rewind.tsx";
import { viewAt } from "../history/view-override.ts";
import { CommandDialog, canAct, head, isGm, type MenuItem, openDialog, role, seat } from "../kit/index.ts";
import { play } from "../play/index.tsx";
import { screens } from "../play/screens.ts";
import { summarize } from "./event-groups.ts";
import type { Row } from "./rows.ts";
import { happensAt, placedOf } from "./story.ts";
import { toolOf } from "./struck-by.tsx";

/** Where in the log a row is read: a version in its place, and anything else where it was stored. */
export const pointOf = (entry: Row): number =>
  placedOf(entry)?.entry === entry.number ? happensAt(entry) : entry.seq;

export function entryMenu(entry: Row): (MenuItem | false | undefined)[] {
  const look: MenuItem = {
    label: "See the table as it was here",
    icon: "eye",
    onSelect: () => viewAt(pointOf(entry)),
  };
  if (!canAct.value) return [look];
  return [
    ...(entry.struck ? [] : (play.entryMenu?.(entry) ?? [])),
    ...(isGm.value ? gmItems(entry) : playerItems(entry)),
    look,
  ];
}

function playerItems(entry: Row): MenuItem[] {
  if (!entry.game || entry.struck || role.value === "spectator") return [];
  const request = () => openDialog((close) => <AskUndoDialog entry={entry} onClose={close} />);
  const ask: MenuItem = { label: "Ask the GM to undo…", icon: "people", onSelect: request };
  const own =
    entry.seat === seat.value && !placedOf(entry) && !entry.events.some(({ type }) => type === "RollMade");
  return own ? [{ label: "Undo…", icon: "undo", onSelect: () => openUndo(entry.seq) }, ask] : [ask];
}

const PASSING_EVENTS = /^(TurnEnded|TurnDelayed|Encounter|Said)/;

/** Whether it makes something so from then on, as an equip or a perk does, and a roll or a turn does not. */
const isLasting = ({ events }: Row): boolean =>
  !events.some((event) => PASSING_EVENTS.test(event.type) || (event.type === "RollMade" && event.outcome));

function gmItems(entry: Row): (MenuItem | false | undefined)[] {
  const { seq, events, struck_by } = entry;
  const stands = entry.game && !entry.struck;
  const undoes = events.some((event) => event.type === "HistoryChanged" && /undo|rewind/.test(event.tool));
  const tool = events.find((event) => event.type === "HistoryChanged")?.tool;
  const revises = (tool === "amend" || tool === "revise") && struck_by === undefined;
  const creation = (entry.deed ?? entry.command)?.name === "character.create" && screens().builderSteps;
  const made = creation && events.find((event) => event.type === "CharacterCreated");
  const point = pointOf(entry);
  const struckWith = entry.struck && struck_by !== undefined && toolOf(struck_by);
  const withdraw = (close: () => void) => (
    <CommandDialog
      title="Withdraw this text?"
      submit="Withdraw for good"
      danger
      command="text.withdraw"
      args={{ seq }}
      onClose={close}
    >
      <blockquote class="quoted">{summarize(events)}</blockquote>
      <p>
        Its words, and those of its earlier versions, go from every screen and every later export. Any dice
        stay. There is no way back.
      </p>
    </CommandDialog>
  );
  return [
    stands && { label: "Undo…", icon: "undo", onSelect: () => openUndoOf(entry) },
    stands &&
      made && {
        label: "Edit how they were made…",
        icon: "edit",
        onSelect: () => openHowMade(made.character, made.name),
      },
    stands &&
      isAmendable(entry) && {
        label: "Amend, keeping the dice…",
        icon: "edit",
        onSelect: () => openDialog((close) => <AmendDialog entry={entry} onClose={close} />),
      },
    stands &&
      isLasting(entry) && {
        label: "This was true since…",
        icon: "history",
        onSelect: () => openSince(entry),
      },
    stands && { label: "Insert before this…", icon: "plus", onSelect: () => openInsert(entry) },
    revises && {
      label: tool === "amend" ? "Undo the amend…" : "Undo the revision…",
      icon: "undo",
      onSelect: () => openUndo(seq),
    },
    entry.game &&
      entry.struck &&
      !entry.superseded && { label: "Restore…", icon: "check", onSelect: () => openRestore(entry) },
    undoes && { label: "Redo…", icon: "redo", onSelect: () => openRedo(seq) },
    (struckWith === "undo" || struckWith === "rewind") &&
      !entry.superseded && {
        label: "Redo…",
        icon: "redo",
        onSelect: () => openRedo(struck_by),
      },
    struckWith === "amend" && { label: "Undo the amend…", icon: "undo", onSelect: () => openUndo(struck_by) },
    entry.game && {
      label: "Correct a value…",
      icon: "heart",
      onSelect: () => openDialog((close) => <CorrectDialog entry={entry} onClose={close} />),
    },
    point < head.value && {
      label: "Rewind to here…",
      icon: "rewind",
      onSelect: () => openRewind({ to: point }),
    },
    {
      label: "Bookmark…",
      icon: "bookmark",
      onSelect: () => openDialog((close) => <BookmarkDialog seq={point} onClose={close} />),
    },
    events.some(({ words }) => words) && {
      label: "Withdraw the text…",
      icon: "trash",
      danger: true,
      onSelect: () => openDialog(withdraw),
    },
  ];
}
