// Types for one rule system. The unions in protocol.ts are those of the first two games alone.
import type { CharacterView, GenericActions, GenericSheet, Systems } from "./protocol.ts";
import type { CommandOptions, QueryOptions, Table } from "./table.ts";

type Sender<Calls, Options> = <N extends keyof Calls>(
  name: N,
  args: Calls[N] extends { args: infer Args } ? Args : never,
  options?: Options,
) => Promise<Calls[N] extends { result: infer Result } ? Result : never>;

export interface SystemCalls<S extends keyof Systems> {
  command: Sender<Systems[S]["commands"], CommandOptions>;
  query: Sender<Systems[S]["queries"], QueryOptions>;
}

/** The same table, with its calls typed for this system. Throws if it plays another. */
export function playing<S extends keyof Systems>(table: Table, system: S): SystemCalls<S> {
  const played = table.view.table.system;
  if (played !== system) throw new Error(`The table plays ${played}, not ${system}`);
  return table as unknown as SystemCalls<S>;
}

/** A sheet that describes its own layout, as in a game from a file. */
export function genericSheet(character: CharacterView): GenericSheet | undefined {
  const sheet = character.sheet as CharacterView["sheet"] | GenericSheet;
  return sheet?.system === "generic" ? sheet : undefined;
}

export function genericActions(character: CharacterView): GenericActions | undefined {
  return genericSheet(character) && (character.actions as unknown as GenericActions);
}
