import { useState } from "preact/hooks";
import { Button, Dialog, openDialog, Refusal, TextField } from "../kit/index.ts";
import { seatLink } from "../session/credentials.ts";
import { seatToken } from "../session/session.ts";

export const openNewAddress = (): void => openDialog((close) => <NewAddress onClose={close} />);

function originOf(typed: string): string | undefined {
  const text = /https?:\/\/\S+/i.exec(typed)?.[0] ?? `https://${typed.trim()}`;
  try {
    return /\s/.test(text) ? undefined : new URL(text).origin;
  } catch {
    return undefined;
  }
}

/** A browser keeps seats by address, so this page carries its seat over to the new one. */
function NewAddress({ onClose }: { onClose(): void }) {
  const [text, setText] = useState("");
  const [wrong, setWrong] = useState<string>();
  const go = () => {
    const origin = originOf(text);
    if (origin) location.assign(seatLink(seatToken(), origin));
    else setWrong(text);
  };
  const footer = (
    <Button submit kind="primary">
      Take my seat there
    </Button>
  );
  return (
    <Dialog title="The address has changed" onClose={onClose} onSubmit={go} footer={footer}>
      <TextField
        label="The new address"
        hint="Only one that your GM gave you: it is handed your seat."
        required
        value={text}
        onChange={setText}
      />
      <Refusal of={{ error: wrong === text ? { message: "That is not a web address" } : undefined }} />
    </Dialog>
  );
}
