"""The story as a turn-by-turn account: in plain text, in Markdown, and as a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rollbook_domain.audit.commit_text import CommitText, Line
from rollbook_domain.audit.ledger import Balance
from rollbook_domain.characters.conditions import CONDITIONS
from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.engine.state import State
from rollbook_domain.table.clock import CLOCK
from rollbook_events.dice import RollMade
from rollbook_events.encounters import EncounterStarted, RoundStarted
from rollbook_events.game_time import clock_text
from rollbook_events.maps import TokenMoved
from rollbook_events.table import SessionStarted

_DEPTHS = {SessionStarted: 1, EncounterStarted: 2, RoundStarted: 3}
# Control characters, which can move a terminal's cursor, and bidirectional overrides.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_MARKUP = re.compile(r"[\\`*_\[\]<>~|&#$]")
_FORMULA = re.compile("[\\s\u200b\ufeff]*[-=+@\uff0d\uff1d\uff0b\uff20]")

COLUMNS = (
    "seq",
    "time",
    "session",
    "by",
    "event",
    "character",
    "text",
    "number",
    "seen_by",
    "struck_by",
    "entry",
    "revised_by",
)


class Paragraph(NamedTuple):
    """`seq` is its entry's first number. A heading has a `depth` from 1 to 3, and one line."""

    seq: int
    lines: list[str]
    depth: int = 0
    struck_by: int | None = None


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _marked(line: Line) -> str:
    return one_line(line.text) + ("" if line.audience is None else " (private)")


def paragraphs(commits: Iterable[CommitText]) -> Iterator[Paragraph]:
    """A paragraph for each commit, broken where a game session, an encounter or a round begins."""
    for commit in commits:
        lines = [] if commit.lines else ["(withheld)"]
        stored_as = f", as commit {commit.seq}" if commit.pending else ""
        note = [f"({commit.revision_note}{stored_as})"] if commit.placed else []
        for line in commit.main_lines(TokenMoved):  # an account has no map to show where someone went
            depth = None if commit.struck_by else _DEPTHS.get(type(line.event))
            if depth is None:
                lines.append(_marked(line))
                continue
            if lines:
                yield Paragraph(commit.entry, [*lines, *note])
            lines = []
            yield Paragraph(commit.entry, [_marked(line)], depth)
        if lines:
            yield Paragraph(commit.entry, [*lines, *note], struck_by=commit.struck_by)


def as_text(commits: Iterable[CommitText]) -> Iterator[str]:
    for seq, lines, depth, struck_by in paragraphs(commits):
        if depth:
            yield f"\n{lines[0]}\n{'=-.'[depth - 1] * len(lines[0])}\n"
        else:
            struck = f"[struck by #{struck_by}] " if struck_by else ""
            for position, text in enumerate(lines):
                yield f"{'' if position else f'#{seq}':>7}  {struck}{text}\n"


def standings(state: State) -> Iterator[str]:
    game = state.game.draft()
    title = f"After #{state.seq} ({clock_text(game.get(CLOCK))})"
    yield f"\n{title}\n{'=' * len(title)}\n"
    for who in game.all(ROSTER).values():
        if who and not who.retired:
            health, most, xp = Balance.of(game, who)
            facts = [f"{health} of {most} health", *([f"{xp} XP"] if who.owner else [])]
            facts += [condition.name for condition in game.get(CONDITIONS, who.id)]
            yield one_line(f"{who.name}{' (hidden)' if who.hidden else ''}: {', '.join(facts)}") + "\n"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def as_markdown(name: str, commits: Iterable[CommitText]) -> Iterator[str]:
    yield f"# {_escaped(one_line(name))}\n\n"
    gap = ""
    for seq, lines, depth, struck_by in paragraphs(commits):
        text = " · ".join(_escaped(each.strip()) for each in lines)
        if depth:
            yield f"{gap}{'#' * (depth + 1)} {text}\n\n"
        else:
            yield f"- **{seq}** " + (f"~~{text}~~ (struck by {struck_by})\n" if struck_by else f"{text}\n")
        gap = "" if depth else "\n"


def _cell(value: str | int | None) -> str | int | None:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _number(line: Line) -> int | None:
    return line.event.total if isinstance(line.event, RollMade) else getattr(line.event, "amount", None)


def _seen_by(line: Line) -> str:
    return "everyone" if line.audience is None else "some seats" if line.audience else "GMs"


def as_csv(commits: Iterable[CommitText]) -> Iterator[str]:
    """One row for each event. The byte-order mark is how Excel knows that it is UTF-8."""
    yield "\ufeff" + ",".join(COLUMNS) + "\r\n"
    for commit in commits:
        time = commit.time.strftime("%Y-%m-%d %H:%M:%S") if commit.time else None
        start = (commit.seq, time, commit.session.number if commit.session else None)
        rows: list[tuple[str | int | None, ...]] = [
            (
                *start,
                line.by,
                line.event.TYPE,
                getattr(line.event, "name", "") if getattr(line.event, "character", "") else "",
                line.text,
                _number(line),
                _seen_by(line),
                commit.struck_by,
                commit.entry,
                commit.revised_by,
            )
            for line in commit.lines
        ] or [(*start, "", "withheld", "", "", None, "", None, commit.seq, None)]
        text = io.StringIO()
        csv.writer(text).writerows(map(_cell, row) for row in rows)
        yield text.getvalue()
