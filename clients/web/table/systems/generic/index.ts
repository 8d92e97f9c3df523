// The generic screens, which are drawn from what a game's rules describe. Only such a game fetches their code.
import { computed, effect, signal } from "@preact/signals";
import { liveView, rules } from "../../kit/index.ts";
import type { Screens } from "../../play/screens.ts";
import { awaited, bare, unfetched } from "./bare.tsx";

/** The systems whose rules are a game file, each with its line for the lobby. */
const FROM_A_FILE = new Map([
  ["d20", "Callings, levels and hit points. In the demo, goblins want a toll for the bridge."],
  ["percentile", "Skills that grow with use, and Sanity that does not. The demo is in a flooded crypt."],
  ["two-d6", "Success, success at a cost, or trouble. In the demo, strangers hold the last well."],
  ["dice-pool", "Count the hits, and push your luck for Stress. The demo boards a dark freighter."],
  ["custom", "Begin with a blank page, and see the sheet as you type. The demo is the tutorial's game."],
]);

const code = signal<typeof import("./described.tsx") | "failed">();
const isDescribed = computed(() => rules.value?.screens !== undefined);

effect(() => {
  if (!isDescribed.value) return;
  import("./described.tsx").then(
    (module) => (code.value = module),
    () => (code.value = "failed"),
  );
});

const atThisTable = computed((): Screens | undefined => {
  if (!rules.value) return undefined;
  const described = rules.value.screens;
  if (!described) return bare;
  if (code.value === "failed") return unfetched;
  return code.value?.screensOf(described, FROM_A_FILE.has(liveView.peek().table.system));
});

export const generic = (system: string): Screens =>
  atThisTable.value ?? {
    ...awaited,
    blurb: FROM_A_FILE.get(system) ?? awaited.blurb,
    fromFile: FROM_A_FILE.has(system),
  };
