import "./history.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import {
  type ArgsOf,
  Button,
  Checkbox,
  Dialog,
  isGm,
  openDialog,
  Refusal,
  seat,
  seatName,
  TextField,
  useAction,
  usePreview,
  useRealDice,
} from "../kit/index.ts";
import { Consequences } from "./consequences.tsx";

type HistoryCommand = "undo" | "redo" | "rewind" | "amend" | "request.approve";

/** The fields and arguments for a reason. A GM's reason is private unless they choose to share it. */
export function useReason(required = false) {
  const [reason, setReason] = useState("");
  const [share, setShare] = useState(false);
  const fields = (
    <>
      <TextField
        label={required ? "Reason" : "Reason, if you like"}
        required={required}
        value={reason}
        onChange={setReason}
      />
      {isGm.value && reason && <Checkbox label="Tell the players why" value={share} onChange={setShare} />}
    </>
  );
  return { fields, args: { reason, share_reason: share } };
}

interface Props<N extends HistoryCommand> {
  title: string;
  verb: string;
  command: N;
  args: ArgsOf<N>;
  /** The seat that sent the command being amended or approved. */
  by?: string;
  disabled?: boolean;
  onClose(): void;
  children?: ComponentChildren;
}

/**
 * Previews a history command, then sends it with `expect`, so that it does what was previewed or is refused.
 */
export function ChangeDialog<N extends HistoryCommand>({ command, args, verb, onClose, ...props }: Props<N>) {
  const [anyway, setAnyway] = useState(false);
  const action = useAction();
  const reason = useReason();
  const dice = useRealDice();
  const preview = usePreview(command, args, anyway);
  const { result } = preview;
  const dependents = result?.struck.filter(({ dependent }) => dependent).length ?? 0;

  // The affected commits as the user last saw them. If play changes the list, they must confirm it again.
  const [read, setRead] = useState<{ args: string; seqs: string }>();
  const listed =
    result && !preview.loading ? { args: JSON.stringify(args), seqs: result.seqs.join() } : undefined;
  useLayoutEffect(() => {
    if (listed && listed.args !== read?.args) setRead(listed);
  });
  const moved = listed && !action.busy && listed.args === read?.args && listed.seqs !== read.seqs;

  const takesReason = command !== "redo" && command !== "request.approve";
  const blocked = !result || preview.loading || moved || props.disabled || (dependents > 0 && !isGm.value);
  const submit = () => {
    if (blocked) return;
    const confirmed = {
      ...args,
      ...(takesReason && reason.args),
      ...(dependents > 0 && { with_dependents: true }),
      expect: result.seqs,
    };
    action.run(command, confirmed, { anyway, faces: dice.faces, done: onClose });
  };
  const askInstead = () =>
    action.run("undo.request", { ...args, reason: reason.args.reason }, { done: onClose });

  return (
    <Dialog
      title={props.title}
      onClose={onClose}
      onSubmit={submit}
      footer={
        <>
          <Refusal of={action} />
          {moved && (
            <div class="notice refusal tone-gold" role="alert">
              <p>The game has moved on since you opened this, and the list has changed.</p>
              <Button small onClick={() => setRead(listed)}>
                I have read it
              </Button>
            </div>
          )}
          <Button onClick={onClose}>Cancel</Button>
          {!isGm.value && (preview.error || dependents > 0) ? (
            <Button kind="primary" busy={action.busy} onClick={askInstead}>
              Ask the GM
            </Button>
          ) : (
            <Button submit kind="primary" disabled={blocked} busy={action.busy}>
              {dependents ? `${verb}, and strike ${dependents} more` : verb}
            </Button>
          )}
        </>
      }
    >
      {props.children}
      {!action.busy && <Refusal of={{ error: preview.error, sendAnyway: () => setAnyway(true) }} />}
      {preview.loading && !result && <p class="muted">Working out what would change…</p>}
      {result && <Consequences preview={result} by={seatName(props.by ?? seat.value)} />}
      {result?.rolls && dice.control}
      {takesReason && reason.fields}
    </Dialog>
  );
}

export function openUndo(seq?: number): void {
  const title = seq ? `Undo #${seq}` : "Undo the last thing done";
  openDialog((close) => (
    <ChangeDialog title={title} verb="Undo" command="undo" args={{ seq }} onClose={close} />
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

export function openRewind(args: ArgsOf<"rewind">): void {
  const point = args.start_of ? `the start of this ${args.start_of}` : (args.bookmark ?? `#${args.to}`);
  openDialog((close) => (
    <ChangeDialog title={`Rewind to ${point}`} verb="Rewind" command="rewind" args={args} onClose={close} />
  ));
}
