import type { ComponentType } from "preact";
import type { ArgsOf, CommandName, LoggedCommit } from "../../client/src/index.ts";
import type { MenuItem } from "./menu.tsx";

export interface AmendProps<N extends CommandName> {
  /** The command's arguments, with the changes so far. */
  args: ArgsOf<N>;
  /** Change some of them. `undefined` takes one away. */
  change(changes: Partial<ArgsOf<N>>): void;
}

/** A command that the GM can insert into the past. Its fields are those of its amend form. */
export interface InsertForm {
  label: string;
  command: CommandName;
  /** Its first arguments. It is not previewed while one of them is an empty string. */
  start(character: string): Record<string, unknown>;
}

/** The panels and hooks that `play/` provides to the shell and the log. */
export interface PlaySlots {
  Characters: ComponentType;
  Encounter: ComponentType;
  /** Shown above every panel: prompts for this seat, such as a called check. */
  Prompts?: ComponentType;
  /** Buttons under a log entry that is not struck, such as spending a point on a roll. */
  EntryActions?: ComponentType<{ entry: LoggedCommit }>;
  /** Extra menu items for a log entry that is not struck. */
  entryMenu?(entry: LoggedCommit): MenuItem[];
  /** The fields of the amend dialog, by command. Without one, its numbers and characters can be changed. */
  amendForms: { [N in CommandName]?: ComponentType<AmendProps<N>> };
  insertForms: readonly InsertForm[];
}
