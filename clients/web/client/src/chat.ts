import type { ArgsOf } from "./calls.ts";
import type { View } from "./protocol.ts";

type ChatCommandName = "say" | "roll" | "check" | "undo";
type ChatCommand = { [N in ChatCommandName]: { kind: "command"; name: N; args: ArgsOf<N> } }[ChatCommandName];

/** What a typed line asks for. Only a `command` is ever sent. */
export type ChatLine = ChatCommand | { kind: "help" } | { kind: "mistake"; message: string };

export const CHAT_HELP: readonly (readonly [example: string, meaning: string])[] = [
  ["/r 2d6+3 # reason", "Roll for all to see; also /roll"],
  ["/gr 1d20", "Roll for yourself and the GM; also /gmroll"],
  ["/br 1d100", "Roll blind, for the GM alone; also /blindroll"],
  ["/check Perception -1", "Roll a skill or an attribute; put a character's name first if you play several"],
  ["/w Name text", "Whisper; commas part several names, and the GM always hears"],
  ["/me text", "Say what you do"],
  ["/undo", "Undo the last thing done, or an entry by its number"],
  ["[[1d6]]", "Roll in the middle of a line"],
];

const AUDIENCES = new Map<string, "everyone" | "gm" | "blind">([
  ["r", "everyone"],
  ["roll", "everyone"],
  ["gr", "gm"],
  ["gmroll", "gm"],
  ["br", "blind"],
  ["blindroll", "blind"],
]);

// A backslash, a full-width slash or punctuation before the slash is a mistyped command, and is not sent as
// chat.
const COMMAND = /^[\s\p{Cf}.,'"`]*([/\\／⁄])\s*([a-z]*)(.*)$/isu;

const mistake = (message: string): ChatLine => ({ kind: "mistake", message });
const normalizeName = (text: string) => text.normalize("NFC").toLowerCase().replaceAll("’", "'");

/** Read a line of chat as typed at `seat`. A line that looks like a command is never said in public. */
export function parseChat(line: string, view: View, seat: string): ChatLine {
  const [, slash, typed = "", tail = ""] = COMMAND.exec(line) ?? [];
  if (!slash) {
    const swapped = /^\s*w\/\s*(.*)$/isu.exec(line)?.[1];
    if (swapped && whisper(swapped, view).kind === "command") {
      return mistake("A whisper begins with /w rather than w/. Nothing was sent.");
    }
    return { kind: "command", name: "say", args: { text: line.trim() } };
  }
  const word = typed.toLowerCase();
  const rest = tail.trim();
  const audience = AUDIENCES.get(word);
  if (slash === "\\") return mistake("Commands begin with / rather than \\. Nothing was sent.");
  if (audience) {
    if (!rest) return mistake(`Say what to roll, as in /${word} 2d6+3`);
    return { kind: "command", name: "roll", args: { dice: rest, audience } };
  }
  if (word === "w" || word === "whisper") return whisper(rest, view);
  if (word === "check") return check(rest, view, seat);
  if (word === "help" || (!word && rest === "?")) return { kind: "help" };
  if (word === "me") {
    if (!rest) return mistake("Say what you do, as in /me ducks");
    return { kind: "command", name: "say", args: { text: rest, emote: true } };
  }
  if (word === "undo") {
    if (!/^(#?\d+)?$/.test(rest)) return mistake("Type /undo alone, or with an entry's number: /undo 12");
    return { kind: "command", name: "undo", args: rest ? { seq: Number(rest.replace("#", "")) } : {} };
  }
  return mistake(`There is no command /${word}, so nothing was sent. /help lists them.`);
}

/** The longest of the names that the text begins with, bare or quoted, and what follows it. */
function leadingName(text: string, named: [id: string, name: string][]) {
  const [, quoted, afterQuote = ""] = /^["“]([^"”]+)["”](.*)$/su.exec(text) ?? [];
  const bare = text.normalize("NFC").replace(/^@/, "");
  const fits = named.filter(([, name]) =>
    quoted
      ? normalizeName(quoted) === normalizeName(name)
      : normalizeName(bare.slice(0, name.length)) === normalizeName(name) &&
        /^($|[\s,:])/.test(bare.slice(name.length)),
  );
  const longest = Math.max(...fits.map(([, name]) => name.length));
  const ids = new Set(fits.filter(([, name]) => name.length === longest).map(([id]) => id));
  const [id] = ids;
  if (id === undefined || ids.size > 1) return undefined;
  return { id, rest: (quoted ? afterQuote : bare.slice(longest)).trim() };
}

function whisper(text: string, view: View): ChatLine {
  const seats = Object.entries(view.seats).filter(([, seat]) => !seat.revoked);
  const named = seats.map(([id, { name }]): [string, string] => [id, name]);
  if (!named.some(([, name]) => normalizeName(name) === "gm")) named.push(["", "GM"]);
  let found = leadingName(text, named);
  if (!found) {
    const names = named.map(([, name]) => name).join(", ");
    return mistake(`Nothing was sent: begin a whisper with one of these names: ${names}`);
  }
  const to = [found.id];
  while (found.rest.startsWith(",")) {
    const next = leadingName(found.rest.slice(1).trim(), named);
    if (!next) break;
    to.push(next.id);
    found = next;
  }
  const words = found.rest.replace(/^[,:]\s*/, "");
  if (!words) return mistake("Nothing was sent: the whisper has a name but no words");
  return { kind: "command", name: "say", args: { text: words, to: to.filter(Boolean) } };
}

function check(text: string, view: View, seat: string): ChatLine {
  const playable = Object.entries(view.characters).filter(([, who]) => who.sheet && !who.retired);
  const own = playable.filter(([, who]) => (who.borrower ?? who.owner) === seat);
  const found = leadingName(
    text,
    playable.flatMap(([id, { name }]): [string, string][] => [
      [id, name],
      [id, name.split(" ")[0] ?? name],
    ]),
  );
  const character = found?.id ?? (own.length === 1 ? own[0]?.[0] : undefined);
  if (!character) {
    const example = playable[0]?.[1].name;
    return mistake(example ? `Say who rolls, as in /check ${example} Climb` : "You have no character yet");
  }
  const terms = (found?.rest ?? text).replace(/^[,:]\s*/, "");
  const [, what = "", sign, size] = /^(.*?)\s*(?:([-+−–])\s*(\d+)%?)?$/su.exec(terms) ?? [];
  if (!what) return mistake("Say what to roll, as in /check Perception -1");
  const modifier = size ? Number(size) * (sign === "+" ? 1 : -1) : undefined;
  const skills = Object.keys(view.characters[character]?.sheet?.skills ?? {});
  const tested = skills.some((skill) => normalizeName(skill) === normalizeName(what)) ? "skill" : "attribute";
  return { kind: "command", name: "check", args: { character, [tested]: what, modifier } };
}
