import { signal } from "@preact/signals";
import { type ComponentChildren, Fragment } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { discardDraft, readDraft } from "../session/drafts.ts";
import { catchBack } from "./back-button.ts";
import { Button } from "./button.tsx";
import { Notice } from "./section.tsx";
import { useTypedWork } from "./typed-work.ts";

function show(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  catchBack();
}

/** Shows a `dialog` element for as long as it is mounted, and then gives the focus back. */
export function useModal() {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    const opener = document.activeElement as HTMLElement | null;
    show(dialog);
    return () => {
      dialog?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return ref;
}

export interface DialogProps {
  title: string;
  onClose(): void;
  /** Called for Enter in a field, and for a `submit` button. */
  onSubmit?(): void;
  footer?: ComponentChildren;
  wide?: boolean;
  /** The name under which `useDraft` keeps its fields. Without one, it asks before typed text is lost. */
  draft?: string;
  children?: ComponentChildren;
}

/** A dialog with no field focuses its heading. Enter there submits it, unless the action is destructive. */
function submitOnEnter({ key, repeat, currentTarget }: KeyboardEvent): void {
  if (key !== "Enter" || repeat) return;
  const form = (currentTarget as HTMLElement).closest("form");
  form?.querySelector<HTMLElement>("[type=submit]:not(.danger)")?.click();
}

export function focusFirstField(dialog: Element | null | undefined): void {
  // On a touch screen, focusing a field would cover the dialog with the keyboard.
  const typing = matchMedia("(pointer: fine)").matches;
  const field = typing ? dialog?.querySelector<HTMLElement>("input, select, textarea") : undefined;
  (field ?? dialog?.querySelector("h2"))?.focus();
}

/** Says that a dialog has opened on a draft, and offers to start afresh. */
function ResumedDraft({ name }: { name: string }) {
  const [resumed, setResumed] = useState(() => readDraft(name) !== undefined);
  const discard = () => {
    discardDraft(name);
    setResumed(false);
  };
  if (!resumed) return null;
  return (
    <Notice tone="plain" icon="edit">
      <p>This is your draft, as you left it.</p>
      <Button small onClick={discard}>
        Discard it
      </Button>
    </Notice>
  );
}

/** A modal dialog, which on a phone is a sheet from the bottom edge. */
export function Dialog({ title, onClose, onSubmit, footer, wide, draft, children }: DialogProps) {
  const ref = useModal();
  const heading = useId();
  useLayoutEffect(() => focusFirstField(ref.current), []);
  const typed = useTypedWork(draft !== undefined);
  const [asking, setAsking] = useState(false);
  const dismiss = () => (typed.atRisk() ? setAsking(true) : onClose());
  const cancelled = (event: Event) => {
    // A file picker's cancel bubbles up to here.
    if (event.target !== ref.current || !typed.atRisk()) return;
    event.preventDefault();
    setAsking(true);
  };
  const closed = (event: Event) => {
    // A dialog that gives way to another is closed too, and that must not close the other.
    if (!(event.currentTarget as Element).isConnected) return;
    // Back and a second Escape cannot be prevented, only undone.
    if (typed.atRisk()) show(ref.current);
    dismiss();
  };
  const question = (
    <>
      <p class="dialog-question" role="alert">
        Discard what you typed?
      </p>
      <Button onClick={onClose}>Discard</Button>
      <Button kind="primary" onClick={() => setAsking(false)}>
        Keep writing
      </Button>
    </>
  );
  return (
    <dialog
      ref={ref}
      class={`dialog${wide ? " wide" : ""}`}
      aria-labelledby={heading}
      onCancel={cancelled}
      onClose={closed}
    >
      <form
        onInput={(event) => {
          typed.onInput(event);
          setAsking(false);
        }}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.();
        }}
      >
        <div class="dialog-head">
          <h2 id={heading} tabIndex={-1} onKeyDown={submitOnEnter}>
            {title}
          </h2>
          <Button kind="quiet" icon="close" label="Close" onClick={dismiss} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text must scroll by keyboard */}
        <div class="dialog-body stack" tabIndex={0}>
          {draft && <ResumedDraft name={draft} />}
          {children}
        </div>
        {asking && <div class="dialog-foot">{question}</div>}
        {footer && (
          <div class="dialog-foot" hidden={asking}>
            {footer}
          </div>
        )}
      </form>
    </dialog>
  );
}

const opened = signal<readonly { key: number; content: ComponentChildren }[]>([]);
let count = 0;

/** Open a dialog from anywhere: `openDialog((close) => <Rename onClose={close} />)`. */
export function openDialog(make: (close: () => void) => ComponentChildren): void {
  const key = count++;
  const close = () => (opened.value = opened.value.filter((each) => each.key !== key));
  opened.value = [...opened.value, { key, content: make(close) }];
}

/** Tells one top dialog from the next. */
export const topDialogKey = (): number | undefined => opened.value.at(-1)?.key;

export function OpenDialogs() {
  return (
    <>
      {opened.value.map(({ key, content }) => (
        <Fragment key={key}>{content}</Fragment>
      ))}
    </>
  );
}
