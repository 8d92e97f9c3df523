import type { Screens } from "../play/screens.ts";
import { fallout } from "./fallout/index.tsx";
import { generic } from "./generic/index.ts";
import { higherPower } from "./higher-power/index.tsx";

/** Every game that has screens of its own, by the id of its system. */
const SCREENS = new Map<string, Screens>([
  ["fallout", fallout],
  ["higher-power", higherPower],
]);

export const screensFor = (system: string): Screens => SCREENS.get(system) ?? generic(system);
