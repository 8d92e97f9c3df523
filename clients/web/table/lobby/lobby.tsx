import { useState } from "preact/hooks";
import { Button, Refusal, Section, TextField } from "../kit/index.ts";
import { askToForget } from "../seats/forget-seat.ts";
import { knownSeats, openSeat } from "../session/credentials.ts";
import { writeStorage } from "../session/storage.ts";
import { CoverPage } from "./cover-page.tsx";
import { HostPanel } from "./host-panel.tsx";

export function Lobby({ hostKey }: { hostKey?: string }) {
  const [key, setKey] = useState(hostKey);
  const [fault, setFault] = useState<string>();
  const change = (next: string | undefined, why?: string) => {
    writeStorage("session", "key", next);
    setKey(next);
    setFault(why);
  };
  return (
    <CoverPage>
      {key && <HostPanel hostKey={key} onRefused={(why) => change(undefined, why)} />}
      <KnownSeats />
      {!key && <LinkOrKeyForm fault={fault} onKey={change} />}
    </CoverPage>
  );
}

function KnownSeats() {
  const [seats, setSeats] = useState(knownSeats);
  if (seats.length === 0) return null;
  return (
    <Section title="Your seats in this browser">
      <ul class="list card">
        {seats.map(({ id, token, table, name }) => (
          <li key={id}>
            <div class="grow">
              <h3>{table}</h3>
              <p class="hint">as {name}</p>
            </div>
            <Button label={`Sit down at ${table} as ${name}`} onClick={() => openSeat(token)}>
              Sit down
            </Button>
            <Button
              kind="quiet"
              icon="close"
              label={`Forget ${name} at ${table}`}
              onClick={() => askToForget({ id, table, name }, () => setSeats(knownSeats()))}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function LinkOrKeyForm({ fault, onKey }: { fault?: string; onKey(key: string): void }) {
  const [text, setText] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    const link = new URLSearchParams(text.trim().split("#")[1]);
    const token = link.get("token");
    if (token) openSeat(token);
    else onKey(link.get("key") ?? text.trim());
  };
  return (
    <Section title="Come in">
      <form class="card stack" onSubmit={submit}>
        <p>Players: open the link or scan the code that your GM gives you. There are no accounts.</p>
        <TextField
          label="A link, or the host key"
          hint="The server prints the host's link when it starts."
          required
          value={text}
          onChange={setText}
        />
        <Refusal of={{ error: fault ? { message: fault } : undefined }} />
        <Button submit kind="primary">
          Come in
        </Button>
      </form>
    </Section>
  );
}
