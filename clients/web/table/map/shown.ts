// Which map the page shows, if any. This is all of the map's code that a table without one loads.
import { computed, effect, signal } from "@preact/signals";
import { type MapView, seated, showPanel, view, viewOverride } from "../kit/index.ts";
import { hasMapPanel } from "../shell/layout.ts";

/** The prepared encounter whose map the GM has open, in place of the running one's. */
const opened = signal<string>();

export const preparedMap = computed(
  (): MapView | undefined => view.value.prepared_maps?.[opened.value ?? ""],
);
export const shownMap = computed(() => preparedMap.value ?? view.value.map ?? undefined);

/** Without an encounter, it is the running one's. */
export function openMap(encounter?: string): void {
  opened.value = encounter;
  showPanel("Map");
}

/** Gives the page a Map panel while there is a map. It stays while the timeline is scrubbed past the fight. */
export function followMaps(): void {
  effect(() => {
    if (!seated.value) return;
    hasMapPanel.value =
      shownMap.value !== undefined || (viewOverride.value !== undefined && hasMapPanel.peek());
  });
}
