// Recomputes a roll's total from its dice and its formula, which the log holds in canonical form.
import { expect } from "./chain.ts";

export interface Die {
  sides: number;
  face: number;
  source?: "open" | "secret" | "typed";
  kept_from?: number;
  dropped?: boolean;
}

const EXTRA_ROLLS = 20;
const FORMULA_LENGTH = 200;
const NOT_NOTATION = "has a roll whose formula is not dice notation";
const NO_FIT = "has a roll whose dice do not fit its formula";
const DICE = /^(\d+)d(\d+)(?:r([or])([<>]=?)?(\d+))?(?:(!)(?:([<>]=?|=)(\d+))?)?((?:[kd][hl]\d+)*)/;
const SUCCESSES = /^cs([<>]=?|=)(\d+)/;

function meets(face: number, sign: string, number: number): boolean {
  return sign.includes(face < number ? "<" : face > number ? ">" : "=");
}

export function totalOf(formula: string, dice: readonly Die[]): number {
  expect(formula.length <= FORMULA_LENGTH, NOT_NOTATION);
  let rest = formula.replace(/ [<>]=? -?\d+$/, "");
  let thrown = 0;
  const dropped = new Set<number>();
  const faceAt = (at: number) => dice[at]?.face ?? 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    const found = pattern.exec(rest);
    if (found) rest = rest.slice(found[0].length);
    return found;
  }

  function diceTerm(found: readonly (string | undefined)[]): number {
    const [, count, sides, reroll, rerollSign = "=", rerollOn, explodes, sign = "=", on = sides, picks] =
      found;
    let counting: number[] = [];
    for (let n = 0; n < Number(count); n++) {
      for (let extra = 0, rerolled = false; ; extra++) {
        const [at, face] = [thrown, faceAt(thrown)];
        expect(dice[thrown++]?.sides === Number(sides) && face >= 1 && face <= Number(sides), NO_FIT);
        const more = extra < EXTRA_ROLLS;
        rerolled =
          more && !!reroll && meets(face, rerollSign, Number(rerollOn)) && !(rerolled && reroll === "o");
        if (rerolled) dropped.add(at);
        else counting.push(at);
        if (!rerolled && !(more && explodes && meets(face, sign, Number(on)))) break;
      }
    }
    for (const [, verb, end, many] of (picks ?? "").matchAll(/(.)(.)(\d+)/g)) {
      const highestStay = (verb === "k") === (end === "h");
      counting = counting.sort((a, b) => (faceAt(a) - faceAt(b)) * (highestStay ? -1 : 1) || a - b);
      for (const at of counting.splice(verb === "k" ? Number(many) : counting.length - Number(many)))
        dropped.add(at);
    }
    const [, test, number] = take(SUCCESSES) ?? [];
    if (test) return counting.filter((at) => meets(faceAt(at), test, Number(number))).length;
    return counting.reduce((sum, at) => sum + faceAt(at), 0);
  }

  function operand(): number {
    if (take(/^-/)) return -operand();
    const found = take(DICE);
    if (found) return diceTerm(found);
    const fudge = take(/^(\d+)dF/);
    if (fudge) return diceTerm([fudge[0], fudge[1], "3"]) - 2 * Number(fudge[1]);
    const extreme = take(/^(min|max)\(/);
    if (extreme) {
      const values = [sum()];
      while (take(/^,/)) values.push(sum());
      expect(values.length > 1 && take(/^\)/), NOT_NOTATION);
      return extreme[1] === "min" ? Math.min(...values) : Math.max(...values);
    }
    const inside = take(/^\(/) && comparison();
    const number = take(inside === null ? /^\d+/ : /^\)/);
    expect(number, NOT_NOTATION);
    return inside ?? Number(number[0]);
  }

  function product(): number {
    let value = operand();
    for (let sign = take(/^[*/]/); sign; sign = take(/^[*/]/)) {
      value = sign[0] === "*" ? value * operand() : Math.floor(value / operand());
    }
    return value;
  }

  function sum(): number {
    let value = product();
    for (let sign = take(/^[-+]/); sign; sign = take(/^[-+]/))
      value += sign[0] === "+" ? product() : -product();
    return value;
  }

  function comparison(): number {
    const value = sum();
    const [, sign] = take(/^ (<>|[<>]=?|=) /) ?? [];
    return sign ? Number(meets(value, sign, sum())) : value;
  }

  const total = sum();
  expect(rest === "", NOT_NOTATION);
  expect(thrown === dice.length && dice.every((die, at) => !!die.dropped === dropped.has(at)), NO_FIT);
  return total + 0; // never -0
}
