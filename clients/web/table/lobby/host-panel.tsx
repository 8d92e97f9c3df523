import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  createTable,
  hostCall,
  type RollbookError,
  type SystemListed,
  type TableListed,
} from "../../client/src/index.ts";
import { ImportTable } from "../audit/index.tsx";
import { Button, Dialog, Menu, openDialog, Refusal, Section, TextField } from "../kit/index.ts";
import { blurbOf } from "../play/screens.ts";
import { forgetSeats, openSeat } from "../session/credentials.ts";

const here = location.origin;

/** Runs a request made with the host key, and tracks whether it is busy or has failed. */
function useHostRequest() {
  const [state, setState] = useState<{ busy?: boolean; error?: RollbookError }>({});
  const run = (request: () => Promise<unknown>) => {
    setState({ busy: true });
    request().then(
      () => setState({}),
      (error) => setState({ error }),
    );
  };
  return { ...state, run };
}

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
                reload={load}
              />
            ))}
          </ul>
        </Section>
      )}
      <Section title="Start a game">
        <div class="games">
          {systems.map((system) => (
            <Game key={system.id} hostKey={key} system={system} />
          ))}
        </div>
        <ImportTable hostKey={key} onImported={openSeat} />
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
      <p class="muted">{blurbOf(system.id)}</p>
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

function TableRow(props: { hostKey: string; table: TableListed; game: string; reload(): Promise<void> }) {
  const { hostKey: key, table, reload } = props;
  const openRequest = useHostRequest();
  const open = async (reissue: boolean) =>
    openSeat((await hostCall(here, key, "table.link", { table: table.table, reissue })).token);
  const remove = async () => {
    await hostCall(here, key, "table.delete", { table: table.table });
    forgetSeats(({ id }) => id.startsWith(`${table.table} `));
    await reload();
  };
  const reissueDialog = (close: () => void) => (
    <HostRequestDialog
      title="Reissue the GM's link"
      submit="Reissue"
      request={() => open(true)}
      onClose={close}
    >
      <p>The GM of {table.name} gets a new link, and the old one stops working. Players keep theirs.</p>
    </HostRequestDialog>
  );
  const deleteDialog = (close: () => void) => (
    <HostRequestDialog
      title={`Delete ${table.name}?`}
      submit="Delete for good"
      danger
      request={remove}
      onClose={close}
    >
      <p>Its log and characters go, and this cannot be undone. Backups in the data folder stay.</p>
    </HostRequestDialog>
  );
  const begun = new Date(table.created).toLocaleDateString(undefined, { dateStyle: "medium" });
  return (
    <li>
      <div class="grow">
        <h3>{table.name}</h3>
        <p class="hint">
          {props.game} · {table.seq.toLocaleString()} {table.seq === 1 ? "entry" : "entries"} · {begun}
        </p>
      </div>
      <Button
        label={`Open ${table.name}`}
        busy={openRequest.busy}
        onClick={() => openRequest.run(() => open(false))}
      >
        Open
      </Button>
      <Menu
        label={`More for ${table.name}`}
        items={[
          { label: "Reissue the GM's link…", icon: "link", onSelect: () => openDialog(reissueDialog) },
          { label: "Delete…", icon: "trash", danger: true, onSelect: () => openDialog(deleteDialog) },
        ]}
      />
      <Refusal of={openRequest} />
    </li>
  );
}

function HostRequestDialog(props: {
  title: string;
  submit: string;
  danger?: boolean;
  request(): Promise<void>;
  onClose(): void;
  children: ComponentChildren;
}) {
  const request = useHostRequest();
  return (
    <Dialog
      title={props.title}
      onClose={props.onClose}
      onSubmit={() => request.run(() => props.request().then(props.onClose))}
      footer={
        <>
          <Refusal of={request} />
          <Button onClick={props.onClose}>Cancel</Button>
          <Button submit kind={props.danger ? "danger" : "primary"} busy={request.busy}>
            {props.submit}
          </Button>
        </>
      }
    >
      {props.children}
    </Dialog>
  );
}
