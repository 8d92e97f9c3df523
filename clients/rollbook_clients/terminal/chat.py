"""Chat commands. Only a line that is plainly talk, or /say or /me, is ever said to everyone."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rollbook_clients.terminal.arguments import build_call, parse_call
from rollbook_clients.terminal.cells import last_cell
from rollbook_clients.terminal.context import Context
from rollbook_clients.terminal.forms import Call, Form
from rollbook_clients.terminal.whisper import Hearers
from rollbook_clients.terminal.words import InputError, words_and_settings
from rollbook_events.names import best_named, one_named

# A slash or a likely typo for one, perhaps after invisible characters or stray punctuation.
_SLASHED = re.compile(r"[\s\u200b-\u200f\u2060\ufeff.,;'`]*[/\\／⁄∕](\S*)\s*(.*)", re.DOTALL)
_SLASH_MISSED = re.compile(r"\W?(?:w|whisper)/?\s+(.*)", re.DOTALL | re.IGNORECASE)
_WHISPER_WITHIN = re.compile(r"\w\S*\s+/w(?:hisper)?\s+(.*)", re.DOTALL | re.IGNORECASE)
_MODIFIER = re.compile(r"[+\-−]\d+")


class CommandLine(NamedTuple):
    name: str
    rest: str


def split(line: str, context: Context) -> CommandLine:
    """A line's command and the rest of it. Talk is `say`."""
    hearers, lines = Hearers(context.seats), line.strip().splitlines()
    if any(_SLASHED.match(each) for each in lines[1:]):
        raise InputError("A later line of that looks like a command. Send it by itself")
    slashed = _SLASHED.fullmatch(line)
    if not (slashed and slashed[1].lower() in ("say", "do")):
        missed = [_SLASH_MISSED.fullmatch(each.strip()) for each in lines[bool(slashed) :]]
        if any(hearers.readings(each[1]) for each in missed if each):
            raise InputError("That looks like a whisper without its slash. Use /w, or /say to tell everyone")
        if (within := _WHISPER_WITHIN.search(line)) and hearers.readings(within[1]):
            raise InputError("/w whispers only at the start of a line. Use /say to tell everyone")
    if slashed:
        return CommandLine(slashed[1].lower(), slashed[2].strip())
    return CommandLine("say", line.strip())


def _command(name: str, **args: object) -> Call:
    return Call("commands", name, args)


def form_of(name: str, context: Context) -> Form:
    if name not in context.forms:
        raise InputError(f"This game has no {name} command, so nothing was sent")
    return context.forms[name]


def _alias_of(name: str) -> Callable[[str, Context], Call]:
    return lambda text, context: parse_call(form_of(name, context), text, context)


def whisper(text: str, context: Context) -> Call:
    to, words = Hearers(context.seats).read(text)
    return _command("say", text=words, to=to)


def whispering_to(line: str, context: Context) -> str:
    """Who would hear the line that is being typed, if it is a whisper."""
    slashed, hearers = _SLASHED.fullmatch(line), Hearers(context.seats)
    if not slashed or slashed[1].lower() not in ("w", "whisper"):
        return ""
    readings = hearers.readings(slashed[2])
    names = " or ".join(f"[{hearers.names_in(each)}]" for each in readings)
    return f"whispering to {names}" + ("" if len(readings) == 1 and not readings[0].doubt else "?")


def _roll(audience: str) -> Callable[[str, Context], Call]:
    def read(text: str, _: Context) -> Call:
        if not text:
            raise InputError("Say which dice, as in /r 2d6+1")
        return _command("roll", dice=text, audience=audience)

    return read


def _words_and_modifier(text: str) -> tuple[list[str], dict[str, str]]:
    words, settings = words_and_settings(text)
    if words and _MODIFIER.fullmatch(words[-1]):
        settings["modifier"] = words.pop()
    return words, settings


def check(text: str, context: Context) -> Call:
    """The name of a skill or an attribute, after that of a character if need be. Alone, it answers a call."""
    text, _, label = text.partition(" #")
    words, settings = _words_and_modifier(text)
    if label.strip():
        settings["label"] = label.strip()
    if "character" not in settings and (count := context.characters.span(words)):
        settings["character"], words = " ".join(words[:count]), words[count:]
    who = context.characters.one(settings["character"]) if "character" in settings else context.character()
    character, form = context.view["characters"][who], form_of("check", context)
    if words:
        named = " ".join(words)
        skill = build_call(form, {**settings, "skill": named}, context)
        if best_named(named, character.get("sheet", {}).get("skills", {})):
            return skill
        # The sheet lists attributes by short name only, so let the server judge. If it is no attribute,
        # send it as a skill, whose refusal suggests the nearest name.
        return build_call(form, {**settings, "attribute": named}, context)._replace(fallback=skill)
    if not settings.keys() & {"skill", "attribute", "call"}:
        if not character["calls"]:
            raise InputError("Say what to check, as in /check Perception -1")
        settings["call"] = character["calls"][0]["id"]
    return build_call(form, settings, context)


def attack(text: str, context: Context) -> Call:
    words, settings = _words_and_modifier(text)
    count = context.characters.span(words)
    if "with" in (lowered := [each.lower() for each in words])[count:]:
        at = lowered.index("with", count)
        words, settings["weapon"] = words[:at], " ".join(words[at + 1 :])
    if words:
        settings["target"] = " ".join(words)
    return build_call(form_of("attack", context), settings, context)


def go(text: str, context: Context) -> Call:
    words, settings = words_and_settings(text)
    who, cell = last_cell(" ".join(words))
    if not cell:
        raise InputError("Say to which cell, as in /go 6,4")
    if who:
        settings["character"] = who
    return build_call(form_of("move", context), {**settings, "to": cell}, context)


def take(text: str, context: Context) -> Call:
    words, settings = words_and_settings(text)
    if len(words) > 1 and words[0].isdecimal():
        settings["count"], *words = words
    if not words:
        raise InputError("Say what to take, as in /take 2 Stimpak, or /take all")
    if words != ["all"]:
        settings["item"] = " ".join(words)
    return build_call(form_of("loot.claim", context), settings, context)


def auto(text: str, context: Context) -> Call:
    words, settings = words_and_settings(text)
    if words:
        settings["tactic"] = " ".join(words)
    return build_call(form_of("turn.play", context), settings, context)


def npcs(text: str, context: Context) -> Call:
    return auto(f"{text} all_npcs=yes", context)


def odds(text: str, context: Context) -> Call:
    words, settings = words_and_settings(text)
    if words:
        prepared, named = context.view.get("prepared", {}), " ".join(words)
        if not (found := one_named(named, prepared, lambda key: prepared[key]["name"])):
            raise InputError(f"No prepared encounter is called {named}. For the running one, name none")
        settings["encounter"] = found
    return build_call(form_of("encounter.simulate", context), settings, context)


class ChatCommand(NamedTuple):
    names: tuple[str, ...]
    usage: str
    read: Callable[[str, Context], Call]


CHAT_COMMANDS = (
    ChatCommand(("r", "roll"), "DICE: roll, as in /r 2d6+1 to jump", _roll("everyone")),
    ChatCommand(("gr", "gmroll"), "DICE: roll for yourself and the GM", _roll("gm")),
    ChatCommand(("br", "blindroll"), "DICE: roll for the GM alone", _roll("blind")),
    ChatCommand(("w", "whisper"), "NAME[,NAME] TEXT: whisper; the GM hears too", whisper),
    ChatCommand(("me",), "TEXT: act", lambda text, _: _command("say", text=text, emote=True)),
    ChatCommand(("say",), "TEXT: talk, whatever it starts with", lambda text, _: _command("say", text=text)),
    ChatCommand(("check",), "[WHO] SKILL [+N]: or an attribute; alone, answer the GM's call", check),
    ChatCommand(("attack",), "TARGET [with WEAPON] [+N]: attack, as whoever you play", attack),
    ChatCommand(("go",), "[WHO] COLUMN,ROW: move on the map", go),
    ChatCommand(("ping",), "COLUMN,ROW: point at the map", _alias_of("map.ping")),
    ChatCommand(("undo",), "[NUMBER]: strike the last thing done, or that entry", _alias_of("undo")),
    ChatCommand(("redo",), ": take back an undo", _alias_of("redo")),
    ChatCommand(("end",), ": end the turn", _alias_of("turn.end")),
    ChatCommand(("take",), "[COUNT] ITEM, or all: take from the last fight's loot", take),
    ChatCommand(("propose",), ": as the GM, see what /auto would do", _alias_of("turn.propose")),
    ChatCommand(("auto",), "[TACTIC]: as the GM, let the turn play itself", auto),
    ChatCommand(("npcs",), "[TACTIC]: the same, until it is a player's turn", npcs),
    ChatCommand(("odds",), "[ENCOUNTER] [fights=N]: as the GM, see who would win", odds),
)


def call_of(name: str, text: str, context: Context) -> Call:
    """A chat command, or else any command or query of the table."""
    for known in CHAT_COMMANDS:
        if name in known.names:
            return known.read(text, context)
    return parse_call(form_of(name, context), text, context)
