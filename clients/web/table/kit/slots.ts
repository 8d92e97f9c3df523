import type { ComponentType } from "preact";
import type { ArgsOf, CommandName, LoggedCommit } from "../../client/src/index.ts";
import type { MenuItem } from "./menu.tsx";

export interface AmendProps<N extends CommandName> {
  /** The command's arguments, with the changes so far. */
  args: ArgsOf<N>;
  /** Change some of them. `undefined` takes one away. */
  change(changes: Partial<ArgsOf<N>>): void;
}

/** What `play/` gives the shell. */
export interface Play {
  Characters: ComponentType;
  Encounter: ComponentType;
  /** Shown above every panel: what waits on this seat, such as a called check. */
  Prompts?: ComponentType;
  /** Buttons under a standing log entry, such as spending a point on a roll. */
  EntryActions?: ComponentType<{ entry: LoggedCommit }>;
  /** More items for a standing log entry's menu. */
  entryMenu?(entry: LoggedCommit): MenuItem[];
  /** The fields of the amend dialog, by command. Without one, its numbers and characters can be changed. */
  amendForms: { [N in CommandName]?: ComponentType<AmendProps<N>> };
}
