// Who a whisper is for. The terminal reads it in the same way, and `tests/whispers.json` holds both to it.
import { bestNamed, looseName } from "./names.ts";

export type Named = readonly [id: string, name: string];

/** One way to read a whisper. */
export interface Reading {
  to: Named[];
  words: string;
  /** A colon ends the names, so that nothing after it can be one. */
  closed?: boolean;
  /** The first of the words, if it may be a mistyped name. */
  doubt?: string;
}

const TYPED_NAME_LENGTH = 160; // twice a name's limit, for accents typed apart
const JOINER = /^(?:\s*[,;&+]|\s+and\s)\s*/iu;

const wordsOf = (name: string) => name.split(/[\s_-]+/).filter(Boolean);

/** Each name that the text begins with, bare or quoted, and what follows it. The shortest is first. */
export function leadingNames(text: string, named: readonly Named[]): { who: Named; rest: string }[] {
  const called = (typed: string) => bestNamed(typed, named, ([, name]) => name);
  const [, quoted, afterQuote = ""] = /^["“]([^"”]+)["”](.*)$/su.exec(text) ?? [];
  if (quoted && called(quoted).length > 0) return called(quoted).map((who) => ({ who, rest: afterQuote }));
  const bare = text.replace(/^@/, "");
  const ends = [...bare.slice(0, TYPED_NAME_LENGTH).matchAll(/[^\s](?=[\s,;:&+]|$)/gu)];
  return ends.flatMap(({ 0: last, index }) => {
    const typed = bare.slice(0, index + last.length);
    // "Ann a guard is here" does not begin with Anna, nor "Ann - run" with anything but Ann.
    return called(typed)
      .filter(([, name]) => typed.split(/\s+/).length <= name.split(/[\s_-]/).length)
      .map((who) => ({ who, rest: bare.slice(typed.length) }));
  });
}

/** Whether a word is the name, its beginning, or one slip of the finger away from it. */
function resembles(word: string, name: string): boolean {
  let [a, b] = [[...looseName(word)], [...looseName(name)]];
  if (a.length < 3) return a.join("") === b.join("");
  while (a.length > 0 && a[0] === b[0]) [a, b] = [a.slice(1), b.slice(1)];
  if (a.length === 0) return true;
  while (a.length > 0 && a.at(-1) === b.at(-1)) [a, b] = [a.slice(0, -1), b.slice(0, -1)];
  return Math.max(a.length, b.length) <= 1 || (a.length === 2 && a.reverse().join("") === b.join(""));
}

/** The word after the last name, if it looks like one more name, or like the rest of a longer one. */
function doubtAbout([, last]: Named, rest: string, named: readonly Named[]): string | undefined {
  const joiner = JOINER.exec(rest)?.[0] ?? "";
  const [, word = "", mark] = /^\s*@?([^\s,:]*)([,:]?)/u.exec(rest.slice(joiner.length)) ?? [];
  const names = named.map(([, name]) => wordsOf(name));
  if (!joiner) {
    const count = wordsOf(last).length;
    const longer = names.filter((each) => looseName(each.slice(0, count).join(" ")) === looseName(last));
    const next = longer.flatMap((each) => each[count] ?? []);
    return next.some((each) => looseName(each)[0] === looseName(word)[0] && resembles(word, each))
      ? word
      : undefined;
  }
  const capital = /^\p{Lu}/u.test(word) && !/^I($|['’])/u.test(word);
  const listed = joiner === "," || mark === ":" || capital;
  return listed || names.some(([first = ""]) => resembles(word, first)) ? word : undefined;
}

function readings(text: string, named: readonly Named[], before: Named[]): Reading[] {
  return leadingNames(text, named).flatMap(({ who, rest }): Reading[] => {
    if (before.includes(who)) return [];
    const to = [...before, who];
    const words = rest.replace(/^\s*[,:]/, "").trim();
    if (/^:(?!\d)/.test(rest)) return [{ to, words, closed: true }];
    const joiner = JOINER.exec(rest)?.[0];
    const longer = joiner ? readings(rest.slice(joiner.length), named, to) : [];
    if (joiner === "," && longer.length > 0) return longer;
    const quoted = !joiner && /^["“]/.test(text);
    return [{ to, words, doubt: quoted ? undefined : doubtAbout(who, rest, named) }, ...longer];
  });
}

/** Every way to read what follows `/w`. It may be sent only if there is just one, and that has no `doubt`. */
export function readWhisper(text: string, named: readonly Named[]): Reading[] {
  const all = readings(text, named, []);
  const closed = all.filter((each) => each.closed);
  return closed.length > 0 ? closed : all;
}

/** A line that can be read in one way only. */
export function whisperLine({ to, words }: Reading, named: readonly Named[]): string {
  const quote = named.some(([, name]) => /[,;:&+]|\sand\s/i.test(name)) ? '"' : "";
  return `/w ${to.map(([, name]) => `${quote}${name}${quote}`).join(", ")}: ${words}`;
}
