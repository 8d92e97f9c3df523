import { useEffect, useState } from "preact/hooks";
import { createTable, hostCall, type SystemListed, type TableListed } from "../../client/src/index.ts";
import { ImportTable } from "../audit/index.tsx";
import { Button, openDialog, Refusal, Section, TextField } from "../kit/index.ts";
import { listingOf } from "../play/screens.ts";
import { openSeat } from "../session/credentials.ts";
import { HostRequestDialog, useHostRequest } from "./host-request.tsx";
import { TableRow } from "./table-row.tsx";

const here = location.origin;

export function HostPanel({ hostKey: key, onRefused }: { hostKey: string; onRefused(why: string): void }) {
  const [listed, setListed] = useState<{ systems: SystemListed[]; tables: TableListed[] }>();
  const request = useHostRequest();
  const load = async () => {
    const [systems, tables] = await Promise.all([
      hostCall(here, key, "systems.list", {}),
      hostCall(here, key, "tables.list", {}),
    ]);
    setListed({ ...systems, ...tables });
  };
  useEffect(() => request.run(load), [key]);
  useEffect(() => {
    if (request.error?.code === "unauthorized") onRefused(request.error.message);
  }, [request.error]);
  if (!listed) {
    if (!request.error) return <p class="empty">Opening the book…</p>;
    return (
      <>
        <Refusal of={request} />
        <Button onClick={() => request.run(load)}>Try again</Button>
      </>
    );
  }
  const { systems, tables } = listed;
  const games = (fromFile: boolean) => (
    <div class="games">
      {systems
        .filter(({ id }) => Boolean(listingOf(id).fromFile) === fromFile)
        .map((system) => (
          <Game key={system.id} hostKey={key} system={system} />
        ))}
    </div>
  );
  return (
    <>
      {tables.length > 0 && (
        <Section title="Your tables">
          <ul class="list card">
            {tables.toReversed().map((table) => (
              <TableRow
                key={table.table}
                hostKey={key}
                table={table}
                game={systems.find(({ id }) => id === table.system)?.title ?? table.system}
                twins={tables.filter((other) => other !== table && other.name === table.name)}
                reload={load}
              />
            ))}
          </ul>
        </Section>
      )}
      <Section title="Start a game">
        {games(false)}
        <ImportTable hostKey={key} onImported={openSeat} />
      </Section>
      <Section title="Or play any other game">
        <p class="muted">
          Each of these is one short file of rules. Take the nearest to your game, and change it at the table.
        </p>
        {games(true)}
      </Section>
    </>
  );
}

function Game({ hostKey: key, system }: { hostKey: string; system: SystemListed }) {
  const demo = useHostRequest();
  const create = async (name: string, demo: boolean) =>
    openSeat((await createTable(here, { key, name, system: system.id, demo })).token);
  const name = (close: () => void) => (
    <NewTable game={system.title} create={(name) => create(name, false)} onClose={close} />
  );
  return (
    <div class="card stack">
      <h3>{system.title}</h3>
      <p class="muted">{listingOf(system.id).blurb}</p>
      <div class="row">
        <Button
          kind="primary"
          label={`Try the demo of ${system.title}`}
          busy={demo.busy}
          onClick={() => demo.run(() => create(`${system.title} demo`, true))}
        >
          Try the demo
        </Button>
        <Button label={`New table of ${system.title}`} onClick={() => openDialog(name)}>
          New table
        </Button>
        <Refusal of={demo} />
      </div>
    </div>
  );
}

function NewTable(props: { game: string; create(name: string): Promise<void>; onClose(): void }) {
  const [name, setName] = useState("");
  return (
    <HostRequestDialog
      title={`A new ${props.game} table`}
      submit="Open the table"
      request={() => props.create(name.trim())}
      onClose={props.onClose}
    >
      <TextField label="Name of the campaign" required value={name} onChange={setName} />
    </HostRequestDialog>
  );
}
