import "./seats.css";
import { useState } from "preact/hooks";
import { viewAs } from "../history/view-override.ts";
import {
  act,
  Button,
  CommandDialog,
  canAct,
  client,
  isGm,
  Menu,
  online,
  openDialog,
  PickOne,
  type SeatView,
  Section,
  TextField,
  view,
} from "../kit/index.ts";
import { openLink } from "./link.tsx";

const ROLES = { player: "Player", spectator: "Spectator", gm: "GM" };

export const openInvite = (): void => openDialog((close) => <Invite onClose={close} />);

export function Seats() {
  const seats = Object.entries(view.value.seats).filter(([, { revoked }]) => isGm.value || !revoked);
  const invite = (
    <Button small kind="primary" icon="plus" disabled={!canAct.value} onClick={openInvite}>
      Invite
    </Button>
  );
  return (
    <Section title="Seats" actions={isGm.value && invite}>
      <ul class="list card">
        {seats.map(([id, seat]) => (
          <SeatRow key={id} id={id} seat={seat} />
        ))}
      </ul>
    </Section>
  );
}

function SeatRow({ id, seat: { name, role, revoked } }: { id: string; seat: SeatView }) {
  const here = online.value.includes(id);
  const own = id === client().seat;
  const plays = Object.values(view.value.characters).filter(
    (who) => (who.borrower ?? who.owner) === id && !who.retired,
  );
  const reissue = (close: () => void) => (
    <CommandDialog
      title={`A new link for ${name}`}
      submit="Reissue"
      command="seat.reissue"
      args={{ seat: id }}
      done={() => openLink(id)}
      onClose={close}
    >
      <p>The old link stops working, on every device. Their characters stay theirs.</p>
    </CommandDialog>
  );
  const revoke = (close: () => void) => (
    <CommandDialog
      title={`Revoke ${name}'s seat?`}
      submit="Revoke"
      danger
      command="seat.revoke"
      args={{ seat: id }}
      onClose={close}
    >
      <p>They are shown out at once. Reissuing the link brings the seat back.</p>
    </CommandDialog>
  );
  const disabled = !canAct.value;
  const seesParty = view.value.sees_party?.includes(id);
  return (
    <li>
      <span class={here ? "presence here" : "presence"} />
      <div class="grow">
        <b>{name}</b> {own && <span class="muted">(you)</span>}
        <p class="hint">
          {[
            revoked ? "Revoked" : here ? "Online" : "Away",
            plays.map((who) => who.name).join(", ") || ROLES[role],
          ].join(" · ")}
        </p>
      </div>
      {isGm.value && !own && (
        <Menu
          label={`Actions for ${name}`}
          items={[
            !revoked && { label: `See the table as ${name}`, icon: "eye", onSelect: () => viewAs(id) },
            !revoked &&
              role !== "gm" && {
                label: seesParty ? "Hide the party's health" : "Show them the party's health",
                icon: "heart",
                disabled,
                onSelect: () => act("seat.health", { seat: id, shown: !seesParty }),
              },
            { label: "Reissue the link…", icon: "link", disabled, onSelect: () => openDialog(reissue) },
            !revoked && {
              label: "Revoke the seat…",
              icon: "trash",
              danger: true,
              disabled,
              onSelect: () => openDialog(revoke),
            },
          ]}
        />
      )}
      {isGm.value && !revoked && (
        <Button kind="quiet" icon="link" label={`Show ${name}'s link`} onClick={() => openLink(id)} />
      )}
    </li>
  );
}

function Invite({ onClose }: { onClose(): void }) {
  const [name, setName] = useState("");
  const [role, setRole] = useState<SeatView["role"]>("player");
  const hints = {
    player: "Makes and plays their own characters.",
    spectator: "Watches and talks. A stream's overlay sits as one.",
    gm: "Sees every secret, and can do all that you can.",
  };
  return (
    <CommandDialog
      title="Invite someone"
      submit="Make their link"
      command="seat.invite"
      args={{ name: name.trim(), role }}
      done={({ seat }) => openLink(seat)}
      onClose={onClose}
    >
      <TextField label="Their name" required value={name} onChange={setName} />
      <PickOne
        label="Role"
        hint={hints[role]}
        options={Object.entries(ROLES) as [SeatView["role"], string][]}
        value={role}
        onChange={setRole}
      />
    </CommandDialog>
  );
}
