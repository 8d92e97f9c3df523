import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ArgsOf, CommandName, ResultOf, RollbookError } from "../../client/src/index.ts";
import { discardDraft } from "../session/drafts.ts";
import { type SendOptions, warn } from "../session/outbox.ts";
import { canAct, send } from "../session/session.ts";
import { Button, type ButtonProps } from "./button.tsx";
import { Dialog, type DialogProps, openDialog } from "./dialog.tsx";
import { useRealDice } from "./real-dice.tsx";
import { Refusal, type Refused } from "./refusal.tsx";
import { guardUntil } from "./tap-guard.ts";

export interface RunOptions<N extends CommandName> extends SendOptions {
  /** Called once it is stored, also if that took "Do it anyway". */
  done?(result: ResultOf<N>): void;
}

export interface Action extends Refused {
  error?: RollbookError;
  busy: boolean;
  /** How far the server has come, if the work is long. */
  percent?: number;
  /** Ignored while the last one is unanswered, so a double tap does it once. */
  run<N extends CommandName>(name: N, args: ArgsOf<N>, options?: RunOptions<N>): void;
  clear(): void;
}

const sendGuarded: typeof send = (name, args, options) => {
  const answered = send(name, args, options);
  guardUntil(answered);
  return answered;
};

/**
 * Sends commands from one place on the page. Show `<Refusal of={action} />` there. `input` is what the command
 * is made from: a refusal goes when that changes, so "Do it anyway" never sends what the form no longer shows.
 */
export function useAction(input?: unknown): Action {
  const [state, setState] = useState<Pick<Action, "busy" | "percent" | "error" | "sendAnyway">>({
    busy: false,
  });
  const sending = useRef(false);
  const gone = useRef(false);
  useEffect(
    () => () => {
      gone.current = true;
    },
    [],
  );
  const entered = JSON.stringify(input);
  const sent = useRef(entered);
  const run: Action["run"] = (name, args, options = {}) => {
    if (sending.current) return;
    sending.current = true;
    sent.current = entered;
    setState({ busy: true });
    sendGuarded(name, args, { ...options, onProgress: (percent) => setState({ busy: true, percent }) })
      .finally(() => (sending.current = false))
      .then(
        (result) => {
          setState({ busy: false });
          options.done?.(result);
        },
        (error) => {
          setState({ busy: false, error, sendAnyway: () => run(name, args, { ...options, anyway: true }) });
          if (gone.current) warn({ title: "That was not done", message: error.message });
        },
      );
  };
  const outdated = sent.current !== entered && { error: undefined, sendAnyway: undefined };
  return { ...state, ...outdated, run, clear: () => setState({ busy: sending.current }) };
}

/** Sends a command from a control that closes at once, such as a menu. A refusal opens in a dialog. */
export function act<N extends CommandName>(
  name: N,
  args: ArgsOf<N>,
  options: RunOptions<N> = {},
): Promise<void> {
  return sendGuarded(name, args, options).then(options.done, (error: RollbookError) =>
    openDialog((close) => {
      const sendAnyway = () => {
        close();
        act(name, args, { ...options, anyway: true });
      };
      return (
        <Dialog title="That was not done" onClose={close}>
          <Refusal of={{ error, sendAnyway }} lasting />
        </Dialog>
      );
    }),
  );
}

interface Sends<N extends CommandName> {
  command: N;
  args: ArgsOf<N>;
  done?(result: ResultOf<N>): void;
}

interface CommandButtonProps<N extends CommandName> extends Sends<N>, ButtonProps {
  /** What it acts on, where neither its arguments nor its text say: for End turn, whose turn it is. */
  about?: unknown;
}

/** A button that sends one command, and shows a refusal right after itself. */
export function CommandButton<N extends CommandName>(props: CommandButtonProps<N>) {
  const { command, args, done, about, disabled, ...button } = props;
  const action = useAction([args, about]);
  return (
    <>
      <Button
        {...button}
        disabled={disabled || !canAct.value}
        busy={action.busy}
        sends={JSON.stringify([command, args, about])}
        onClick={() => action.run(command, args, { done })}
      />
      <Refusal of={action} />
    </>
  );
}

interface CommandDialogProps<N extends CommandName>
  extends Sends<N>,
    Pick<DialogProps, "title" | "onClose" | "wide" | "draft"> {
  /** The text of the button that sends it. */
  submit: string;
  danger?: boolean;
  disabled?: boolean;
  /** Offer to type in real dice. */
  rolls?: boolean;
  children?: ComponentChildren;
}

/** A form that sends one command, and closes once it is stored. */
export function CommandDialog<N extends CommandName>(props: CommandDialogProps<N>) {
  const dice = useRealDice(props.command, props.disabled ? undefined : props.args);
  const action = useAction([props.args, dice.typed]);
  const { draft } = props;
  const cancel = () => {
    if (draft) discardDraft(draft);
    props.onClose();
  };
  const off = props.disabled || !canAct.value;
  const done = (result: ResultOf<N>) => {
    props.onClose();
    props.done?.(result);
  };
  return (
    <Dialog
      title={props.title}
      wide={props.wide}
      draft={draft}
      onClose={props.onClose}
      onSubmit={() => off || action.run(props.command, props.args, { typed: dice.typed, draft, done })}
      footer={
        <>
          <Refusal of={action} />
          <Button onClick={cancel}>Cancel</Button>
          <Button submit kind={props.danger ? "danger" : "primary"} disabled={off} busy={action.busy}>
            {props.submit}
          </Button>
        </>
      }
    >
      {props.children}
      {props.rolls && dice.control}
    </Dialog>
  );
}
