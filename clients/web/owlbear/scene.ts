// What Owlbear Rodeo has on its map, as signals.
import OBR, { type GridScale, type Item } from "@owlbear-rodeo/sdk";
import { signal } from "@preact/signals";

const TOKEN_LAYERS: readonly string[] = ["CHARACTER", "MOUNT"];

/** Undefined while no scene is open. */
export const tokens = signal<readonly Item[]>();
export const selection = signal<readonly string[]>([]);
/** A new value whenever the grid changes, even if its scale did not. */
export const scale = signal<GridScale>();

function show(items: Item[]): void {
  tokens.value = items.filter(({ layer }) => TOKEN_LAYERS.includes(layer));
}

async function readScale(): Promise<void> {
  scale.value = await OBR.scene.grid.getScale();
}

export function followScene(): void {
  let stops: (() => void)[] = [];
  const opened = async (ready: boolean) => {
    for (const stop of stops) stop();
    stops = ready ? [OBR.scene.items.onChange(show), OBR.scene.grid.onChange(readScale)] : [];
    tokens.value = undefined;
    if (ready) await Promise.all([OBR.scene.items.getItems().then(show), readScale()]);
  };
  OBR.scene.onReadyChange(opened);
  OBR.scene.isReady().then(opened);
  const select = (ids: string[] = []) => {
    if (ids.join() !== selection.value.join()) selection.value = ids;
  };
  OBR.player.onChange((player) => select(player.selection));
  OBR.player.getSelection().then(select);
}
