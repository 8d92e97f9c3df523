import { waiting } from "../attention/waiting.ts";
import { openRedo, openUndo } from "../history/undo-redo-rewind.tsx";
import { openJournal } from "../journal/index.tsx";
import {
  Badge,
  Button,
  canAct,
  client,
  connection,
  Icon,
  liveView,
  Menu,
  Notice,
  openDialog,
  seatId,
  seatName,
  view,
} from "../kit/index.ts";
import { ChatHelp } from "../log/chat.tsx";
import { askToForget } from "../seats/forget-seat.ts";
import { openNewAddress } from "../seats/new-address.tsx";
import { openOwnLink } from "../seats/own-link.tsx";
import { openRename } from "../seats/rename-table.tsx";
import { goToLobby } from "../session/credentials.ts";
import { isDark, switchTheme } from "./theme.ts";

async function openAlerts(): Promise<void> {
  const { AlertsDialog } = await import("../attention/alerts-dialog.tsx");
  openDialog((close) => <AlertsDialog onClose={close} />);
}

export function Header() {
  const { seat, role } = client();
  const connected = connection.value === "connected";
  const leave = () =>
    askToForget({ id: seatId(), table: liveView.value.table.name, name: seatName(seat) }, goToLobby);
  return (
    <header class="page-header">
      <Icon name="dice" />
      <div class="grow">
        <h1>{liveView.value.table.name}</h1>
        <p class="hint">
          <span class={`connection tone-${connected ? "good" : "bad"}`} role="status">
            {connected ? "Connected" : "Reconnecting"}
          </span>
          {seatName(seat)} · {view.value.clock.text}
        </p>
      </div>
      {role !== "gm" && waiting.value?.key === "next" && <Badge tone="gold">{waiting.value.words}</Badge>}
      {role === "gm" && (
        <>
          <Button
            kind="quiet"
            icon="undo"
            label="Undo (Ctrl+Z)"
            disabled={!canAct.value}
            onClick={() => openUndo()}
          />
          <Button
            kind="quiet"
            icon="redo"
            label="Redo (Ctrl+Shift+Z)"
            disabled={!canAct.value}
            onClick={() => openRedo()}
          />
        </>
      )}
      <Button kind="quiet" icon="page" label="Journal" onClick={openJournal} />
      <Menu
        label="Menu"
        items={() => [
          { label: isDark() ? "Light theme" : "Dark theme", icon: "moon", onSelect: switchTheme },
          {
            label: "Chat commands and keys",
            icon: "book",
            onSelect: () => openDialog((close) => <ChatHelp onClose={close} />),
          },
          role === "gm" && {
            label: "Rename the table…",
            icon: "edit",
            disabled: !canAct.value,
            onSelect: openRename,
          },
          { label: "Alerts…", icon: "ping", onSelect: openAlerts },
          { label: "Keep or move this seat…", icon: "bookmark", onSelect: openOwnLink },
          { label: "Go to the lobby", icon: "back", onSelect: goToLobby },
          { label: "Forget this seat in this browser…", icon: "close", onSelect: leave },
        ]}
      />
    </header>
  );
}

export function Disconnected() {
  if (connection.value === "connected") return null;
  return (
    <Notice tone="bad" icon="alert">
      <p>The server is not answering. What you do now waits, and is sent once when it is back.</p>
      <Button small onClick={() => client().retry()}>
        Try now
      </Button>
      <Button small onClick={openNewAddress}>
        New address…
      </Button>
    </Notice>
  );
}
