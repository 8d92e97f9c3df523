import "../table/style/index.css";
import "./owlbear.css";
import OBR, { type Theme } from "@owlbear-rodeo/sdk";
import { render } from "preact";
import { guardKeys, guardTaps } from "../table/kit/index.ts";
import { provideScreens } from "../table/play/screens.ts";
import { App, InstallInstructions } from "./app.tsx";
import { followBindings } from "./bindings.ts";
import { followScene } from "./scene.ts";
import { resumeSeat } from "./seat.ts";

// Imported last, so that the games' styles come after the shared ones.

import { screensFor } from "../table/systems/index.ts";

function applyTheme({ mode }: Theme): void {
  document.documentElement.dataset.theme = mode.toLowerCase();
}

if (OBR.isAvailable) {
  provideScreens(screensFor);
  guardTaps();
  guardKeys();
  OBR.onReady(() => {
    OBR.theme.getTheme().then(applyTheme);
    OBR.theme.onChange(applyTheme);
    followScene();
    followBindings();
    resumeSeat();
    render(<App />, document.body);
  });
} else {
  render(<InstallInstructions />, document.body);
}
