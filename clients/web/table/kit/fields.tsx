import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Button } from "./button.tsx";

interface Labelled {
  label: string;
  /** Keep the label for screen readers only. */
  bare?: boolean;
  hint?: ComponentChildren;
}

interface Control<T> extends Labelled {
  value: T;
  onChange(value: NoInfer<T>): void;
  disabled?: boolean;
}

export function Field({
  label,
  bare,
  hint,
  children,
}: Labelled & { children(id: string): ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      {children(id)}
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}

interface TextProps extends Control<string> {
  placeholder?: string;
  required?: boolean;
  /** More than one makes it a text area. */
  rows?: number;
  suggestions?: readonly string[];
}

export function TextField({ label, bare, hint, onChange, rows, suggestions, ...shared }: TextProps) {
  const onInput = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value);
  return (
    <Field label={label} bare={bare} hint={hint}>
      {(id) =>
        rows ? (
          <textarea id={id} rows={rows} onInput={onInput} {...shared} />
        ) : (
          <>
            <input
              id={id}
              autocomplete="off"
              list={suggestions && `${id}-list`}
              onInput={onInput}
              {...shared}
            />
            {suggestions && (
              <datalist id={`${id}-list`}>
                {suggestions.map((each) => (
                  <option key={each} value={each} />
                ))}
              </datalist>
            )}
          </>
        )
      }
    </Field>
  );
}

export function Stepper(props: Control<number> & { min?: number; max?: number; step?: number }) {
  const { label, value, onChange, disabled, min, max, step = 1 } = props;
  // What is half typed, such as a lone minus sign, stays as it is until the field is left.
  const [draft, setDraft] = useState<string>();
  const stepBy = (amount: number) => {
    setDraft(undefined);
    onChange(Math.max(min ?? -Infinity, Math.min(max ?? Infinity, value + amount)));
  };
  return (
    <Field label={label} bare={props.bare} hint={props.hint}>
      {(id) => (
        <div class="stepper">
          <Button
            icon="minus"
            label={`Lower ${label}`}
            disabled={disabled || value === min}
            onClick={() => stepBy(-step)}
          />
          <input
            id={id}
            type="number"
            required
            min={min}
            max={max}
            disabled={disabled}
            value={draft ?? value}
            onFocus={(event) => event.currentTarget.select()}
            onBlur={() => setDraft(undefined)}
            onInput={({ currentTarget: input }) => {
              setDraft(input.value);
              if (Number.isSafeInteger(input.valueAsNumber)) onChange(input.valueAsNumber);
            }}
          />
          <Button
            icon="plus"
            label={`Raise ${label}`}
            disabled={disabled || value === max}
            onClick={() => stepBy(step)}
          />
        </div>
      )}
    </Field>
  );
}

/** A value that is its own label, or a value and its label. */
export type Choice<T extends string> = T | readonly [value: T, label: string];

export const labelled = <T extends string>(choice: Choice<T>): readonly [T, string] =>
  typeof choice === "string" ? [choice, choice] : choice;

export function Select<T extends string>(props: Control<T> & { options: readonly Choice<T>[] }) {
  return (
    <Field label={props.label} bare={props.bare} hint={props.hint}>
      {(id) => (
        <select
          id={id}
          value={props.value}
          disabled={props.disabled}
          onChange={(event) => props.onChange(event.currentTarget.value as T)}
        >
          {props.options.map(labelled).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({ label, hint, value, onChange, disabled }: Control<boolean>) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        {label}
        {hint && <span class="hint">{hint}</span>}
      </span>
    </label>
  );
}

function Chips<T extends string>(
  props: Omit<Control<readonly T[]>, "onChange"> & {
    options: readonly Choice<T>[];
    single?: boolean;
    toggle(value: T): void;
  },
) {
  const group = useId();
  return (
    <fieldset class="field" disabled={props.disabled}>
      <legend class={props.bare ? "unseen" : undefined}>{props.label}</legend>
      <div class="chips">
        {props.options.map(labelled).map(([value, label]) => (
          <label key={value} class="chip">
            <input
              {...(props.single ? { type: "radio" } : { type: "checkbox" })}
              name={group}
              checked={props.value.includes(value)}
              onChange={() => props.toggle(value)}
            />
            {label}
          </label>
        ))}
      </div>
      {props.hint && <p class="hint">{props.hint}</p>}
    </fieldset>
  );
}

/** Radio buttons, drawn as chips. */
export function PickOne<T extends string>(props: Control<T> & { options: readonly Choice<T>[] }) {
  return <Chips {...props} single value={[props.value]} toggle={props.onChange} />;
}

/** Checkboxes, drawn as chips. The value lists them in the order that they were picked. */
export function PickMany<T extends string>(props: Control<readonly T[]> & { options: readonly Choice<T>[] }) {
  const { value, onChange } = props;
  const toggle = (one: T) =>
    onChange(value.includes(one) ? value.filter((each) => each !== one) : [...value, one]);
  return <Chips {...props} toggle={toggle} />;
}
