import {
  Checkbox,
  type CommandName,
  humanize,
  type LoggedCommit,
  PickMany,
  Select,
  Stepper,
  TextField,
  view,
} from "../kit/index.ts";
import { play } from "../play/index.tsx";
import { ChangeEntry, type Form } from "./change-entry.tsx";

// The string arguments that can be edited. Any other string may be an id, so it is not shown.
const FREE_TEXT_KEYS = ["name", "dice", "label", "text", "skill", "attribute"];

const formFor = (name: string) => play.amendForms[name as CommandName] as Form | undefined;

function fieldFor(key: string, value: unknown, set: (to: unknown) => void) {
  const { characters } = view.value;
  const isCharacter = (id: unknown) => typeof id === "string" && Object.hasOwn(characters, id);
  const characterChoices = Object.entries(characters).map(([id, { name }]) => [id, name] as const);
  const field = { key, label: humanize(key), onChange: set };
  if (key === "seq") return undefined;
  if (typeof value === "number") return <Stepper {...field} value={value} />;
  if (typeof value === "boolean") return <Checkbox {...field} value={value} />;
  if (isCharacter(value)) return <Select {...field} options={characterChoices} value={value as string} />;
  if (typeof value === "string" && FREE_TEXT_KEYS.includes(key))
    return <TextField {...field} value={value} />;
  if (Array.isArray(value) && value.every(isCharacter))
    return <PickMany {...field} options={characterChoices} value={value} />;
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
  const Fields = formFor((entry.deed ?? entry.command)?.name ?? "") ?? PlainForm;
  return <ChangeEntry entry={entry} Fields={Fields} onClose={onClose} />;
}
