import { useState } from "preact/hooks";
import { Button, client, connection, Notice, Refusal, seated, TextField } from "../table/kit/index.ts";
import { CoverPage } from "../table/lobby/cover-page.tsx";
import { Popover } from "./popover.tsx";
import { hasSeat, hasStorage, joinBy, leaveSeat } from "./seat.ts";

/** The table's panels once connected; before that, the join form or the connection's status. */
export function App() {
  if (!hasSeat.value) return <JoinForm />;
  const closed = connection.value === "closed";
  if (seated.value && !closed) return <Popover />;
  return (
    <CoverPage>
      <div class="card stack">
        <h2>{closed ? "The table cannot be opened" : "Taking your seat…"}</h2>
        <Refusal of={client()} />
        <Button onClick={leaveSeat}>Use another link</Button>
      </div>
    </CoverPage>
  );
}

function JoinForm() {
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
    <CoverPage>
      <form class="card stack" onSubmit={submit}>
        <TextField
          label="Your seat's link"
          hint="The one that your GM gave you. It is also in the menu of your own Rollbook page. Nobody else in the room sees it."
          required
          value={link}
          onChange={setLink}
        />
        {!hasStorage() && (
          <Notice icon="alert">
            <p>This browser blocks third-party storage, so Rollbook will ask for it again after a reload.</p>
          </Notice>
        )}
        <Refusal of={{ error }} />
        <Button submit kind="primary" busy={busy}>
          Take my seat
        </Button>
      </form>
    </CoverPage>
  );
}

/** Shown when the extension's address is opened outside Owlbear Rodeo. */
export function InstallInstructions() {
  return (
    <CoverPage>
      <div class="card stack">
        <h2>This page belongs in Owlbear Rodeo</h2>
        <p>Add a custom extension there, with this install link:</p>
        <code>{new URL("manifest.json", location.href).href}</code>
      </div>
    </CoverPage>
  );
}
