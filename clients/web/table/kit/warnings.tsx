import { warnings } from "../session/outbox.ts";
import { Button } from "./button.tsx";
import { Dialog, topDialogKey } from "./dialog.tsx";
import { Notice } from "./section.tsx";

/** The oldest warning that has not been read. It opens afresh over any later dialog, such as a recap. */
export function Warnings() {
  const [first, ...rest] = warnings.value;
  if (!first) return null;
  const close = () => (warnings.value = rest);
  const footer = (
    <Button kind="primary" onClick={close}>
      I have read it
    </Button>
  );
  return (
    <Dialog key={topDialogKey()} title={first.title} onClose={close} footer={footer}>
      <Notice icon="alert">
        <p role="alert">{first.message}</p>
      </Notice>
      {first.typed && <p class="notes">{first.typed}</p>}
    </Dialog>
  );
}
