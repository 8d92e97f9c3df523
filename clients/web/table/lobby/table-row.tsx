import { useState } from "preact/hooks";
import { type GMListed, hostCall, type TableListed } from "../../client/src/index.ts";
import { Badge, Button, Menu, Notice, openDialog, PickOne, Refusal, TextField } from "../kit/index.ts";
import { openSeat } from "../session/credentials.ts";
import { forgetSeats, tableOf } from "../session/known-seats.ts";
import { HostRequestDialog, useHostRequest } from "./host-request.tsx";

const here = location.origin;
const COPIED: Record<string, string> = { import: "Imported", fork: "Forked" };

interface RowProps {
  hostKey: string;
  table: TableListed;
  game: string;
  /** The other tables of the same name, such as an import's original. */
  twins: TableListed[];
  reload(): Promise<void>;
}

type RowDialogProps = RowProps & { onClose(): void };

export const shortId = (table: string): string => table.slice(0, 6);

function factsOf({ table, seq, created, copied = "" }: TableListed): string {
  const when = new Date(created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const entries = `${seq.toLocaleString()} ${seq === 1 ? "entry" : "entries"}`;
  return `${COPIED[copied] ?? "Begun"} ${when} · ${entries} · ${shortId(table)}`;
}

export function TableRow(props: RowProps) {
  const { hostKey: key, table, twins } = props;
  const request = useHostRequest();
  const label = twins.length > 0 ? `${table.name} (${shortId(table.table)})` : table.name;
  const link = (reissue: boolean) =>
    request.run(async () => {
      const { gms } = await hostCall(here, key, "table.gms", { table: table.table });
      if (reissue || gms[0]?.revoked) {
        openDialog((close) => <ChooseGm {...props} gms={gms} reissue={reissue} onClose={close} />);
      } else {
        openSeat((await hostCall(here, key, "table.link", { table: table.table })).token);
      }
    });
  const rename = () => openDialog((close) => <Rename {...props} onClose={close} />);
  const remove = () => openDialog((close) => <Delete {...props} onClose={close} />);
  return (
    <li>
      <div class="grow">
        <h3>
          {table.name} {table.copied && <Badge>{COPIED[table.copied]}</Badge>}
        </h3>
        <p class="hint">
          {props.game} · {factsOf(table)}
        </p>
      </div>
      <Button label={`Open ${label}`} busy={request.busy} onClick={() => link(false)}>
        Open
      </Button>
      <Menu
        label={`More for ${label}`}
        items={[
          { label: "Rename…", icon: "edit", onSelect: rename },
          { label: "Reissue the GM's link…", icon: "link", onSelect: () => link(true) },
          { label: "Delete…", icon: "trash", danger: true, onSelect: remove },
        ]}
      />
      <Refusal of={request} />
    </li>
  );
}

/** Says whose seat the host is about to take. A revoked one can only be reissued. */
function ChooseGm(props: RowDialogProps & { gms: GMListed[]; reissue: boolean }) {
  const { hostKey: key, table, gms } = props;
  const [seat, setSeat] = useState(gms[0]?.seat ?? "");
  const { name, revoked } = gms.find((gm) => gm.seat === seat) as GMListed;
  const reissue = props.reissue || revoked;
  const open = async () =>
    openSeat((await hostCall(here, key, "table.link", { table: table.table, seat, reissue })).token);
  const [submit, outcome] = revoked
    ? [
        "Bring the seat back",
        `${name}'s seat has been revoked. It comes back with a new link, and the log says so.`,
      ]
    : reissue
      ? ["Reissue", `${name} gets a new link, and the old one stops working. Everyone else keeps theirs.`]
      : [`Sit down as ${name}`, `This is ${name}'s seat. All that you do in it is logged as theirs.`];
  return (
    <HostRequestDialog
      title={props.reissue ? "Reissue the GM's link" : `Whose seat at ${table.name}?`}
      submit={submit}
      request={open}
      onClose={props.onClose}
    >
      {gms.length > 1 && (
        <PickOne
          label="GM"
          options={gms.map((gm) => [gm.seat, gm.revoked ? `${gm.name} (revoked)` : gm.name] as const)}
          value={seat}
          onChange={setSeat}
        />
      )}
      <p>{outcome}</p>
    </HostRequestDialog>
  );
}

function Rename({ hostKey: key, table, reload, onClose }: RowDialogProps) {
  const [name, setName] = useState(table.name);
  const rename = async () => {
    await hostCall(here, key, "table.rename", { table: table.table, name: name.trim() });
    await reload();
  };
  return (
    <HostRequestDialog title="Rename the table" submit="Rename" request={rename} onClose={onClose}>
      <TextField
        label="Name of the campaign"
        hint="Every link keeps working."
        required
        value={name}
        onChange={setName}
      />
    </HostRequestDialog>
  );
}

function Delete({ hostKey: key, table, twins, reload, onClose }: RowDialogProps) {
  const remove = async () => {
    await hostCall(here, key, "table.delete", { table: table.table });
    forgetSeats((seat) => tableOf(seat) === table.table);
    await reload();
  };
  return (
    <HostRequestDialog
      title={`Delete ${table.name}?`}
      submit="Delete for good"
      danger
      request={remove}
      onClose={onClose}
    >
      <p>
        <b>{factsOf(table)}</b>
      </p>
      <p>Its log and characters go, and this cannot be undone. Backups in the data folder stay.</p>
      {twins.map((twin) => (
        <Notice key={twin.table} icon="alert">
          <p>Another table of this name stays: {factsOf(twin)}</p>
        </Notice>
      ))}
    </HostRequestDialog>
  );
}
