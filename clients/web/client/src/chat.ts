import type { ArgsOf } from "./calls.ts";
import { sameName } from "./names.ts";
import type { View } from "./protocol.ts";
import { genericSheet } from "./systems.ts";
import { leadingNames, type Named, readWhisper, whisperLine } from "./whisper.ts";

type ChatCommandName = "say" | "roll" | "check" | "undo";
type ChatCommand = { [N in ChatCommandName]: { kind: "command"; name: N; args: ArgsOf<N> } }[ChatCommandName];

/** What a typed line asks for. Only a `command` is ever sent. */
export type ChatLine = ChatCommand | { kind: "help" } | { kind: "mistake"; message: string };

export const CHAT_HELP: readonly (readonly [example: string, meaning: string])[] = [
  ["/r 2d6+3 # reason", "Roll for all to see; also /roll"],
  ["/r 1d20+@Skill", "Add a skill or another number from your sheet, by name; @Vera.Skill says whose"],
  ["/gr 1d20", "Roll for yourself and the GM; also /gmroll"],
  ["/br 1d100", "Roll blind, for the GM alone; also /blindroll"],
  [
    "/check Skill -1",
    "Roll a skill or an attribute by name; put a character's name first if you play several",
  ],
  ["/w Name text", "Whisper; the GM always hears"],
  ["/w Ann, Bob: text", "Whisper to several; the colon ends the names"],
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

/** Read a line of chat as typed at `seat`. A line that looks like a command is never said in public. */
export function parseChat(line: string, view: View, seat: string): ChatLine {
  const [, slash, typed = "", tail = ""] = COMMAND.exec(line) ?? [];
  const misplaced = misplacedCommand(line, view);
  if (misplaced) return mistake(misplaced);
  if (!slash)
    return { kind: "command", name: "say", args: { text: line.trim(), ...whose(line, view, seat) } };
  const word = typed.toLowerCase();
  const rest = tail.trim();
  const audience = AUDIENCES.get(word);
  if (slash === "\\") return mistake("Commands begin with / rather than \\. Nothing was sent.");
  if (audience) {
    if (!rest) return mistake(`Say what to roll, as in /${word} 2d6+3`);
    return { kind: "command", name: "roll", args: { dice: rest, audience, ...whose(rest, view, seat) } };
  }
  if (word === "w" || word === "whisper") return whisper(rest, view);
  if (word === "check") return check(rest, view, seat);
  if (word === "help" || (!word && rest === "?")) return { kind: "help" };
  if (word === "me") {
    if (!rest) return mistake("Say what you do, as in /me ducks");
    return { kind: "command", name: "say", args: { text: rest, emote: true, ...whose(rest, view, seat) } };
  }
  if (word === "undo") {
    if (!/^(#?\d+)?$/.test(rest)) return mistake("Type /undo alone, or with an entry's number: /undo 12");
    return { kind: "command", name: "undo", args: rest ? { seq: Number(rest.replace("#", "")) } : {} };
  }
  return mistake(`There is no command /${word}, so nothing was sent. /help lists them.`);
}

/** Whose numbers `@Name` means: the character who is acting, if this seat plays them, or its only one. */
export function whose(text: string, view: View, seat: string): { character?: string } {
  if (!text.includes("@")) return {};
  const isGm = view.seats[seat]?.role === "gm";
  const own = Object.entries(view.characters).flatMap(([id, { owner, borrower, retired }]) =>
    !retired && (borrower ?? owner ?? (isGm ? seat : null)) === seat ? [id] : [],
  );
  const character = own.length === 1 && !isGm ? own[0] : own.find((id) => id === view.encounter?.acting);
  return character ? { character } : {};
}

/** The seats that can be whispered to. The GMs together have the id "". */
export function hearersAt(view: View): Named[] {
  const seats = Object.entries(view.seats).filter(([, seat]) => !seat.revoked);
  const named = seats.map(([id, { name }]): Named => [id, name]);
  return named.some(([, name]) => name.toLowerCase() === "gm") ? named : [...named, ["", "GM"]];
}

/** What follows `/w`, if the line is a whisper. */
export function whisperIn(line: string): string | undefined {
  const [, slash, word = "", tail] = COMMAND.exec(line) ?? [];
  return slash !== "\\" && /^w(hisper)?$/i.test(word) ? tail?.trimStart() : undefined;
}

/** Why a line must not be sent as it is: part of it was meant for fewer ears than it would reach. */
function misplacedCommand(line: string, view: View): string | undefined {
  const beginsWithName = (text?: string) => !!text && leadingNames(text, hearersAt(view)).length > 0;
  const lines = line.trim().split(/[\n\r\u2028\u2029]/);
  if (lines.some((each) => beginsWithName(/^\s*w(?:\/\s*|\s+)(.*)$/iu.exec(each)?.[1])))
    return "A whisper begins with /w. Nothing was sent.";
  if (lines.slice(1).some((each) => /^[a-z]+(?![a-z/.])/i.test(COMMAND.exec(each)?.slice(2).join("") ?? "")))
    return "Nothing was sent: a later line looks like a command. Send it by itself.";
  const within = /[\p{L}\p{N}]\S*\s+\/w(?:hisper)?\s+(.*)/isu.exec(line)?.[1];
  return beginsWithName(within) ? "Nothing was sent: /w whispers only at the start of a message." : undefined;
}

function whisper(text: string, view: View): ChatLine {
  const named = hearersAt(view);
  const readings = readWhisper(text, named);
  const [first] = readings;
  if (!first) {
    const names = named.map(([, name]) => name).join(", ");
    return mistake(`Nothing was sent: begin a whisper with one of these names: ${names}`);
  }
  if (readings.length > 1) {
    const ways = readings.map((each) => `“${whisperLine({ ...each, words: "…" }, named)}”`);
    return mistake(`Nothing was sent: who is it for? End the names with a colon: ${ways.join(" or ")}`);
  }
  if (first.doubt) {
    const way = whisperLine({ ...first, words: "…" }, named);
    return mistake(`Nothing was sent: is “${first.doubt}” a name? If not, put a colon before it: “${way}”`);
  }
  if (!first.words) return mistake("Nothing was sent: the whisper has a name but no words");
  const to = first.to.map(([id]) => id).filter(Boolean);
  return { kind: "command", name: "say", args: { text: first.words, to } };
}

/** The one character with the longest of the names that the text begins with, and what follows it. */
function leadingCharacter(text: string, named: readonly Named[]) {
  const fits = leadingNames(text, named);
  const [longest, ...rivals] = fits.filter(({ rest }) => rest === fits.at(-1)?.rest);
  if (!longest || rivals.some(({ who }) => who[0] !== longest.who[0])) return undefined;
  return { id: longest.who[0], rest: longest.rest.trim() };
}

function check(text: string, view: View, seat: string): ChatLine {
  const playable = Object.entries(view.characters).filter(([, who]) => who.sheet && !who.retired);
  const own = playable.filter(([, who]) => (who.borrower ?? who.owner) === seat);
  const found = leadingCharacter(
    text,
    playable.flatMap(([id, { name }]): Named[] => [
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
  const who = view.characters[character];
  const isSkill = Object.keys(who?.sheet?.skills ?? {}).some((skill) => sameName(skill, what));
  const tested = who && genericSheet(who) ? "field" : isSkill ? "skill" : "attribute";
  return { kind: "command", name: "check", args: { character, [tested]: what, modifier } };
}
