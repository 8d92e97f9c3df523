import { type ArgsOf, Button, head, isGm, Notice, openDialog, useQuery } from "../kit/index.ts";
import { summarize } from "../log/event-groups.ts";
import type { Row } from "../log/rows.ts";
import { ChangeDialog } from "./change-dialog.tsx";

const LOOKED_BACK = 100;

/** Undo does not take back a rewind, as someone who presses Ctrl+Z straight after one expects it to. */
function AfterRewind({ onClose }: { onClose(): void }) {
  const recent = useQuery("log", { before: head.value + 1, limit: LOOKED_BACK }).result?.commits;
  const last = recent?.findLast(
    ({ game, events }) => game || events.some(({ type }) => type === "HistoryChanged"),
  );
  if (!last?.events.some((event) => event.type === "HistoryChanged" && event.tool === "rewind")) return null;
  const redo = () => {
    onClose();
    openRedo(last.seq);
  };
  return (
    <Notice icon="rewind">
      <p>You have just rewound the table. Undo goes further back. Redo takes the rewind back.</p>
      <Button small icon="redo" onClick={redo}>
        Redo instead
      </Button>
    </Notice>
  );
}

/** Of an amend or a revision, this takes it back. */
export function openUndo(seq?: number): void {
  const title = seq ? `Undo #${seq}` : "Undo the last thing done";
  openDialog((close) => (
    <ChangeDialog title={title} verb="Undo" command="undo" args={{ seq }} onClose={close}>
      {!seq && isGm.value && <AfterRewind onClose={close} />}
    </ChangeDialog>
  ));
}

/** The GM's undo of an entry, in whichever version it stands. */
export function openUndoOf({ seq, number, events }: Row): void {
  openDialog((close) => (
    <ChangeDialog
      title={`Undo #${number}`}
      verb="Undo"
      command="undo"
      args={{ seq, whole_entry: true }}
      edits={[{ op: "strike", seq }]}
      quoted={seq}
      onClose={close}
    >
      <blockquote class="quoted">{summarize(events, 2)}</blockquote>
    </ChangeDialog>
  ));
}

export function openRedo(seq?: number): void {
  openDialog((close) => (
    <ChangeDialog
      title="Redo, with the same dice"
      verb="Redo"
      command="redo"
      args={{ seq }}
      onClose={close}
    />
  ));
}

export function openRestore({ seq, number, events }: Row): void {
  openDialog((close) => (
    <ChangeDialog
      title={`Restore #${number}`}
      verb="Restore"
      command="revise"
      args={{ edits: [{ op: "restore", seq }] }}
      quoted={seq}
      onClose={close}
    >
      <blockquote class="quoted">{summarize(events, 2)}</blockquote>
    </ChangeDialog>
  ));
}

export function openRewind(args: ArgsOf<"rewind">): void {
  const point = args.start_of ? `the start of this ${args.start_of}` : (args.bookmark ?? `#${args.to}`);
  openDialog((close) => (
    <ChangeDialog title={`Rewind to ${point}`} verb="Rewind" command="rewind" args={args} onClose={close} />
  ));
}
