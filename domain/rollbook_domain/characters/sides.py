"""Sides: who fights beside whom."""

from attrs import frozen

from rollbook_domain.characters.roster import ROSTER, distinct
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.derived import derived
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.table.seats import seat_of
from rollbook_events.audience import EVERYONE
from rollbook_events.bounds import Id, Name
from rollbook_events.names import normalize_name
from rollbook_events.sides import PartyHealthShown, SideChosen

PARTY, FOES = "party", "foes"
SIDES: Facet[str | None] = Facet("side", str, None)
SEES_PARTY: Facet[bool] = Facet("sees_party", bool, False)  # by seat


def side_of(game: Game, who: Character) -> str:
    return game.get(SIDES, who.id) or (PARTY if who.owner else FOES)


@derived
def seats_on_side(game: Game, side: str) -> tuple[str, ...]:
    """The seats that play someone who is on that side and has not retired."""
    played = (who for who in game.all(ROSTER).values() if who and who.keepers and not who.retired)
    return tuple(sorted({seat for who in played if side_of(game, who) == side for seat in who.keepers}))


@evolves(SideChosen)
def _side_chosen(game: Game, event: SideChosen) -> None:
    game.put(SIDES, event.character, event.side)


@command("character.side", GM)
@frozen
class ChooseSide(Command):
    """Put characters on a side of any name. By default those with an owner are `party`, the rest `foes`."""

    characters: tuple[Id, ...]
    side: Name

    def decide(self, scene: Scene) -> None:
        for who in distinct(scene, self.characters):
            # One spelling, so that Raiders and raiders do not fight each other.
            scene.emit(SideChosen(*who.tag, normalize_name(self.side)), who.witnesses)


@evolves(PartyHealthShown)
def _party_health_shown(game: Game, event: PartyHealthShown) -> None:
    game.put(SEES_PARTY, event.seat, event.shown)


@command("seat.health", GM)
@frozen
class ShowPartyHealth(Command):
    """Let a seat, such as an overlay's, see the health of everyone on the side `party` who is not hidden."""

    seat: Id
    shown: bool = True

    def decide(self, scene: Scene) -> None:
        seat = seat_of(scene.table, self.seat, revoked_too=True)
        scene.emit(PartyHealthShown(seat.id, seat.name, self.shown), EVERYONE)
