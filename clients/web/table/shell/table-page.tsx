import { useComputed } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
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
import { goToLobby, showAddress } from "../session/credentials.ts";
import { forgetSeats, saveSeat } from "../session/known-seats.ts";
import { Shell } from "./shell.tsx";

/** The table once connected; otherwise the connection's status or error. */
export function TablePage({ token }: { token: string }) {
  const closed = connection.value === "closed";
  const open = seated.value && !closed;
  const table = useComputed(() => (seated.value ? liveView.value.table.name : "")).value;
  useLayoutEffect(() => {
    const { seat, error } = client();
    if (open) {
      showAddress(token);
      saveSeat({ token, id: seatId(), table, name: seatName(seat) });
    } else if (error?.code === "unauthorized") {
      forgetSeats((known) => known.token === token);
    }
  }, [open, closed, table]);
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
        <div class="row">
          <Button onClick={goToLobby}>Go to the lobby</Button>
        </div>
      </div>
    </CoverPage>
  );
}
