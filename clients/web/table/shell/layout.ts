import { computed, signal } from "@preact/signals";

export const PANELS = ["Map", "Log", "Characters", "Encounter", "History", "Table", "Audit"] as const;
export type Panel = (typeof PANELS)[number];

// These widths are also in style/shell.css.
const WIDTHS = ["(min-width: 760px)", "(min-width: 1180px)"].map((width) => matchMedia(width));
const count = () => WIDTHS.filter((width) => width.matches).length;
const extraColumns = signal(count());
for (const width of WIDTHS) width.addEventListener("change", () => (extraColumns.value = count()));

// A phone on its side, whose map needs the whole width. This is also in fight/layout.css.
const SIDEWAYS = matchMedia("(max-height: 480px) and (min-width: 560px)");
const isSideways = signal(SIDEWAYS.matches);
SIDEWAYS.addEventListener("change", () => (isSideways.value = SIDEWAYS.matches));

const chosen = signal<Panel>();

/** True while there is a map to show. */
export const hasMapPanel = signal(false);
export const panels = computed(() => PANELS.slice(hasMapPanel.value ? 0 : 1));

/** The panels that share the last column. The others have a column each. */
export const tabbed = computed(() =>
  panels.value.slice(hasMapPanel.value && isSideways.value ? 0 : extraColumns.value),
);
export const selected = computed(
  () => tabbed.value.find((each) => each === chosen.value) ?? (tabbed.value[0] as Panel),
);

export const isPanelVisible = (panel: Panel): boolean =>
  panel === selected.value || (panels.value.includes(panel) && !tabbed.value.includes(panel));

export function showPanel(panel: Panel): void {
  if (tabbed.value.includes(panel)) chosen.value = panel;
}
