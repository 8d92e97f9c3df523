"""Marks in the log: game sessions and bookmarks."""

from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seed_rotation import turn_over_seeds
from rollbook_domain.engine.table import Table
from rollbook_events import limits
from rollbook_events.audience import EVERYONE, GMS
from rollbook_events.bounds import Name, Seq
from rollbook_events.names import near, normalize_name, one_named
from rollbook_events.refusal import Refusal
from rollbook_events.table import BookmarkRemoved, BookmarkSet, SessionEnded, SessionStarted


class SessionNumber(TypedDict):
    session: int


@command("session.start", GM)
@frozen
class StartSession(Command):
    """Begin a game session."""

    title: Name

    def decide(self, scene: Scene) -> SessionNumber:
        sessions = scene.table.sessions
        if sessions and sessions[-1].end is None:
            raise Refusal("invalid", f"{sessions[-1].title} is still going: end it first")
        scene.emit(SessionStarted(len(sessions) + 1, self.title), EVERYONE)
        return {"session": len(sessions) + 1}


class SessionClosed(SessionNumber):
    backup: NotRequired[str]  # its path in the server's data folder
    warning: NotRequired[str]  # why there is none


@command("session.end", GM)
@frozen
class EndSession(Command):
    """End the game session, with a new title if wanted. The dice are revealed and a backup is written."""

    title: Name | None = None

    def decide(self, scene: Scene) -> SessionClosed:
        sessions = scene.table.sessions
        if not sessions or sessions[-1].end is not None:
            raise Refusal("invalid", "No game session is going")
        turn_over_seeds(scene)
        scene.emit(SessionEnded(sessions[-1].number, self.title or sessions[-1].title), EVERYONE)
        return {"session": sessions[-1].number}


def _spelling(table: Table, name: str) -> str | None:
    return next((known for known in table.bookmarks if normalize_name(known) == normalize_name(name)), None)


def bookmark_named(table: Table, name: str) -> str:
    if known := one_named(name, table.bookmarks):
        return known
    raise Refusal("not_found", f"There is no bookmark called {name}.{near(name, table.bookmarks)}")


@command("bookmark.set", GM)
@frozen
class SetBookmark(Command):
    """Name a point in the log, by default this one, to rewind to later. Only GMs see bookmarks."""

    name: Name
    seq: Seq | None = None

    def decide(self, scene: Scene) -> None:
        if len(scene.table.bookmarks) >= limits.BOOKMARKS:
            raise Refusal("limit", f"A table may have {limits.BOOKMARKS} bookmarks")
        if self.seq is not None and not 1 <= self.seq < scene.seq:
            raise Refusal("not_found", f"There is no commit #{self.seq}")
        scene.emit(BookmarkSet(_spelling(scene.table, self.name) or self.name, self.seq or scene.seq), GMS)


@command("bookmark.remove", GM)
@frozen
class RemoveBookmark(Command):
    """Forget a bookmark."""

    name: Name

    def decide(self, scene: Scene) -> None:
        scene.emit(BookmarkRemoved(bookmark_named(scene.table, self.name)), GMS)
