import { useState } from "preact/hooks";
import { Button, Notice, Refusal, Section, TextField } from "../kit/index.ts";
import { askToForget } from "../seats/forget-seat.ts";
import { openSeat, tokenAt } from "../session/credentials.ts";
import { type KnownSeat, knownSeats, tableOf } from "../session/known-seats.ts";
import { writeStorage } from "../session/storage.ts";
import { CoverPage } from "./cover-page.tsx";
import { HostPanel } from "./host-panel.tsx";
import { shortId } from "./table-row.tsx";

const ONLY_AN_ADDRESS =
  "That address names a seat, but this browser does not have its link. Paste the link, or ask the GM for it.";

export function Lobby({ hostKey, seatNamed }: { hostKey?: string; seatNamed: boolean }) {
  const [key, setKey] = useState(hostKey);
  const [fault, setFault] = useState<string>();
  const change = (next: string | undefined, why?: string) => {
    writeStorage("session", "key", next);
    setKey(next);
    setFault(why);
  };
  return (
    <CoverPage>
      {seatNamed && (
        <Notice icon="lock">
          <p>{ONLY_AN_ADDRESS}</p>
        </Notice>
      )}
      {key && <HostPanel hostKey={key} onRefused={(why) => change(undefined, why)} />}
      <KnownSeats />
      {(!key || seatNamed) && <LinkOrKeyForm fault={fault} onKey={change} onFault={setFault} />}
    </CoverPage>
  );
}

function KnownSeats() {
  const seats = knownSeats();
  if (seats.length === 0) return null;
  const twin = (seat: KnownSeat) =>
    seats.some((other) => other.table === seat.table && tableOf(other) !== tableOf(seat));
  const labelled = seats.map((seat) =>
    twin(seat) ? { ...seat, table: `${seat.table} (${shortId(tableOf(seat))})` } : seat,
  );
  return (
    <Section title="Your seats in this browser">
      <ul class="list card">
        {labelled.map(({ id, token, table, name }) => (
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
              onClick={() => askToForget({ id, table, name })}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function LinkOrKeyForm({
  fault,
  onKey,
  onFault,
}: {
  fault?: string;
  onKey(key: string): void;
  onFault(why: string): void;
}) {
  const [text, setText] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    const link = new URLSearchParams(text.trim().split("#")[1]);
    const address = /\?seat=[^#\s]*/.exec(text)?.[0];
    const token = link.get("token") ?? (address && tokenAt(address));
    if (token) openSeat(token);
    else if (address) onFault("That is a page's address. A seat's link has #token= in it.");
    else onKey(link.get("key") ?? text.trim());
  };
  return (
    <Section title="Come in">
      <form class="card stack" onSubmit={submit}>
        <p>Players: open the link or scan the code that your GM gives you. There are no accounts.</p>
        <TextField
          label="A link, or the host key"
          hint="Your old link works here if the address has changed. The server prints the host's link when it starts."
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
