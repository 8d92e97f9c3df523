"""Things that lie on the ground. Each is only a marker, so that no item is lost when its map goes."""

from collections.abc import Mapping

from attrs import frozen

from rollbook_domain.characters.roster import enrolled
from rollbook_domain.encounters.order import RUNNING
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import without
from rollbook_domain.interface.character import Character
from rollbook_domain.maps.layout import MapFacet, encounter_meant, layout_of
from rollbook_events.audience import EVERYONE, Audience, narrowest
from rollbook_events.maps import Cell, ThingDropped, ThingTaken


@frozen
class Thing:
    id: str
    name: str
    at: Cell
    character: str  # who dropped it
    unseen: bool = False  # they were hidden at the time

    def witnesses(self, game: Game) -> Audience:
        return enrolled(game, self.character).witnesses if self.unseen else EVERYONE


THINGS: MapFacet[Mapping[str, Thing]] = MapFacet("things", Mapping[str, Thing], {})


def thing_on_ground(game: Game, thing: str) -> Thing | None:
    running = game.get(RUNNING)
    return game.get(THINGS, running, thing).get(thing) if running else None


def drop_thing(scene: Scene, who: Character, thing: str, name: str, at: Cell) -> None:
    """Mark where something of theirs lies on the running encounter's map. Dropping it again moves it."""
    encounter = encounter_meant(scene.game, None)
    layout_of(scene.game, encounter).check(at)
    scene.emit(ThingDropped(*who.tag, encounter, thing, name, at, who.hidden), who.witnesses)


def take_thing(scene: Scene, who: Character, thing: str) -> None:
    """Remove its marker, if it has one."""
    if lying := thing_on_ground(scene.game, thing):
        taken = ThingTaken(*who.tag, encounter_meant(scene.game, None), thing, lying.name)
        scene.emit(taken, narrowest(who.witnesses, lying.witnesses(scene.game)))


@evolves(ThingDropped)
def _dropped(game: Game, event: ThingDropped) -> None:
    thing = Thing(event.thing, event.thing_name, event.at, event.character, event.unseen)
    game.update(THINGS, event.encounter, lambda things: {**things, thing.id: thing}, thing.id)


@evolves(ThingTaken)
def _taken(game: Game, event: ThingTaken) -> None:
    game.update(THINGS, event.encounter, lambda things: without(things, event.thing), event.thing)
