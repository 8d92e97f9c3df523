"""Time spent on repairs and medicine that the clock has not shown yet. Only the GM moves it."""

from rollbook_domain.sdk import Character, Facet, Game, Scene, enrolled, evolves
from rollbook_events.fallout.downtime import TimeWorked

WORKED: Facet[int] = Facet("worked", int, 0)


def work_for(scene: Scene, who: Character, minutes: int) -> None:
    scene.emit(TimeWorked(*who.tag, minutes), who.keepers)


def catch_up(scene: Scene, who: Character, minutes: int) -> None:
    if owed := scene.game.get(WORKED, who.id):
        work_for(scene, who, -min(owed, minutes))


def an_hour_or_more(game: Game) -> dict[str, int]:
    return {
        key: each for key, each in game.all(WORKED).items() if each >= 60 and not enrolled(game, key).retired
    }


@evolves(TimeWorked)
def _worked(game: Game, event: TimeWorked) -> None:
    # Each job is a part of its own, so that undoing one leaves the next.
    game.update(WORKED, event.character, lambda minutes: minutes + event.minutes, str(game.seq))
