import { useState } from "preact/hooks";
import { isGm, view } from "../session/session.ts";
import { Button } from "./button.tsx";
import { TextField } from "./fields.tsx";

export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

export const mayTypeDice = (): boolean => isGm.value || view.value.options.typed_dice === true;

/**
 * Anything but a whole number becomes NaN, which `send` refuses, so a typo never falls back to random dice.
 */
export const readFaces = (text: string): number[] =>
  text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((face) => (/^\d{1,9}$/.test(face) ? (face === "00" ? 100 : Number(face)) : Number.NaN));

/** Typed-in dice: show `control`, pass `faces` to the command, and `clear` once it is done. */
export function useRealDice(hint = "In the order rolled. A percentile roll is one number, 1 to 100.") {
  const [text, setText] = useState<string>();
  const allowed = mayTypeDice();
  const control =
    text === undefined ? (
      <div>
        <Button kind="quiet" small icon="dice" onClick={() => setText("")}>
          Type in real dice
        </Button>
      </div>
    ) : (
      <TextField label="Real dice" hint={hint} placeholder="42 6" value={text} onChange={setText} />
    );
  return {
    control: allowed && control,
    faces: allowed && text?.trim() ? readFaces(text) : undefined,
    clear: () => setText(undefined),
  };
}

/** A total and its labelled parts, as in `TargetReckoned` and `character.values`. */
export function Breakdown(props: { parts: readonly { label: string; value: number }[]; total: number }) {
  return (
    <dl class="breakdown">
      {props.parts.map(({ label, value }, place) => (
        <div key={place}>
          <dt>{label}</dt>
          <dd>{place ? signed(value) : value}</dd>
        </div>
      ))}
      <div class="total">
        <dt>Total</dt>
        <dd>{props.total}</dd>
      </div>
    </dl>
  );
}
