"""`/revise`: edits to the past as a GM types them, and their preview as lines."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any

from rollbook_clients.terminal import chat
from rollbook_clients.terminal.arguments import parse_changes
from rollbook_clients.terminal.context import Context
from rollbook_clients.terminal.forms import Call
from rollbook_clients.terminal.sheet_file import read_sheet
from rollbook_clients.terminal.styled_lines import StyledLine, note
from rollbook_clients.terminal.words import InputError, unquoted

EXAMPLES = (
    ("strike 12", "it did not happen"),
    ("restore 12", "it did, after all"),
    ("change 12 modifier=10", "it had these arguments; key= removes one"),
    ("change 3 from vera.toml", "the character was made from this file"),
    ("insert before 12 heal Vera 2", "this command happened just before it"),
    ("move 30 before 12", "#30 happened just before #12"),
    ("force 15,16", "keep these, though the rules now refuse them"),
    ("because I forgot her armor", "the reason, which only GMs see; it comes last"),
)
ENTRIES_SHOWN = 8

_CLAUSE = re.compile(r'(?:["“][^"”]*["”]|[^;])+')
_SEQ = r"#?(\d{1,15})"
_SEQS = re.compile(rf"{_SEQ}(?:[,\s]+{_SEQ})*")
_CHANGE = re.compile(rf"{_SEQ}\s+(.+)", re.DOTALL)
_INSERT = re.compile(rf"before\s+{_SEQ}:?\s+/?(\S+)\s*(.*)", re.DOTALL | re.IGNORECASE)
_MOVE = re.compile(rf"{_SEQ}\s+before\s+{_SEQ}", re.IGNORECASE)

CommandOf = Callable[[int], Awaitable[str]]  # the name of an entry's command


def parse_seqs(text: str) -> list[int]:
    if not _SEQS.fullmatch(text):
        raise InputError(f"Give the numbers of entries, as in 15,16{f', not {text[:40]}' if text else ''}")
    return [int(each) for each in re.findall(r"\d+", text)]


async def parse_revision(text: str, context: Context, command_of: CommandOf) -> Call:
    """From clauses such as those of `EXAMPLES`, joined by semicolons."""
    edits: list[dict[str, object]] = []
    inserted: dict[int, Call] = {}  # by position in `edits`
    options: dict[str, Any] = {}
    for clause in _CLAUSE.finditer(text):
        verb, rest = [*clause[0].strip().split(maxsplit=1), "", ""][:2]
        match verb.lower():
            case "":
                pass
            case "strike" | "restore" as op:
                edits += [{"op": op, "seq": seq} for seq in parse_seqs(rest)]
            case "change" if found := _CHANGE.fullmatch(rest):
                args = _changes(await command_of(int(found[1])), found[2], context)
                edits.append({"op": "change", "seq": int(found[1]), "args": args})
            case "insert" if found := _INSERT.fullmatch(rest):
                inserted[len(edits)] = chat.call_of(found[2].lower(), found[3], context)
                edits.append({"op": "insert", "before": int(found[1])})
            case "move" if found := _MOVE.fullmatch(rest):
                edits.append({"op": "move", "seq": int(found[1]), "before": int(found[2])})
            case "force":
                options.setdefault("force", []).extend(parse_seqs(rest))
            case "because":
                options["reason"] = unquoted(text[clause.start() :].strip()[len(verb) :].strip())
                break
            case unknown:
                like = [example for example, _ in EXAMPLES if example.startswith(f"{unknown} ")]
                raise InputError(
                    f"Write it like this: {like[0]}"
                    if like
                    else f"{verb[:40]} is not strike, restore, change, insert, move, force or because"
                )
    if not edits:
        raise InputError("Say what to revise, as in /revise change 12 modifier=10. /help revise has more")

    def revision(calls: Mapping[int, Call]) -> Call:
        filled = [
            {**edit, "name": calls[at].name, "args": calls[at].args} if at in calls else edit
            for at, edit in enumerate(edits)
        ]
        faces = [face for call in calls.values() for face in call.faces]
        anyway = any(call.anyway for call in calls.values())
        typed = [die for call in calls.values() for die in call.typed]
        return Call("commands", "revise", {"edits": filled, **options}, faces, anyway, typed=typed)

    if any(call.fallback for call in inserted.values()):
        fallback = revision({at: call.fallback or call for at, call in inserted.items()})
        return revision(inserted)._replace(fallback=fallback)
    return revision(inserted)


def _changes(command: str, text: str, context: Context) -> Mapping[str, object]:
    word, _, file = text.partition(" ")
    if word.lower() != "from":
        return parse_changes(chat.form_of(command, context), text, context)
    if command != "character.create":
        raise InputError(f"Only the making of a character comes from a file, and that entry is {command}")
    return {"sheet": read_sheet(file.strip()), "text": None, "filename": None}


def help_lines() -> Iterator[StyledLine]:
    yield note("Join edits with semicolons. Nothing changes until /confirm.")
    for example, meaning in EXAMPLES:
        yield [("strong", f"  {example}".ljust(33)), ("", f" {meaning}")]


def preview_lines(preview: Mapping[str, Any]) -> Iterator[StyledLine]:
    """The summary first, then whatever needs a decision, and then the entries that come out differently."""
    report = preview.get("revision")
    if report is None:  # nothing has to be decided again
        for verb, key in (("Strikes", "struck"), ("Restores", "restored")):
            yield from _first_few([note(f"{verb} #{each['seq']} {each['text']}") for each in preview[key]])
        return
    yield note(report["summary"] or "Nothing else changes.", "strong")
    for each in report["refused"]:
        force = f" (/force {each['seq']} keeps it)" if each["can_force"] else ""
        yield [("bad", f"Drops #{each['seq']} {each['text']}: {each['reason']}"), ("faint", force)]
    for each in report["corrections"]:
        yield note(f"#{each['seq']} may have mended the same mistake by hand: {each['text']}", "bad")
    yield from _first_few(
        [
            note(f"{each['name']} passes a lost turn in round {each['round']}")
            for each in report["passed_turns"]
        ]
    )
    for each in report["entries"][:ENTRIES_SHOWN]:
        # An inserted entry has no number of its own until it is stored.
        number = "New:" if each["how"] == "inserted" else f"#{each['seq']}"
        how = f" ({each['how']})" if each["how"] in ("changed", "moved", "restored") else ""
        yield [("", f"{number} {each['text']}"), ("faint", how)]
        yield from (note(f"    was: {text}", "faint") for text in each["was"] if text != each["text"])
        yield from (note(f"    now: {text}") for text in each["now"] if text != each["text"])
    shown = {each["seq"] for each in report["entries"][:ENTRIES_SHOWN]}
    if more := len({*report["changed"], *(each["seq"] for each in report["entries"])} - shown):
        yield note(f"and {more:,} more", "faint")


def _first_few(lines: list[StyledLine]) -> Iterator[StyledLine]:
    yield from lines[:ENTRIES_SHOWN]
    if len(lines) > ENTRIES_SHOWN:
        yield note("and more", "faint")


def passed_turn_lines(result: Mapping[str, Any]) -> Iterator[StyledLine]:
    """How to fill each turn that a stored revision has passed."""
    for each in result.get("passed_turns", ()):
        how = f"/revise insert before {each['before']} COMMAND"
        yield note(f"To say what {each['name']} did in round {each['round']}: {how}", "faint")
