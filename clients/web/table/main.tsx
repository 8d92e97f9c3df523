import "./style/index.css";
import { render } from "preact";
import { OpenDialogs } from "./kit/index.ts";
import { Lobby } from "./lobby/lobby.tsx";
import { arrive } from "./session/arrival.ts";
import { takeSeat } from "./session/session.ts";
import { Door } from "./shell/door.tsx";
import { applyTheme } from "./shell/theme.ts";

const { token, key } = arrive();
applyTheme();
if (token) takeSeat(token);
render(
  token ? (
    <Door token={token} />
  ) : (
    <>
      <Lobby hostKey={key} />
      <OpenDialogs />
    </>
  ),
  document.body,
);
