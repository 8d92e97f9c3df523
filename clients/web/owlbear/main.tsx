import "../table/style/index.css";
import "./owlbear.css";
import OBR, { type Theme } from "@owlbear-rodeo/sdk";
import { render } from "preact";
import { followBindings } from "./bindings.ts";
import { Door, Installing } from "./door.tsx";
import { followScene } from "./scene.ts";
import { resumeSeat } from "./seat.ts";

function wear({ mode }: Theme): void {
  document.documentElement.dataset.theme = mode.toLowerCase();
}

if (OBR.isAvailable) {
  OBR.onReady(() => {
    OBR.theme.getTheme().then(wear);
    OBR.theme.onChange(wear);
    followScene();
    followBindings();
    resumeSeat();
    render(<Door />, document.body);
  });
} else {
  render(<Installing />, document.body);
}
