import { useState } from "preact/hooks";
import { Checkbox, CommandDialog, humanize, rules, Select, Stepper, TextField } from "../kit/index.ts";

type Fields = Record<string, unknown>;

/** A new homebrew entry starts as a copy of an existing one, so the page need not know each kind's fields. */
export function HomebrewEntryDialog({ onClose }: { onClose(): void }) {
  const content = rules.value?.content ?? {};
  const shelves = Object.keys(content).filter((each) => content[each]?.length);
  const [choice, setChoice] = useState<{ shelf: string; model?: string; edited?: Fields }>({
    shelf: shelves[0] ?? "",
  });
  const [name, setName] = useState("");
  const { shelf } = choice;
  const entries = content[shelf] ?? [];
  const {
    name: model,
    kind: _kind,
    ...copied
  } = entries.find((each) => each.name === choice.model) ?? entries[0] ?? {};
  const fields = choice.edited ?? copied;
  const pack = { [shelf]: [{ ...fields, name: name.trim() }] };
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
          options={shelves.map((each) => [each, humanize(each)] as const)}
          value={shelf}
          onChange={(shelf) => setChoice({ shelf })}
        />
        <Select
          label="Start from"
          options={entries.map((each) => `${each.name}`)}
          value={`${model}`}
          onChange={(model) => setChoice({ shelf, model })}
        />
      </div>
      <TextField
        label="Name"
        hint="A name that exists already changes that entry."
        required
        value={name}
        onChange={setName}
      />
      <Group
        key={`${shelf} ${model}`}
        fields={fields}
        onChange={(edited) => setChoice({ ...choice, edited })}
      />
    </CommandDialog>
  );
}

function Group({ fields, onChange }: { fields: Fields; onChange(to: Fields): void }) {
  return (
    <div class="columns">
      {Object.entries(fields).map(([key, value]) => (
        <Value
          key={key}
          label={key === "text" ? "Description" : humanize(key)}
          value={value}
          onChange={(to) => onChange({ ...fields, [key]: to })}
        />
      ))}
    </div>
  );
}

function Value({ value, ...field }: { label: string; value: unknown; onChange(to: unknown): void }) {
  if (typeof value === "number") return <Stepper {...field} value={value} />;
  if (typeof value === "boolean") return <Checkbox {...field} value={value} />;
  if (typeof value === "string") return <TextField {...field} value={value} />;
  if (!value) return null;
  const list = Array.isArray(value);
  if (list && value.every((each) => typeof each === "string")) return <Words {...field} value={value} />;
  return (
    <fieldset class="field card nested">
      <legend>{field.label}</legend>
      <Group
        fields={list ? Object.fromEntries(value.map((each, place) => [place + 1, each])) : (value as Fields)}
        onChange={(to) => field.onChange(list ? Object.values(to) : to)}
      />
    </fieldset>
  );
}

function Words({ label, value, onChange }: { label: string; value: string[]; onChange(to: string[]): void }) {
  const [text, setText] = useState(value.join(", "));
  const change = (typed: string) => {
    setText(typed);
    onChange(
      typed
        .split(",")
        .map((each) => each.trim())
        .filter(Boolean),
    );
  };
  return (
    <div class="words">
      <TextField label={label} hint="Separated by commas" value={text} onChange={change} />
    </div>
  );
}
