import { rules } from "../kit/index.ts";

/** The table's content of one kind, homebrew included. */
export const contentEntries = <Entry = { name: string; text?: string }>(name: string): Entry[] =>
  (rules.value?.content[name] ?? []) as Entry[];

export const contentNames = (name: string): string[] => contentEntries(name).map((entry) => entry.name);
