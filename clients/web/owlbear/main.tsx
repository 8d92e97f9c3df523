import "../table/style/index.css";
import "./owlbear.css";
import OBR, { type Theme } from "@owlbear-rodeo/sdk";
import { render } from "preact";
import { App, InstallInstructions } from "./app.tsx";
import { followBindings } from "./bindings.ts";
import { followScene } from "./scene.ts";
import { resumeSeat } from "./seat.ts";

function applyTheme({ mode }: Theme): void {
  document.documentElement.dataset.theme = mode.toLowerCase();
}

if (OBR.isAvailable) {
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
