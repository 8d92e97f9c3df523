"""One entry on its way through a revision."""

from typing import NamedTuple

from attrs import define

from rollbook_domain.encounters.order import TURN
from rollbook_domain.engine.facets import ONLY
from rollbook_domain.engine.game import Game
from rollbook_domain.history.story import Place
from rollbook_events.commit import Commit, Deed
from rollbook_events.history import How


class TurnKey(NamedTuple):
    encounter: str
    round: int
    acting: str | None

    @staticmethod
    def of(game: Game) -> "TurnKey | None":
        turn = game.glance(TURN).get(ONLY)
        return TurnKey(turn.encounter, turn.round, turn.acting) if turn else None


@define(eq=False)
class Step:
    place: Place
    deed: Deed | None  # None if its text was withdrawn before the table was imported
    how: How = "replayed"
    entry: int | None = None  # None for a new entry, which is numbered when it is stored
    stored: Commit | None = None  # the version that stands, or that is to be restored
    dice_from: Commit | None = None  # the head of the trail of dice that it may keep
    named: bool = False  # the sender asked for this edit, so if it cannot be made they are refused
    # As it was played, before the revision:
    turn: TurnKey | None = None
    before: Game | None = None
    after: Game | None = None

    @property
    def is_edited(self) -> bool:
        return self.how in ("changed", "inserted", "moved")

    @property
    def is_new_here(self) -> bool:
        return self.how in ("inserted", "moved", "restored")

    @property
    def character(self) -> object:
        return self.deed.args.get("character") if self.deed else None
