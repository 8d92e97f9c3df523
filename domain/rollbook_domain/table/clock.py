"""The game clock, in minutes since the first midnight. Rounds of combat do not move it."""

from rollbook_domain.engine.facets import ONLY, Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_events.encounters import ClockSet

CLOCK: Facet[int] = Facet("clock", int, 8 * 60)


@evolves(ClockSet)
def _clock_set(game: Game, event: ClockSet) -> None:
    game.put(CLOCK, ONLY, event.minute)
