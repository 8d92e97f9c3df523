import { useEffect } from "preact/hooks";
import {
  Button,
  client,
  connection,
  liveView,
  OpenDialogs,
  Refusal,
  seated,
  seatId,
  seatName,
  Warnings,
} from "../kit/index.ts";
import { CoverPage } from "../lobby/cover-page.tsx";
import { forgetSeats, goToLobby, saveSeat } from "../session/credentials.ts";
import { Shell } from "./shell.tsx";

/** The table once connected; otherwise the connection's status or error. */
export function TablePage({ token }: { token: string }) {
  const closed = connection.value === "closed";
  const open = seated.value && !closed;
  useEffect(() => {
    const { seat, error } = client();
    if (open) {
      const table = liveView.value.table.name;
      document.title = `${table} · Rollbook`;
      saveSeat({ token, id: seatId(), table, name: seatName(seat) });
    } else if (error?.code === "unauthorized") {
      forgetSeats((known) => known.token === token);
    }
  }, [open, closed]);
  if (open) {
    return (
      <>
        <Shell />
        <OpenDialogs />
        <Warnings />
      </>
    );
  }
  const { error } = client();
  return (
    <CoverPage>
      <div class="card stack">
        <h2>{closed ? "The table cannot be opened" : "Taking your seat…"}</h2>
        <Refusal of={{ error }} />
        {!closed && <p class="muted">If the server is away, this page keeps trying by itself.</p>}
        {error?.code === "unauthorized" && (
          <p class="muted">If you are the GM, the host key gets you one in the lobby.</p>
        )}
        <div class="row">
          <Button onClick={goToLobby}>Go to the lobby</Button>
        </div>
      </div>
    </CoverPage>
  );
}
