"""Keeping each entry in the turn in which it was played, when a revision changes who gets a turn, or when."""

from collections.abc import Callable, Iterable, Sequence
from itertools import dropwhile, takewhile

from rollbook_domain.encounters.order import ENCOUNTERS, TURN
from rollbook_domain.engine.facets import ONLY
from rollbook_domain.engine.game import Game
from rollbook_domain.history.revision.step import Step, TurnKey
from rollbook_domain.tactics.playing import PlayedTurn, turns_of
from rollbook_events.commit import Commit, Deed
from rollbook_events.encounters import TurnDelayed, TurnEnded

_SCENERY = ("map.", "npc.add", "encounter.join", "character.side")


def ends_turn(game: Game, deed: Deed | None) -> bool:
    return deed is not None and getattr(game.system.commands.get(deed.name), "ENDS_TURN", False)


def whose_turn_ended(commit: Commit) -> str | None:
    first = next((each for each, _ in commit.emitted if isinstance(each, TurnEnded | TurnDelayed)), None)
    return None if first is None or getattr(first, "skipped", False) else first.character


def is_pass(commit: Commit) -> bool:
    """Whether a revision made it, for someone who had lost that turn when it was played."""
    return commit.placed is not None and commit.placed.how == "passed"


def is_ahead(game: Game, wanted: TurnKey | None) -> bool:
    """Whether that turn is still to come."""
    turn = game.glance(TURN).get(ONLY)
    if turn is None or wanted is None or turn.encounter != wanted.encounter:
        return False
    if turn.round != wanted.round:
        return turn.round < wanted.round
    encounter = game.glance(ENCOUNTERS)[turn.encounter]
    fighting = encounter is not None and wanted.acting in encounter.characters
    return fighting and wanted.acting not in (turn.acting, *turn.done)


def turns_to_come(game: Game, step: Step) -> dict[TurnKey, PlayedTurn]:
    """Of the whole turns that an entry of `turn.play` holds, those that are not over."""
    held, turn = turns_of(step.deed), step.turn
    now = TurnKey.of(game) if held else None
    if now is None or turn is None:
        return {}
    # An edit that names a far-off round must not have every turn until then passed.
    keyed = {TurnKey(turn.encounter, t.round, t.character): t for t in held if t.round <= turn.round + 1}
    return {key: each for key, each in keyed.items() if key == now or is_ahead(game, key)}


def next_own_turn(game: Game, step: Step) -> TurnKey | None:
    """The turn in which it is to be played. One of several turns may have lost its first."""
    coming, now = turns_to_come(game, step), TurnKey.of(game)
    return now if now in coming else next(iter(coming), step.turn)


def _sets_the_scene(step: Step, now: TurnKey) -> bool:
    """A map is often laid out after the fight begins. It is for the whole round, in whoever's turn."""
    in_this_round = step.turn is not None and step.turn[:2] == now[:2]
    return in_this_round and step.deed is not None and step.deed.name.startswith(_SCENERY)


def must_wait(game: Game, step: Step) -> bool:
    """Whether other turns have to be played before this entry."""
    now = TurnKey.of(game)
    if turns_of(step.deed):
        return now != step.turn and step.turn in turns_to_come(game, step)
    if now and step.is_new_here and (step.character == now.acting or ends_turn(game, step.deed)):
        return False
    return is_ahead(game, step.turn) and not (now and _sets_the_scene(step, now))


def has_lost_its_turn(game: Game, step: Step) -> bool:
    """Whether it would end some other turn than the one that it ended when it was played."""
    now = TurnKey.of(game)
    if step.stored is None or step.how == "moved" or not ends_turn(game, step.deed):
        return False
    if turns_of(step.deed):
        return False  # it refuses by itself
    if step.how == "restored":
        return now is None or now.acting != whose_turn_ended(step.stored)
    return now != step.turn


def played_in(now: TurnKey, waiting: Iterable[Step]) -> list[Step]:
    """The first run of entries that were played in this turn, if the order has changed and it was later."""
    this_round = takewhile(lambda step: step.turn is not None and step.turn[:2] == now[:2], waiting)

    def belongs(step: Step) -> bool:
        return step.turn == now or any((t.round, t.character) == now[1:] for t in turns_of(step.deed))

    return list(takewhile(belongs, dropwhile(lambda step: not belongs(step), this_round)))


def passed_turn_beside(
    story: Sequence[Commit], position: int, character: object, is_ender: Callable[[Commit], bool]
) -> Commit | None:
    """That character's passed turn, if only the ends of turns lie between it and this point of the story."""
    earlier = takewhile(is_pass, (story[n] for n in range(position - 1, -1, -1)))
    start = position + any(map(is_ender, story[position : position + 1]))
    later = takewhile(is_pass, (story[n] for n in range(start, len(story))))
    return next((each for each in (*earlier, *later) if whose_turn_ended(each) == character), None)
