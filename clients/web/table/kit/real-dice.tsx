// Real dice, typed into a box for each. The server says which boxes there are, and what each is for.
import "./real-dice.css";
import { useRef, useState } from "preact/hooks";
import type { ArgsOf, CommandName, DiceWanted, TypedDie } from "../../client/src/index.ts";
import { isGm, view } from "../session/session.ts";
import { Button } from "./button.tsx";
import { useQuery } from "./query.ts";
import { humanize } from "./text.ts";

const EMPTY_BOXES = 6;

/** A Fudge die is a d3 whose faces count as these. */
export const FUDGE_FACES = ["−", "0", "+"];

/** Like dice for one purpose. Rolls take their faces from the front. */
interface Pile {
  of: Pick<DiceWanted, "purpose" | "sides" | "step">;
  texts: readonly string[];
}

interface Row extends DiceWanted {
  /** The place in its pile of its first box. */
  from: number;
  unneeded?: boolean;
}

export const mayTypeDice = (): boolean => isGm.value || view.value.options.typed_dice === true;

const keyOf = ({ purpose, sides, step }: Pile["of"]) => JSON.stringify([purpose, sides, step]);

/** NaN for what the die cannot show, which `send` refuses, so a typo never falls back to random dice. */
function faceOf(text: string, sides: number): number {
  const zeros = (sides === 100 && text === "00") || (sides === 10 && text === "0");
  const face = zeros ? sides : /^\d+$/.test(text) ? Number(text) : 0;
  return face >= 1 && face <= sides ? face : Number.NaN;
}

const diceIn = ({ of, texts }: Pile): TypedDie[] =>
  texts.map((text) => ({ ...of, face: faceOf(text, of.sides) }));

/** What the server lists, and then what was typed and is not on its list. */
function rowsOf(wanted: readonly DiceWanted[], piles: Record<string, Pile>): Row[] {
  const boxes = new Map<string, number>();
  const rows = wanted.map((each): Row => {
    const from = boxes.get(keyOf(each)) ?? 0;
    const filled = (piles[keyOf(each)]?.texts.length ?? 0) - from;
    const count = each.more ? Math.max(each.count, filled + 1) : each.count;
    boxes.set(keyOf(each), from + count);
    return { ...each, from, count: Math.min(count, Math.max(EMPTY_BOXES, filled + 1)) };
  });
  const left = Object.values(piles).map(({ of, texts }): Row => {
    const from = boxes.get(keyOf(of)) ?? 0;
    return { ...of, about: humanize(of.purpose), from, count: texts.length - from, unneeded: true };
  });
  return [...rows, ...left.filter(({ count }) => count > 0)];
}

function Boxes({
  row,
  texts,
  onChange,
}: {
  row: Row;
  texts: Pile["texts"];
  onChange(at: number, text: string): void;
}) {
  const { about, sides, from, count, fudge } = row;
  const die = `d${fudge ? "F" : sides}`;
  const places = Array.from({ length: count }, (_, at) => from + at);
  const isWrong = (at: number) => at < texts.length && Number.isNaN(faceOf(texts[at] ?? "", sides));
  const wrong = places.find(isWrong);
  const caveat = row.unneeded
    ? ", not needed so far"
    : row.more
      ? ", and any extra dice"
      : row.perhaps
        ? ", if it comes to that"
        : "";
  return (
    <div class="real-dice-row">
      <p>
        {about}
        <span class="hint">
          {die}
          {caveat}
        </span>
      </p>
      <div class="real-dice-boxes">
        {places.map((at) => {
          const box = {
            "aria-label": `${about}, ${die}${count > 1 ? `, die ${at - from + 1}` : ""}`,
            "aria-invalid": isWrong(at),
            value: texts[at] ?? "",
            onInput: (event: { currentTarget: { value: string } }) =>
              onChange(at, event.currentTarget.value.trim()),
          };
          return fudge ? (
            <select key={at} {...box}>
              <option value="" />
              {FUDGE_FACES.map((face, place) => (
                <option key={face} value={place + 1}>
                  {face}
                </option>
              ))}
            </select>
          ) : (
            <input key={at} inputMode="numeric" autocomplete="off" {...box} />
          );
        })}
      </div>
      {wrong !== undefined && (
        <p class="real-dice-fault">
          {texts[wrong]
            ? `A d${sides} shows a whole number from 1 to ${sides}`
            : "Fill these boxes from the first"}
        </p>
      )}
    </div>
  );
}

/** Show `control`, and send `typed` with the command. A refusal that the GM may override hides no box. */
export function useRealDice<N extends CommandName>(
  name: N,
  args: ArgsOf<N> | undefined,
  anyway = isGm.value,
) {
  const [piles, setPiles] = useState<Record<string, Pile>>();
  const allowed = mayTypeDice();
  const typed = Object.values((allowed && piles) || {}).flatMap(diceIn);
  const sound = typed.filter(({ face }) => !Number.isNaN(face));
  const question = { name, args, anyway, typed: sound } as ArgsOf<"dice.needed">;
  const answer = useQuery("dice.needed", allowed && piles && args ? question : undefined);
  // While the form is half filled in, the last list stays.
  const wanted = useRef<readonly DiceWanted[]>([]);
  wanted.current = answer.result?.dice ?? wanted.current;

  const change = ({ purpose, sides, step }: Row, at: number, text: string) =>
    setPiles((was = {}) => {
      const of = { purpose, sides, step };
      const before = was[keyOf(of)]?.texts ?? [];
      const texts = Array.from({ length: Math.max(before.length, at + 1) }, (_, place) =>
        place === at ? text : (before[place] ?? ""),
      );
      while (texts.at(-1) === "") texts.pop();
      return { ...was, [keyOf(of)]: { of, texts } };
    });

  const rows = rowsOf(wanted.current, piles ?? {});
  const nothing = answer.result
    ? "This rolls no dice that you can type in."
    : "The boxes come once the rest is filled in.";
  const control = piles ? (
    <fieldset class="field real-dice" aria-busy={answer.loading}>
      <legend>Real dice</legend>
      {rows.map((row) => (
        <Boxes
          key={`${keyOf(row)} ${row.from}`}
          row={row}
          texts={piles[keyOf(row)]?.texts ?? []}
          onChange={(at, text) => change(row, at, text)}
        />
      ))}
      <p class="hint">
        {rows.length > 0
          ? "The server rolls any die that you leave out, and the log says so."
          : !answer.loading && nothing}
      </p>
    </fieldset>
  ) : (
    <div>
      <Button kind="quiet" small icon="dice" onClick={() => setPiles({})}>
        Type in real dice
      </Button>
    </div>
  );
  return { control: allowed && control, typed: typed.length > 0 ? typed : undefined };
}
