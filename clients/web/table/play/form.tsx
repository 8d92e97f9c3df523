// A command's fields are written once, and serve both to send it and to amend it.
import type { ComponentChildren, ComponentType } from "preact";
import {
  type ArgsOf,
  CommandDialog,
  type CommandName,
  openDialog,
  type ResultOf,
  useDraft,
} from "../kit/index.ts";
import { Forecast } from "./checks/forecast.tsx";

export interface FieldsProps<Args> {
  args: Args;
  /** Change some of them. `undefined` takes one away. */
  change(changes: Partial<Args>): void;
}

export interface Form<N extends CommandName, Args extends ArgsOf<N>> {
  title: string;
  submit: string;
  danger?: boolean;
  command: N;
  start: Args;
  Fields: ComponentType<FieldsProps<Args>>;
  /** Whether enough is filled in to send it. */
  ready?(args: NoInfer<Args>): unknown;
  /** Show its odds and its cost first. */
  forecast?: boolean;
  /** Offer to type in real dice. */
  rolls?: boolean;
  /** For a long form: the name under which it is kept until it is sent. */
  draft?: string;
  done?(result: ResultOf<N>, args: Args): void;
}

export const merged = <T extends object>(before: T, changes: Partial<T>): T =>
  Object.fromEntries(
    Object.entries({ ...before, ...changes }).filter(([, value]) => value !== undefined),
  ) as T;

function FormDialog<N extends CommandName, Args extends ArgsOf<N>>(
  props: Form<N, Args> & { onClose(): void },
) {
  const { start, Fields, ready, forecast, done, ...dialog } = props;
  const [args, setArgs] = useDraft(dialog.draft, start);
  const complete = !ready || Boolean(ready(args));
  return (
    <CommandDialog {...dialog} args={args} disabled={!complete} done={(result) => done?.(result, args)}>
      <Fields args={args} change={(changes) => setArgs((before) => merged(before, changes))} />
      {forecast && complete && <Forecast command={dialog.command} args={args} />}
    </CommandDialog>
  );
}

export function openForm<N extends CommandName, Args extends ArgsOf<N> = ArgsOf<N>>(
  form: Form<N, Args>,
): void {
  openDialog((close) => <FormDialog {...form} onClose={close} />);
}

/** A collapsed section, for fields that are rarely changed. */
export function More({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <details class="more">
      <summary>{label}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
