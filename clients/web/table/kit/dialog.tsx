import { signal } from "@preact/signals";
import { type ComponentChildren, Fragment } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.tsx";

/** Shows a `dialog` element for as long as it is mounted, and then gives the focus back. */
export function useModal() {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    const opener = document.activeElement as HTMLElement | null;
    dialog?.showModal();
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

/** A modal dialog, which on a phone is a sheet from the bottom edge. */
export function Dialog({ title, onClose, onSubmit, footer, wide, children }: DialogProps) {
  const ref = useModal();
  const heading = useId();
  useLayoutEffect(() => focusFirstField(ref.current), []);
  // A dialog that gives way to another is closed too, and that must not close the other.
  const closed = (event: Event) => (event.currentTarget as Element).isConnected && onClose();
  return (
    <dialog ref={ref} class={`dialog${wide ? " wide" : ""}`} aria-labelledby={heading} onClose={closed}>
      <form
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
          <Button kind="quiet" icon="close" label="Close" onClick={onClose} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text must scroll by keyboard */}
        <div class="dialog-body stack" tabIndex={0}>
          {children}
        </div>
        {footer && <div class="dialog-foot">{footer}</div>}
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

export function OpenDialogs() {
  return (
    <>
      {opened.value.map(({ key, content }) => (
        <Fragment key={key}>{content}</Fragment>
      ))}
    </>
  );
}
