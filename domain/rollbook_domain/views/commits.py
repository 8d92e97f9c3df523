"""A commit as one seat may see it: live, in the log, and in an export. All three ask the same questions."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from attrs import evolve

from rollbook_domain.engine.table import Table
from rollbook_events.audience import Audience, Viewer
from rollbook_events.chain import LEAVES, body_digest, withheld
from rollbook_events.commit import Commit
from rollbook_events.event import Event, Stored, own_fields, store_event
from rollbook_events.frames import ShownCommit
from rollbook_events.table import Said


def _leaves_for(commit: Commit, viewer: Viewer, table: Table) -> Sequence[str]:
    """The allow-list, for a viewer who sees at least one of the commit's events."""
    if commit.seq in table.withdrawn:
        return ("author", "subjects") if viewer.is_gm else ("author",)
    if viewer.is_gm:
        return LEAVES
    return ("author", "command") if viewer.seat == commit.seat else ("author",)


class _Names(NamedTuple):
    """They differ when a GM has had another seat's act decided again."""

    sender: str
    actor: str

    @staticmethod
    def of(commit: Commit, table: Table) -> "_Names":
        return _Names(table.seats[commit.seat].name, table.seats[commit.actor].name)


def _line(happened: Event, names: _Names, *, words: bool) -> str:
    if not words and hasattr(happened, "words"):
        happened = evolve(happened, words="")  # type: ignore[misc]
    return happened.line(names.sender if happened.PERMANENT else names.actor)


def summary(commit: Commit, viewer: Viewer, table: Table, *, words: bool = True) -> str:
    """The gist of a commit in a sentence or two."""
    seen = [happened for happened, audience in commit.emitted if viewer.sees(audience)]
    main = [each for each in seen if not each.DETAIL and not each.PERMANENT] or seen
    words = words and commit.seq not in table.withdrawn
    return ". ".join(_line(each, _Names.of(commit, table), words=words) for each in main[:2])


class CommitProjection:
    """One commit, ready to be shown to any number of viewers. Each event is put into words once."""

    def __init__(self, commit: Commit, table: Table) -> None:
        self._commit, self._table, self._names = commit, table, _Names.of(commit, table)
        self._events: list[tuple[Audience, Stored, bool]] = []
        self._bulky = False
        for stored, (happened, audience) in zip(commit.record["events"], commit.emitted, strict=True):
            self._events.append((audience, self._worded(stored, happened), not happened.PERMANENT))
            self._bulky |= happened.BULKY

    def to(self, viewer: Viewer) -> ShownCommit:
        commit, record = self._commit, self._commit.record
        events, game = [], False
        for audience, event, is_game in self._events:
            if viewer.sees(audience):
                events.append(event)
                game = game or is_game
        shown: Stored = {"seq": commit.seq, "hash": record["hash"], "events": events}
        if events:
            shown["time"], shown["seat"], shown["id"] = record["time"], commit.seat, record["author"]["id"]
            shown["game"] = game
            for name in () if self._bulky else _leaves_for(commit, viewer, self._table):
                if "args" in record.get(name, ()):
                    shown[name] = {"name": record[name]["name"], "args": record[name]["args"]}
        return cast("ShownCommit", shown)

    def _worded(self, stored: Stored, happened: Event) -> Stored:
        words = True
        shown = own_fields(stored if stored["v"] == happened.VERSION else store_event(happened))
        if "words" in stored and not happened.BULKY:
            words = "text" in stored["words"] and self._commit.seq not in self._table.withdrawn
            shown |= {"words": stored["words"]["text"]} if words else {"withdrawn": True}
        shown["type"], shown["text"] = happened.TYPE, _line(happened, self._names, words=words)
        if isinstance(happened, Said):
            shown["seat"], shown["speaker"] = self._commit.seat, self._names.sender
        if "audience" in stored:
            shown["audience"] = stored["audience"]
        if happened.DETAIL:
            shown["detail"] = True
        return shown


def exported(commit: Commit, viewer: Viewer, table: Table) -> Stored:
    """The commit as stored, with a digest in place of whatever this viewer may not see."""
    record = commit.record
    if not viewer.sees(commit.audience):
        return {"seq": commit.seq, "hash": commit.hash, "events": [], "digest": body_digest(record)}
    allowed = _leaves_for(commit, viewer, table)
    line: Stored = {"seq": commit.seq, "hash": commit.hash, "time": record["time"]}
    line |= {
        name: record[name] if name in allowed else withheld(record[name]) for name in LEAVES if name in record
    }
    line["events"] = []
    for stored, told in zip(record["events"], commit.emitted, strict=True):
        if not viewer.sees(told.audience):
            stored = withheld(stored)
        elif "words" in stored and commit.seq in table.withdrawn:
            stored = {**stored, "words": withheld(stored["words"])}
        line["events"].append(stored)
    return line
