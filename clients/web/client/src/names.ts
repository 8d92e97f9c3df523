// Names as people type them. `rollbook_events/names.py` matches in the same way, and one test holds both to it.

const LETTERS: Record<string, string> = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

const tidy = (name: string) =>
  name
    .normalize("NFC")
    .replace(/[\u200b\u2060\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();

const caseless = (text: string) => text.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");

const normalized = (name: string) => caseless(tidy(name.normalize("NFKC"))).replaceAll("’", "'");

// Only the marks of European alphabets go: in kana or Devanagari, a mark makes another letter.
const plain = (text: string) =>
  tidy(
    caseless(text.normalize("NFKD"))
      .replace(/[\u0300-\u036f]|['‘’ʼ]/g, "")
      .replace(/[-_\u2010\u2012-\u2014]/g, " ")
      .replace(/[æœøłđðþı]/g, (letter) => LETTERS[letter] ?? letter),
  );

/** A name without case, accents or gaps. A gap between digits stays, since 5.56 is not 556. */
export const looseName = (name: string): string =>
  plain(name).replace(/[ .]+/g, (gap, at: number, all: string) =>
    /\d/.test(all[at - 1] ?? "") && /\d/.test(all[at + gap.length] ?? "") ? " " : "",
  ) || normalized(name);

export const sameName = (one: string, other: string): boolean => looseName(one) === looseName(other);

/** Those spelt just as typed; or else but for letter case; or else but for accents and gaps too. */
export function bestNamed<T>(typed: string, among: readonly T[], nameOf: (each: T) => string = String): T[] {
  const wanted = looseName(typed);
  const alike = among.filter((each) => looseName(nameOf(each)) === wanted);
  for (const spelling of [tidy, normalized]) {
    const closer = alike.filter((each) => spelling(nameOf(each)) === spelling(typed));
    if (closer.length > 0) return closer;
  }
  return alike;
}

/** The first with the name that was meant. There is none if two different names fit as well. */
export function oneNamed<T>(typed: string, among: readonly T[], nameOf: (each: T) => string = String) {
  const found = bestNamed(typed, among, nameOf);
  return new Set(found.map((each) => normalized(nameOf(each)))).size === 1 ? found[0] : undefined;
}

/** Whether a search finds the text. From the start of a word, the search may be spaced differently. */
export function mentions(text: string, search: string): boolean {
  const [wanted, within] = [plain(search), plain(text)];
  if (!wanted) return text.includes(search.trim());
  if (within.includes(wanted)) return true;
  const letters = [...wanted.replaceAll(" ", "")].map((each) => each.replace(/[$(-+.?[-^{-}]/, "\\$&"));
  // With no lookbehind, which Safari lacks before 16.4.
  const gapped = letters.map((each, at) =>
    /\d/.test(each) && /\d/.test(letters[at + 1] ?? "") ? each : `${each} ?`,
  );
  return new RegExp(`(?:^|[^\\p{L}\\p{N}])${gapped.join("")}`, "u").test(within);
}
