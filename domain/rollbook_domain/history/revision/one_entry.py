"""Deciding one entry again: against a given game, for the seat that sent it, on its own dice and ids."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attrs import evolve

from rollbook_domain.engine.cup import Cup, DiceNeeded
from rollbook_domain.engine.deciding import emit_labels, perform
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.ids import Ids
from rollbook_domain.engine.log_window import LogWindow
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import Seat, changes_table
from rollbook_domain.history.revision.step import Step
from rollbook_domain.history.story import dice_trail
from rollbook_events.commit import AddressedEvent, Commit, Deed
from rollbook_events.dice import RollMade
from rollbook_events.event import MadeId
from rollbook_events.history import Amended, EntryPlaced
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_events.table import Labelled, Said

_NOT_OF_THE_STORY = "Only what happens in the game can be put into its past: not seats, talk or history"


def outcome_of(emitted: Iterable[AddressedEvent]) -> list[object]:
    """What happened and who saw it, without what differs between two versions that agree."""
    return [
        (evolve(each, dice=()), [(die.sides, die.face) for die in each.dice], to)
        if type(each) is RollMade
        else (each, to)
        for each, to in emitted
        if not each.PERMANENT and type(each) not in (Amended, EntryPlaced)
    ]


def ids_made(emitted: Iterable[AddressedEvent]) -> list[MadeId]:
    return [made for each, _ in emitted if (made := each.made())]


class Attempt(NamedTuple):
    deed: Deed
    scene: Scene
    result: JsonMap
    refusal: Refusal | None = None
    needs_dice: bool = False  # it stopped at a die that the entry has never rolled

    @property
    def is_whole(self) -> bool:
        return not (self.refusal or self.needs_dice)

    def agrees_with(self, other: "Attempt") -> bool:
        def gist(attempt: Attempt) -> object:
            scene, refusal = attempt.scene, attempt.refusal
            if refusal:
                return refusal.message
            return attempt.needs_dice, outcome_of(scene.emitted), scene.game.read_set.keys()

        return gist(self) == gist(other)


class _NoPast(LogWindow):
    def commit(self, seq: int) -> Commit:
        raise Refusal("invalid", _NOT_OF_THE_STORY)

    def scattered(self, seqs: Sequence[int]) -> list[Commit]:
        raise Refusal("invalid", _NOT_OF_THE_STORY)

    def after(self, seq: int) -> Sequence[Commit]:
        raise Refusal("invalid", _NOT_OF_THE_STORY)


class Redecider:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._entropy = scene, scene.new_id() + scene.new_id()
        # A seat that has since been revoked was there at the time.
        seats = {key: evolve(seat, revoked=False) for key, seat in scene.table.seats.items()}
        self._state = scene.state._replace(table=evolve(scene.table, seats=seats))

    def attempt(self, step: Step, deed: Deed, game: Game, entry: int, cup: Cup | None = None) -> Attempt:
        """With no cup it draws no die."""
        trail = list(dice_trail(self._scene, step.dice_from))
        versions = [step.stored, *trail] if step.stored else trail
        kept = list({made.id: made for each in versions for made in ids_made(each.emitted)}.values())
        entropy = f"{self._entropy} {entry}".encode()
        ids = Ids(entropy, kept)
        if step.how == "changed" and kept:
            # What was renamed or swapped keeps its id too. A first try finds which ids are left over.
            self._decide(step, deed, game, entry, Cup(), trail, ids)
            ids = Ids(entropy, [each for each in kept if each not in ids.kept], spare=ids.kept)
        return self._decide(step, deed, game, entry, cup or Cup(), trail, ids)

    def _decide(
        self, step: Step, deed: Deed, game: Game, entry: int, cup: Cup, trail: Sequence[Commit], ids: Ids
    ) -> Attempt:
        outer, state, stored = self._scene, self._state._replace(game=game), step.stored
        # To a player, a preview with the old dice would be a free look at the outcome.
        if outer.is_gm or not outer.dry_run:
            cup.keep(reversed(trail))
        scene = Scene(state, self._author(step, deed), past=_NoPast(state), cup=cup, ids=ids, entry=entry)
        in_place = stored is not None and stored.place == step.place
        late = stored is not None and in_place and any(each.late for each in stored.events(Amended))
        if stored and Labelled("approved") in stored.events(Labelled):
            scene.label("approved")
        try:
            result = perform(scene, deed, vouched=step.named, late=late)
        except Refusal as refusal:
            return Attempt(deed, scene, {}, refusal.with_traceback(None))  # or it keeps every frame alive
        except DiceNeeded:
            return Attempt(deed, scene, {}, needs_dice=True)
        events = [each for each, _ in scene.emitted]
        if step.how == "inserted" and (
            all(each.PERMANENT for each in events)
            or any(changes_table(type(each)) or type(each) is Said for each in events)
        ):
            return Attempt(deed, scene, {}, Refusal("invalid", _NOT_OF_THE_STORY))
        emit_labels(scene)
        return Attempt(deed, scene, result)

    def _author(self, step: Step, deed: Deed) -> Seat:
        """An entry has only its own seat's rights, unless a GM has had a hand in its arguments."""
        if step.named and step.is_edited:
            return self._scene.author  # who is told the result, or the refusal
        seat = self._state.table.seats[deed.seat]
        return evolve(seat, role="gm") if deed.amended or deed.anyway else seat
