"""Chat commands. Only a line that is plainly talk, or /say or /me, is ever said to everyone."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rollbook_clients.terminal.calls import Call, Form, forms_of
from rollbook_clients.terminal.sitting import Sitting
from rollbook_clients.terminal.words import Mistake, unquoted, words_and_settings
from rollbook_events.names import normalize_name

# What people hit when they aim for a slash, perhaps after something invisible.
_SLASHED = re.compile(r"[\s\u200b-\u200f\u2060\ufeff.,;'`]*[/\\／⁄∕](\S*)\s*(.*)", re.DOTALL)
_SLASH_MISSED = re.compile(r"\W?(?:w|whisper)/?\s+(.*)", re.DOTALL | re.IGNORECASE)
_MODIFIER = re.compile(r"[+\-−]\d+")


class Slashed(NamedTuple):
    name: str
    rest: str


def split(line: str, sitting: Sitting) -> Slashed:
    """A line's command and the rest of it. Talk is `say`."""
    if any(_SLASHED.match(each) for each in line.strip().splitlines()[1:]):
        raise Mistake("A later line of that looks like a command. Send it by itself")
    if slashed := _SLASHED.fullmatch(line):
        return Slashed(slashed[1].lower(), slashed[2].strip())
    missed = _SLASH_MISSED.fullmatch(line.strip())
    if missed and _hearers(missed[1], sitting):
        raise Mistake("That looks like a whisper without its slash. Use /w, or /say to tell everyone")
    return Slashed("say", line.strip())


def _command(name: str, **args: object) -> Call:
    return Call("commands", name, args)


def _form(name: str, sitting: Sitting) -> Form:
    return forms_of(sitting.view["table"]["system"])[name]


def _as(name: str) -> Callable[[str, Sitting], Call]:
    return lambda text, sitting: _form(name, sitting).read(text, sitting)


def _hearers(text: str, sitting: Sitting) -> int:
    """How many of the first words name seats."""
    words = [unquoted(each) for each in text.split()]
    return sitting.seats.span(words) or int(bool(words) and normalize_name(words[0]) == "gm")


def whisper(text: str, sitting: Sitting) -> Call:
    if quoted := re.fullmatch(r'["“]([^"”]*)["”](.*)', text, re.DOTALL):
        names, said = quoted[1], quoted[2].strip()
    else:
        count = _hearers(text, sitting) or 1
        parts = text.split(maxsplit=count)
        names, said = " ".join(parts[:count]), "".join(parts[count:])
    if not names.strip(" ,") or not said:
        raise Mistake("Use /w NAME TEXT, or /w gm TEXT")
    return _command(
        "say", text=said, to=[] if normalize_name(names) == "gm" else sitting.seats.several(names)
    )


def _roll(audience: str) -> Callable[[str, Sitting], Call]:
    def read(text: str, _: Sitting) -> Call:
        if not text:
            raise Mistake("Say which dice, as in /r 2d6+1")
        return _command("roll", dice=text, audience=audience)

    return read


def _modified(text: str) -> tuple[list[str], dict[str, str]]:
    words, settings = words_and_settings(text)
    if words and _MODIFIER.fullmatch(words[-1]):
        settings["modifier"] = words.pop()
    return words, settings


def check(text: str, sitting: Sitting) -> Call:
    """The name of a skill or an attribute, after that of a character if need be. Alone, it answers a call."""
    text, _, label = text.partition(" #")
    words, settings = _modified(text)
    if label.strip():
        settings["label"] = label.strip()
    if "character" not in settings and (count := sitting.characters.span(words)):
        settings["character"], words = " ".join(words[:count]), words[count:]
    who = sitting.characters.one(settings["character"]) if "character" in settings else sitting.character()
    character, form = sitting.view["characters"][who], _form("check", sitting)
    if words:
        named = " ".join(words)
        skill = form.filled({**settings, "skill": named}, sitting)
        if normalize_name(named) in map(normalize_name, character.get("sheet", {}).get("skills", {})):
            return skill
        # A sheet has attributes by their short names only. If it is none, a skill's refusal hints best.
        return form.filled({**settings, "attribute": named}, sitting)._replace(otherwise=skill)
    if not settings.keys() & {"skill", "attribute", "call"}:
        if not character["calls"]:
            raise Mistake("Say what to check, as in /check Perception -1")
        settings["call"] = character["calls"][0]["id"]
    return form.filled(settings, sitting)


def attack(text: str, sitting: Sitting) -> Call:
    words, settings = _modified(text)
    count = sitting.characters.span(words)
    if "with" in (lowered := [each.lower() for each in words])[count:]:
        at = lowered.index("with", count)
        words, settings["weapon"] = words[:at], " ".join(words[at + 1 :])
    if words:
        settings["target"] = " ".join(words)
    return _form("attack", sitting).filled(settings, sitting)


class ChatCommand(NamedTuple):
    names: tuple[str, ...]
    usage: str
    read: Callable[[str, Sitting], Call]


CHAT_COMMANDS = (
    ChatCommand(("r", "roll"), "DICE: roll, as in /r 2d6+1 to jump", _roll("everyone")),
    ChatCommand(("gr", "gmroll"), "DICE: roll for yourself and the GM", _roll("gm")),
    ChatCommand(("br", "blindroll"), "DICE: roll for the GM alone", _roll("blind")),
    ChatCommand(("w", "whisper"), "NAME TEXT: whisper; the GM hears too", whisper),
    ChatCommand(("me",), "TEXT: act", lambda text, _: _command("say", text=text, emote=True)),
    ChatCommand(("say",), "TEXT: talk, whatever it starts with", lambda text, _: _command("say", text=text)),
    ChatCommand(("check",), "[WHO] SKILL [+N]: or an attribute; alone, answer the GM's call", check),
    ChatCommand(("attack",), "TARGET [with WEAPON] [+N]: attack, as whoever you play", attack),
    ChatCommand(("undo",), "[NUMBER]: strike the last thing done, or that entry", _as("undo")),
    ChatCommand(("redo",), ": take back an undo", _as("redo")),
    ChatCommand(("end",), ": end the turn", _as("turn.end")),
)
