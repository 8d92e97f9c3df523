import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import {
  Checkbox,
  type CommandName,
  type LoggedCommit,
  PickMany,
  Select,
  Stepper,
  TextField,
  view,
} from "../kit/index.ts";
import { gist } from "../log/telling.ts";
import { play } from "../play/index.tsx";
import { ChangeDialog } from "./changing.tsx";

type Args = Record<string, unknown>;
type Form = ComponentType<{ args: Args; change(changes: Args): void }>;

// Any other text may be an id, which nobody should have to read.
const WORDS = ["name", "dice", "label", "text", "skill", "attribute"];

export const inWords = (key: string): string =>
  key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

const formFor = (name: string) => play.amendForms[name as CommandName] as Form | undefined;

function fieldFor(key: string, value: unknown, set: (to: unknown) => void) {
  const { characters } = view.value;
  const isCharacter = (id: unknown) => typeof id === "string" && Object.hasOwn(characters, id);
  const cast = Object.entries(characters).map(([id, { name }]) => [id, name] as const);
  const field = { key, label: inWords(key), onChange: set };
  if (key === "seq") return undefined;
  if (typeof value === "number") return <Stepper {...field} value={value} />;
  if (typeof value === "boolean") return <Checkbox {...field} value={value} />;
  if (isCharacter(value)) return <Select {...field} options={cast} value={value as string} />;
  if (typeof value === "string" && WORDS.includes(key)) return <TextField {...field} value={value} />;
  if (Array.isArray(value) && value.every(isCharacter))
    return <PickMany {...field} options={cast} value={value} />;
  return undefined;
}

const PlainForm: Form = ({ args, change }) => (
  <>{Object.entries(args).map(([key, value]) => fieldFor(key, value, (to) => change({ [key]: to })))}</>
);

export function isAmendable(entry: LoggedCommit): boolean {
  const deed = entry.deed ?? entry.command;
  if (!deed || deed.name === "say") return false;
  return (
    !!formFor(deed.name) || Object.entries(deed.args).some(([key, value]) => fieldFor(key, value, () => {}))
  );
}

export function AmendDialog({ entry, onClose }: { entry: LoggedCommit; onClose(): void }) {
  const { name = "", args: given = {} } = entry.deed ?? entry.command ?? {};
  const [changes, setChanges] = useState<Args>({});
  const Fields = formFor(name) ?? PlainForm;
  // On the wire, null is what takes an argument away.
  const args = Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, value ?? null]));
  return (
    <ChangeDialog
      title={`Amend #${entry.seq}`}
      verb="Amend"
      command="amend"
      args={{ seq: entry.seq, args }}
      by={entry.seat}
      disabled={Object.keys(changes).length === 0}
      onClose={onClose}
    >
      <blockquote class="quoted">{gist(entry.events, 2)}</blockquote>
      <Fields args={{ ...given, ...changes }} change={(more) => setChanges((was) => ({ ...was, ...more }))} />
    </ChangeDialog>
  );
}
