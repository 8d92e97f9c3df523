import { useState } from "preact/hooks";
import { inWords } from "../history/amend.tsx";
import {
  Button,
  Checkbox,
  CommandDialog,
  canAct,
  FileButton,
  Notice,
  openDialog,
  type PackSize,
  Refusal,
  rules,
  Section,
  Select,
  Stepper,
  TextField,
  textOf,
  useAction,
  view,
} from "../kit/index.ts";

type Entry = { name: string } & Record<string, unknown>;

const LARGEST_PACK_BYTES = 1024 * 1024;
const NAMES_LISTED = 20;

export function Homebrew() {
  const action = useAction();
  const [outcome, setOutcome] = useState<{ loaded?: string; error?: { message: string } }>({});
  const load = async (file: File) => {
    const done = ({ entries }: PackSize) =>
      setOutcome({ loaded: `${file.name}: ${entries} ${entries === 1 ? "entry" : "entries"} loaded.` });
    action.clear();
    setOutcome({});
    try {
      if (file.size > LARGEST_PACK_BYTES)
        throw new Error(`${file.name} is too large for a pack: the limit is 1 MiB`);
      action.run("pack.load", { text: await textOf(file), filename: file.name }, { done });
    } catch (error) {
      setOutcome({ error: error as Error });
    }
  };
  return (
    <Section title="Homebrew">
      <p class="muted">
        Your own skills, weapons and the like, one at a time or from a TOML, YAML or JSON pack.
      </p>
      <div class="row">
        <Button
          icon="plus"
          disabled={!canAct.value || !rules.value}
          onClick={() => openDialog((close) => <Invent onClose={close} />)}
        >
          Make one
        </Button>
        <FileButton label="Load a pack" disabled={!canAct.value} onFile={load} />
      </div>
      <Refusal of={outcome.error ? outcome : action} />
      {outcome.loaded && (
        <Notice tone="good" icon="check">
          <p role="status">{outcome.loaded}</p>
        </Notice>
      )}
      {Object.entries(view.value.homebrew).map(([shelf, entries]) => {
        const names = Object.keys(entries);
        return (
          names.length > 0 && (
            <p key={shelf}>
              <b>{inWords(shelf)}:</b> {names.slice(0, NAMES_LISTED).join(", ")}
              {names.length > NAMES_LISTED && `, and ${names.length - NAMES_LISTED} more`}
            </p>
          )
        );
      })}
    </Section>
  );
}

/** A new entry begins as a copy of one that exists, so the page need not know what each kind holds. */
function Invent({ onClose }: { onClose(): void }) {
  const content = (rules.value?.content ?? {}) as unknown as Record<string, Entry[]>;
  const shelves = Object.keys(content).filter((each) => content[each]?.length);
  const [choice, setChoice] = useState<{ shelf: string; model?: string }>({ shelf: shelves[0] ?? "" });
  const [changes, setChanges] = useState<Record<string, unknown>>({});
  const [name, setName] = useState("");
  const entries = content[choice.shelf] ?? [];
  const model = entries.find((each) => each.name === choice.model) ?? entries[0];
  const { name: _name, kind: _kind, ...fields } = { ...model, ...changes } as Entry;
  const choose = (next: typeof choice) => {
    setChoice(next);
    setChanges({});
  };
  const pack = { [choice.shelf]: [{ ...trimmed(fields), name: name.trim() }] };
  const shown = Object.entries(fields).map(
    ([key, value]) => [key, fieldFor(key, value, (to) => setChanges({ ...changes, [key]: to }))] as const,
  );
  const copied = shown
    .filter(([key, field]) => !field && fields[key] && Object.keys(fields[key]).length)
    .map(([key]) => key);
  return (
    <CommandDialog
      title="Make something of your own"
      submit="Add it"
      command="pack.load"
      args={{ pack }}
      onClose={onClose}
    >
      <div class="columns">
        <Select
          label="Kind"
          options={shelves.map((each) => [each, inWords(each)] as const)}
          value={choice.shelf}
          onChange={(shelf) => choose({ shelf })}
        />
        <Select
          label="Start from"
          options={entries.map((each) => each.name)}
          value={model?.name ?? ""}
          onChange={(model) => choose({ ...choice, model })}
        />
      </div>
      <TextField
        label="Name"
        hint="A name that exists already changes that entry."
        required
        value={name}
        onChange={setName}
      />
      <div class="columns">{shown.map(([, field]) => field)}</div>
      {copied.length > 0 && (
        <p class="hint">
          As for {model?.name}: {copied.join(", ").replaceAll("_", " ")}. A pack can change these.
        </p>
      )}
    </CommandDialog>
  );
}

const isWords = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every((each) => typeof each === "string");

function trimmed(fields: Record<string, unknown>): Record<string, unknown> {
  const trim = (value: unknown) =>
    isWords(value) ? value.map((each) => each.trim()).filter(Boolean) : value;
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, trim(value)]));
}

function fieldFor(key: string, value: unknown, onChange: (to: unknown) => void) {
  const field = { key, label: key === "text" ? "Description" : inWords(key), onChange };
  if (typeof value === "number") return <Stepper {...field} value={value} />;
  if (typeof value === "boolean") return <Checkbox {...field} value={value} />;
  if (typeof value === "string") return <TextField {...field} value={value} />;
  if (!isWords(value)) return undefined;
  return (
    <TextField
      {...field}
      hint="Parted by commas"
      value={value.join(",")}
      onChange={(text) => onChange(text.split(","))}
    />
  );
}
