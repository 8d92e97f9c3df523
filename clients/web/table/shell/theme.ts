import { effect, signal } from "@preact/signals";
import { readStorage, writeStorage } from "../session/storage.ts";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(system.matches);
system.addEventListener("change", () => (systemIsDark.value = system.matches));

const chosen = signal(readStorage("local", "theme"));

export const isDark = (): boolean => (chosen.value ? chosen.value === "dark" : systemIsDark.value);

/** Switching to what the device prefers goes back to following it. */
export function switchTheme(): void {
  chosen.value = isDark() === systemIsDark.value ? (isDark() ? "light" : "dark") : undefined;
  writeStorage("local", "theme", chosen.value);
}

export function applyTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  });
}
