"""Events of the table itself: seats, talk, game sessions, requests. None is ever struck."""

from typing import Literal

from attrs import frozen

from rollbook_events.audience import Role
from rollbook_events.event import PermanentEvent, event
from rollbook_events.names import listed
from rollbook_events.plain import JsonMap
from rollbook_events.real_dice import TypedDie


@event("TableOpened")
@frozen
class TableOpened(PermanentEvent):
    name: str
    system: str

    def line(self, by: str) -> str:
        return f"{by} opens the table {self.name}"


@event("TableCopied")
@frozen
class TableCopied(PermanentEvent):
    """This table began as a fork or an import, and the commits before this one are copies."""

    name: str
    how: Literal["fork", "import"]

    def line(self, by: str) -> str:
        return f"{self.name} begins here, as {'a fork' if self.how == 'fork' else 'an import'}"


@event("TableRenamed")
@frozen
class TableRenamed(PermanentEvent):
    name: str

    def line(self, by: str) -> str:
        return f"The table is now called {self.name}"  # not `by`, since the host may have done it


@event("TableForked")
@frozen
class TableForked(PermanentEvent):
    at: int
    name: str
    table: str

    def line(self, by: str) -> str:
        return f"{by} forks the table at #{self.at}, as {self.name}"


@event("SeatInvited")
@frozen
class SeatInvited(PermanentEvent):
    seat: str
    name: str
    role: Role

    def line(self, by: str) -> str:
        does = {"gm": "runs the game", "player": "has a seat as a player", "spectator": "has a seat to watch"}
        return f"{self.name} {does[self.role]}"


@event("SeatRevoked")
@frozen
class SeatRevoked(PermanentEvent):
    seat: str
    name: str

    def line(self, by: str) -> str:
        return f"{by} revokes {self.name}'s seat"


@event("SeatReissued")
@frozen
class SeatReissued(PermanentEvent):
    seat: str
    name: str

    def line(self, by: str) -> str:
        return f"{self.name} has a new link, and the old one no longer works"


@event("Said")
@frozen
class Said(PermanentEvent):
    to: tuple[str, ...] = ()  # the names of the seats whispered to
    emote: bool = False
    words: str = ""

    def line(self, by: str) -> str:
        whispered = f" (to {listed(self.to)})" if self.to else ""
        return f"{by}{whispered}{'' if self.emote else ':'} {self.words}".rstrip()


@event("TextWithdrawn")
@frozen
class TextWithdrawn(PermanentEvent):
    seq: int

    def line(self, by: str) -> str:
        return f"{by} withdraws the text of #{self.seq}"


@event("SessionStarted")
@frozen
class SessionStarted(PermanentEvent):
    number: int
    title: str

    def line(self, by: str) -> str:
        return f"Game session {self.number} begins: {self.title}"


@event("SessionEnded")
@frozen
class SessionEnded(PermanentEvent):
    number: int
    title: str

    def line(self, by: str) -> str:
        return f"Game session {self.number} ends: {self.title}"


@event("BookmarkSet")
@frozen
class BookmarkSet(PermanentEvent):
    name: str
    seq: int

    def line(self, by: str) -> str:
        return f"{by} bookmarks #{self.seq} as {self.name}"


@event("BookmarkRemoved")
@frozen
class BookmarkRemoved(PermanentEvent):
    name: str

    def line(self, by: str) -> str:
        return f"{by} removes the bookmark {self.name}"


@event("RequestMade")
@frozen
class RequestMade(PermanentEvent):
    """A player's command that waits for the GM."""

    request: str
    summary: str
    command: str
    args: JsonMap
    faces: tuple[int, ...] = ()
    words: str = ""
    typed: tuple[TypedDie, ...] = ()

    def line(self, by: str) -> str:
        return f"{by} asks: {self.summary}" + (f" ({self.words})" if self.words else "")


@event("RequestSettled")
@frozen
class RequestSettled(PermanentEvent):
    request: str
    summary: str
    approved: bool
    lapsed: bool = False  # nobody answered it, and its entry, its turn or its seat has gone

    def line(self, by: str) -> str:
        if self.lapsed:
            return f"No longer needed: {self.summary}"
        return f"{by} {'approves' if self.approved else 'declines'}: {self.summary}"


Label = Literal["override", "acting_for", "approved"]


@event("Labelled")
@frozen
class Labelled(PermanentEvent):
    """Tells everyone who sees a commit that the GM intervened in it."""

    label: Label

    def line(self, by: str) -> str:
        deed = {
            "override": "overrides a rule",
            "acting_for": "acts for a player",
            "approved": "approved this",
        }
        return f"The GM {deed[self.label]}"  # not `by`, which is a player if they amended the commit


@event("RuleOverridden")
@frozen
class RuleOverridden(PermanentEvent):
    DETAIL = True
    rule: str

    def line(self, by: str) -> str:
        return f"Done anyway: {self.rule}"
