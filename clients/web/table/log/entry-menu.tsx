import { AmendDialog, isAmendable } from "../history/amend.tsx";
import { BookmarkDialog } from "../history/bookmark-and-fork.tsx";
import { openRedo, openRewind, openUndo } from "../history/change-dialog.tsx";
import { CorrectDialog } from "../history/correct.tsx";
import { AskUndoDialog } from "../history/requests.tsx";
import { viewAt } from "../history/view-override.ts";
import {
  CommandDialog,
  canAct,
  head,
  isGm,
  type LoggedCommit,
  type MenuItem,
  openDialog,
  role,
  seat,
} from "../kit/index.ts";
import { play } from "../play/index.tsx";
import { summarize } from "./event-groups.ts";
import { toolOf } from "./struck-by.tsx";

export function entryMenu(entry: LoggedCommit): (MenuItem | false | undefined)[] {
  const look: MenuItem = {
    label: "See the table as it was here",
    icon: "eye",
    onSelect: () => viewAt(entry.seq),
  };
  if (!canAct.value) return [look];
  return [
    ...(entry.struck ? [] : (play.entryMenu?.(entry) ?? [])),
    ...(isGm.value ? gmItems(entry) : playerItems(entry)),
    look,
  ];
}

function playerItems(entry: LoggedCommit): MenuItem[] {
  if (!entry.game || entry.struck || role.value === "spectator") return [];
  const request = () =>
    openDialog((close) => <AskUndoDialog seq={entry.seq} what={summarize(entry.events)} onClose={close} />);
  const ask: MenuItem = { label: "Ask the GM to undo…", icon: "people", onSelect: request };
  const own = entry.seat === seat.value && !entry.events.some(({ type }) => type === "RollMade");
  return own ? [{ label: "Undo…", icon: "undo", onSelect: () => openUndo(entry.seq) }, ask] : [ask];
}

function gmItems(entry: LoggedCommit): (MenuItem | false | undefined)[] {
  const { seq, events, struck_by } = entry;
  const stands = entry.game && !entry.struck;
  const undoes = events.some((event) => event.type === "HistoryChanged" && /undo|rewind/.test(event.tool));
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
      <p>Its words go from every screen and every later export. Any dice stay. There is no way back.</p>
    </CommandDialog>
  );
  return [
    stands && { label: "Undo…", icon: "undo", onSelect: () => openUndo(seq) },
    stands &&
      isAmendable(entry) && {
        label: "Amend, keeping the dice…",
        icon: "edit",
        onSelect: () => openDialog((close) => <AmendDialog entry={entry} onClose={close} />),
      },
    undoes && { label: "Redo…", icon: "redo", onSelect: () => openRedo(seq) },
    (struckWith === "undo" || struckWith === "rewind") && {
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
    seq < head.value && { label: "Rewind to here…", icon: "rewind", onSelect: () => openRewind({ to: seq }) },
    {
      label: "Bookmark…",
      icon: "bookmark",
      onSelect: () => openDialog((close) => <BookmarkDialog seq={seq} onClose={close} />),
    },
    events.some(({ words }) => words) && {
      label: "Withdraw the text…",
      icon: "trash",
      danger: true,
      onSelect: () => openDialog(withdraw),
    },
  ];
}
