import { useState } from "preact/hooks";
import { Button, client, connection, Notice, Refusal, seated, TextField } from "../table/kit/index.ts";
import { Cover } from "../table/lobby/cover.tsx";
import { Popover } from "./popover.tsx";
import { canRemember, hasSeat, joinBy, leaveSeat } from "./seat.ts";

/** The table, or the way to it. */
export function Door() {
  if (!hasSeat.value) return <Joining />;
  const closed = connection.value === "closed";
  if (seated.value && !closed) return <Popover />;
  return (
    <Cover>
      <div class="card stack">
        <h2>{closed ? "The table cannot be opened" : "Taking your seat…"}</h2>
        <Refusal of={client()} />
        <Button onClick={leaveSeat}>Use another link</Button>
      </div>
    </Cover>
  );
}

function Joining() {
  const [link, setLink] = useState("");
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();
  const submit = (event: Event) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    joinBy(link)
      .catch(setError)
      .finally(() => setBusy(false));
  };
  return (
    <Cover>
      <form class="card stack" onSubmit={submit}>
        <TextField
          label="Your seat's link"
          hint="The one that your GM gave you. Nobody else in the room sees it."
          required
          value={link}
          onChange={setLink}
        />
        {!canRemember() && (
          <Notice icon="alert">
            <p>This browser blocks third-party storage, so Rollbook will ask for it again after a reload.</p>
          </Notice>
        )}
        <Refusal of={{ error }} />
        <Button submit kind="primary" busy={busy}>
          Take my seat
        </Button>
      </form>
    </Cover>
  );
}

/** For whoever opens the extension's address by itself. */
export function Installing() {
  return (
    <Cover>
      <div class="card stack">
        <h2>This page belongs in Owlbear Rodeo</h2>
        <p>Add a custom extension there, with this install link:</p>
        <code>{new URL("manifest.json", location.href).href}</code>
      </div>
    </Cover>
  );
}
