// A control for each field of a content entry, chosen by the field's shape.
import type { ComponentChildren } from "preact";
import { Button, Checkbox, humanize, Select, Stepper, TextField } from "../kit/index.ts";
import type { Fields, Pairs, Shape } from "./entry-shape.ts";

interface Props<T = unknown> {
  shape: Shape;
  /** The name of the field that it is, or is a member of. */
  field: string;
  label: string;
  bare?: boolean;
  value: T;
  onChange(to: unknown): void;
  /** Words to offer for a field's text, or for its keys. */
  suggest(field: string): string[];
}

const LABELS: Record<string, string> = { text: "Description", op: "How", gm_applies: "Left to the GM" };

// A name of two letters is an abbreviation, such as XP.
const labelOf = (field: string) =>
  LABELS[field] ?? (field.length === 2 ? field.toUpperCase() : humanize(field));

export function RecordFields({ shape, value, onChange, suggest }: Omit<Props<Fields>, "field" | "label">) {
  const about = shape.schema.description?.replace(/`([^`]+)`/g, (_, word: string) =>
    word in (shape.schema.properties ?? {}) ? `“${labelOf(word)}”` : word,
  );
  return (
    <div class="columns entry-fields">
      {about && <p class="hint whole-row">{about}</p>}
      {shape.fields.map(([field, inner]) => (
        <Value
          key={field}
          shape={inner}
          field={field}
          label={labelOf(field)}
          value={value[field]}
          onChange={(to) => onChange({ ...value, [field]: to })}
          suggest={suggest}
        />
      ))}
    </div>
  );
}

function Value(props: Props) {
  const { shape, field, value, suggest, ...control } = props;
  const { type, properties, minimum, maximum, minLength } = shape.schema;
  if (properties) return <Part {...props} value={value as Fields | null} />;
  if (shape.isMap) return <MapRows {...props} value={(value ?? []) as Pairs} />;
  if (type === "array") return <ListRows {...props} value={(value ?? []) as unknown[]} />;
  if (type === "boolean") return <Checkbox {...control} value={Boolean(value)} />;
  if (type === "integer" && !shape.optional) {
    return <Stepper {...control} min={minimum} max={maximum} value={value as number} />;
  }
  const text = String(value ?? "");
  if (shape.choices) {
    const choices = shape.choices.map((each) => [each, humanize(each)] as const);
    return (
      <Select {...control} options={shape.optional ? [["", "None"], ...choices] : choices} value={text} />
    );
  }
  if (type === "string" && !minLength) {
    return (
      <div class="whole-row">
        <TextField {...control} rows={2} value={text} />
      </div>
    );
  }
  // A number that may be left out is typed as text, which a pack may give for one.
  const placeholder = shape.optional ? "None" : undefined;
  return (
    <TextField
      {...control}
      required={!shape.optional}
      placeholder={placeholder}
      suggestions={suggest(field)}
      value={text}
    />
  );
}

/** A record within the entry. One that it may lack, such as an item's Weapon, has a checkbox. */
function Part({ value, ...props }: Props<Fields | null>) {
  const { shape, label, onChange } = props;
  const toggle = shape.optional && (
    <Checkbox
      label={label}
      value={value !== null}
      onChange={(has) => onChange(has ? shape.toForm({}) : null)}
    />
  );
  if (!value) return toggle || null;
  return (
    <fieldset class="field card nested">
      <legend>{toggle || label}</legend>
      <RecordFields {...props} value={value} />
    </fieldset>
  );
}

interface RowsProps<Row> extends Props<Row[]> {
  blank: Row;
  children(row: Row, label: string, set: (to: unknown) => void): ComponentChildren;
}

function Rows<Row>({ label, value, onChange, blank, children }: RowsProps<Row>) {
  const add = (
    <div>
      <Button small icon="plus" label={`Add to ${label}`} onClick={() => onChange([...value, blank])}>
        {value.length > 0 ? "Add" : label}
      </Button>
    </div>
  );
  if (value.length === 0) return add;
  return (
    <fieldset class="field card nested">
      <legend>{label}</legend>
      {value.map((row, place) => (
        <div key={place} class="entry-row">
          {children(row, `${label} ${place + 1}`, (to) => onChange(value.with(place, to as Row)))}
          <Button
            kind="quiet"
            icon="trash"
            label={`Remove ${label} ${place + 1}`}
            onClick={() => onChange(value.toSpliced(place, 1))}
          />
        </div>
      ))}
      {add}
    </fieldset>
  );
}

function ListRows(props: Props<unknown[]>) {
  const { member } = props.shape;
  return (
    <Rows {...props} blank={member.toForm(undefined)}>
      {(row, label, set) => <Value {...props} shape={member} label={label} bare value={row} onChange={set} />}
    </Rows>
  );
}

function MapRows(props: Props<Pairs>) {
  const { member } = props.shape;
  return (
    <Rows<Pairs[number]> {...props} blank={["", member.toForm(undefined)]}>
      {([key, value], label, set) => (
        <>
          <TextField
            label={label}
            bare
            required
            suggestions={props.suggest(props.field)}
            value={key}
            onChange={(key) => set([key, value])}
          />
          <Value
            {...props}
            shape={member}
            label={`Value of ${label}`}
            bare
            value={value}
            onChange={(value) => set([key, value])}
          />
        </>
      )}
    </Rows>
  );
}
