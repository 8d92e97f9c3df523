// Commands that await their answer, kept by the tab. After a reload each is sent again under its first id,
// so the server carries it out once.
import { signal } from "@preact/signals";
import { randomId } from "../../client/src/calls.ts";
import {
  type ArgsOf,
  type CommandName,
  type CommandOptions,
  type ProgressListener,
  type ResultOf,
  RollbookError,
  type Table,
} from "../../client/src/index.ts";
import { discardDraft, readDraft } from "./drafts.ts";
import { readStoredMap, writeStoredEntry } from "./storage.ts";

export interface SendOptions extends CommandOptions {
  /** The draft that this command sends. It is discarded once the command is stored. */
  draft?: string;
}

export interface WaitingCommand {
  name: CommandName;
  args: ArgsOf<CommandName>;
  options: Omit<SendOptions, "onProgress"> & { id: string };
  /** The draft as it was sent, in JSON. What has been typed since is not discarded. */
  drafted?: string;
}

/** Something that the sender must hear, though no control may be left to show it. */
export interface Warning {
  title: string;
  message: string;
  /** The words of a refused command, which would otherwise be lost. */
  typed?: string;
}

export const waitingCommands = signal<readonly WaitingCommand[]>([]);
export const warnings = signal<readonly Warning[]>([]);

const storageKey = ({ id, seat }: Table) => `outbox.${id} ${seat}`;
const draftText = (name?: string) => name && JSON.stringify(readDraft(name));

export function warn(warning: Warning): void {
  warnings.value = [...warnings.value, warning];
}

async function deliver(table: Table, command: WaitingCommand, onProgress?: ProgressListener) {
  const { name, args, options, drafted } = command;
  waitingCommands.value = [...waitingCommands.value, command];
  writeStoredEntry("session", storageKey(table), options.id, command);
  try {
    const result = await table.command(name, args, { ...options, onProgress });
    if (options.draft && draftText(options.draft) === drafted) discardDraft(options.draft);
    if ("warning" in result && result.warning)
      warn({ title: "Done, with a warning", message: String(result.warning) });
    return result;
  } finally {
    waitingCommands.value = waitingCommands.value.filter((each) => each !== command);
    writeStoredEntry("session", storageKey(table), options.id, undefined);
  }
}

export async function post<N extends CommandName>(
  table: Table,
  name: N,
  args: ArgsOf<N>,
  { onProgress, ...given }: SendOptions,
): Promise<ResultOf<N>> {
  if (given.draft && waitingCommands.value.some(({ options }) => options.draft === given.draft)) {
    throw new RollbookError({ code: "invalid", message: "This is waiting to be sent already" });
  }
  const options = { id: randomId(), seen: table.seq || null, ...given };
  return deliver(table, { name, args, options, drafted: draftText(given.draft) }, onProgress) as ResultOf<N>;
}

/** Sends what was still waiting when this tab was last unloaded. */
export function resumeOutbox(table: Table): void {
  for (const command of Object.values(readStoredMap<WaitingCommand>("session", storageKey(table)))) {
    const typed = command.name === "say" ? (command.args as ArgsOf<"say">).text : undefined;
    deliver(table, command).catch(({ message }: RollbookError) =>
      warn({ title: "What you sent before reloading was not done", message, typed }),
    );
  }
}
