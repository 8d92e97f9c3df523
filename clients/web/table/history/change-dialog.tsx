import "./history.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import {
  Button,
  Checkbox,
  Dialog,
  type GameEvent,
  isGm,
  PickOne,
  Refusal,
  seat,
  seatName,
  TextField,
  useAction,
  useRealDice,
} from "../kit/index.ts";
import { Consequences } from "./consequences.tsx";
import { type Change, type HistoryCommand, usePlan } from "./plan.ts";
import { Decisions, Lead, Working } from "./revision-preview.tsx";

/** A shared reason goes to whoever sees any of the change's `events`. */
function Sharing(props: { events?: readonly GameEvent[]; value: boolean; onChange(share: boolean): void }) {
  const { events = [], ...control } = props;
  const seats = new Set(events.flatMap(({ audience }) => audience ?? []));
  const open = events.length === 0 || events.some(({ audience }) => !audience);
  if (!open && seats.size === 0) return <p class="hint">No player sees this change, so none is told why.</p>;
  const hint = open ? undefined : `Only those who see the change: ${[...seats].map(seatName).join(", ")}.`;
  return <Checkbox label="Tell the players why" hint={hint} {...control} />;
}

/** The fields and arguments for a reason. A GM's reason is private unless they choose to share it. */
export function useReason(required = false) {
  const [reason, setReason] = useState("");
  const [share, setShare] = useState(false);
  const fields = (events?: readonly GameEvent[]) => (
    <>
      <TextField
        label={required ? "Reason" : "Reason, if you like"}
        required={required}
        value={reason}
        onChange={setReason}
      />
      {isGm.value && reason && <Sharing events={events} value={share} onChange={setShare} />}
    </>
  );
  return { fields, args: { reason, share_reason: share } };
}

interface Props<N extends HistoryCommand> extends Change<N> {
  title: string;
  verb: string;
  /** The seat that sent the command being amended or approved. */
  by?: string;
  /** The children are a form, which may be long. What matters is then kept in sight, above the buttons. */
  form?: boolean;
  /** Shown above the buttons too. */
  status?: ComponentChildren;
  /** The commit that the children quote, which need not be listed again. */
  quoted?: number;
  wide?: boolean;
  onClose(): void;
  children?: ComponentChildren;
}

/**
 * Previews a history command, then sends it with `expect`, so that it does what was previewed or is refused.
 */
export function ChangeDialog<N extends HistoryCommand>({ verb, onClose, form, ...props }: Props<N>) {
  const reason = useReason();
  const [entered, setEntered] = useState("");
  const action = useAction([props.args, reason.args, entered]);
  const plan = usePlan(props, action.busy);
  const { command, args, preview, anyway, striking } = plan;
  const { result } = preview;
  const dice = useRealDice(command, result?.rolls && !action.busy ? args : undefined, anyway);
  const typed = result?.rolls ? dice.typed : undefined;
  useLayoutEffect(() => setEntered(JSON.stringify(typed)));

  // The affected commits as the user last saw them. If play changes the list, they must confirm it again.
  const [read, setRead] = useState<{ args: string; seqs: string }>();
  const listed =
    result && !preview.loading
      ? { args: JSON.stringify([args, anyway]), seqs: result.seqs.join() }
      : undefined;
  useLayoutEffect(() => {
    if (listed && listed.args !== read?.args) setRead(listed);
  });
  const moved = listed && !action.busy && listed.args === read?.args && listed.seqs !== read.seqs;

  const takesReason = props.command !== "redo" && props.command !== "request.approve";
  const blocked = !result || preview.loading || moved || (striking > 0 && !isGm.value);
  const submit = () => {
    if (blocked) return;
    const confirmed = { ...args, ...(takesReason && reason.args), expect: result.seqs };
    action.run(command, confirmed, { anyway, typed, done: onClose });
  };
  const askInstead = () =>
    action.run("undo.request", { ...props.args, reason: reason.args.reason }, { done: onClose });

  const lead = (
    <>
      {!action.busy && <Refusal of={{ error: preview.error, sendAnyway: plan.doItAnyway }} />}
      <Lead preview={preview} />
    </>
  );
  return (
    <Dialog
      title={props.title}
      wide={props.wide}
      onClose={onClose}
      onSubmit={submit}
      footer={
        <>
          {props.status}
          {form && lead}
          {action.percent !== undefined && <Working label="Changing the past" percent={action.percent} />}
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
          {!isGm.value && (preview.error || striking > 0) ? (
            <Button kind="primary" busy={action.busy} onClick={askInstead}>
              Ask the GM
            </Button>
          ) : (
            <Button submit kind="primary" disabled={blocked} busy={action.busy}>
              {striking ? `${verb}, and strike ${striking} more` : verb}
            </Button>
          )}
        </>
      }
    >
      {props.children}
      {!form && lead}
      {plan.dependents > 0 && isGm.value && (
        <PickOne
          label="What followed"
          options={[
            ["keep", "Keep it"],
            ["strike", `Strike ${plan.dependents} ${plan.dependents === 1 ? "entry" : "entries"}`],
          ]}
          hint={
            plan.later === "keep"
              ? "Later play is decided again, on the same dice."
              : "What rests on this is struck with it."
          }
          value={plan.later}
          onChange={plan.setLater}
        />
      )}
      <Decisions plan={plan} />
      {result && (
        <Consequences preview={result} quoted={props.quoted} by={seatName(props.by ?? seat.value)} />
      )}
      {result?.rolls && dice.control}
      {takesReason && reason.fields(result?.rolls ? undefined : result?.events)}
    </Dialog>
  );
}
