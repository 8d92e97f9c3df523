import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ArgsOf, CommandName, CommandOptions, ResultOf, RollbookError } from "../../client/src/index.ts";
import { canAct, send } from "../session/session.ts";
import { Button, type ButtonProps } from "./button.tsx";
import { Dialog, type DialogProps, openDialog } from "./dialog.tsx";
import { useRealDice } from "./dice.tsx";
import { Icon } from "./icon.tsx";
import { guardUntil } from "./tap-guard.ts";

export interface RunOptions<N extends CommandName> extends CommandOptions {
  /** Called once it is stored, also if that took "Do it anyway". */
  done?(result: ResultOf<N>): void;
}

export interface Refused {
  error?: { message: string; anyway?: boolean };
  /** Send the refused command again, as the GM's override. */
  sendAnyway?(): void;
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

/** Sends commands from one place on the page. Show `<Refusal of={action} />` there. */
export function useAction(): Action {
  const [state, setState] = useState<Pick<Action, "busy" | "percent" | "error" | "sendAnyway">>({
    busy: false,
  });
  const sending = useRef(false);
  const run: Action["run"] = (name, args, options = {}) => {
    if (sending.current) return;
    sending.current = true;
    setState({ busy: true });
    sendGuarded(name, args, { ...options, onProgress: (percent) => setState({ busy: true, percent }) })
      .finally(() => (sending.current = false))
      .then(
        (result) => {
          setState({ busy: false });
          options.done?.(result);
        },
        (error) =>
          setState({ busy: false, error, sendAnyway: () => run(name, args, { ...options, anyway: true }) }),
      );
  };
  return { ...state, run, clear: () => setState({ busy: sending.current }) };
}

/** Why an action, a query or a preview was refused. */
export function Refusal({ of: { error, sendAnyway } }: { of: Refused }) {
  if (!error) return null;
  return (
    <div class="notice refusal tone-bad" role="alert">
      <Icon name="alert" />
      <p>{error.message}</p>
      {error.anyway && sendAnyway && (
        <Button small onClick={sendAnyway}>
          Do it anyway
        </Button>
      )}
    </div>
  );
}

/** Sends a command from a control that closes at once, such as a menu. A refusal opens in a dialog. */
export function act<N extends CommandName>(name: N, args: ArgsOf<N>, options: RunOptions<N> = {}): void {
  sendGuarded(name, args, options).then(options.done, (error: RollbookError) =>
    openDialog((close) => {
      const sendAnyway = () => {
        close();
        act(name, args, { ...options, anyway: true });
      };
      return (
        <Dialog title="That was not done" onClose={close}>
          <Refusal of={{ error, sendAnyway }} />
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
  faces?: readonly number[];
  /** What it acts on, where neither its arguments nor its text say: for End turn, whose turn it is. */
  about?: unknown;
}

/** A button that sends one command, and shows a refusal right after itself. */
export function CommandButton<N extends CommandName>(props: CommandButtonProps<N>) {
  const { command, args, done, faces, about, disabled, ...button } = props;
  const action = useAction();
  return (
    <>
      <Button
        {...button}
        disabled={disabled || !canAct.value}
        busy={action.busy}
        sends={JSON.stringify([command, args, about])}
        onClick={() => action.run(command, args, { done, faces })}
      />
      <Refusal of={action} />
    </>
  );
}

interface CommandDialogProps<N extends CommandName>
  extends Sends<N>,
    Pick<DialogProps, "title" | "onClose" | "wide"> {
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
  const action = useAction();
  const dice = useRealDice();
  const off = props.disabled || !canAct.value;
  const done = (result: ResultOf<N>) => {
    props.onClose();
    props.done?.(result);
  };
  return (
    <Dialog
      title={props.title}
      wide={props.wide}
      onClose={props.onClose}
      onSubmit={() => off || action.run(props.command, props.args, { faces: dice.faces, done })}
      footer={
        <>
          <Refusal of={action} />
          <Button onClick={props.onClose}>Cancel</Button>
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
