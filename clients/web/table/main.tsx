import "./style/index.css";
import { render } from "preact";
import { callAttention } from "./attention/signals.ts";
import { watchAbsences } from "./attention/since-you-left.tsx";
import { guardKeys, guardTaps, OpenDialogs } from "./kit/index.ts";
import { Lobby } from "./lobby/lobby.tsx";
import { followMaps } from "./map/shown.ts";
import { provideScreens } from "./play/screens.ts";
import { readCredentials } from "./session/credentials.ts";
import { takeSeat } from "./session/session.ts";
import { TablePage } from "./shell/table-page.tsx";
import { applyTheme } from "./shell/theme.ts";
import { screensFor } from "./systems/index.ts";

provideScreens(screensFor);
applyTheme();
guardTaps();
guardKeys();
followMaps();
callAttention();
watchAbsences();
readCredentials().then(({ token, key, named }) => {
  if (token) takeSeat(token);
  render(
    token ? (
      <TablePage token={token} />
    ) : (
      <>
        <Lobby hostKey={key} seatNamed={named} />
        <OpenDialogs />
      </>
    ),
    document.body,
  );
});
