"""Checking every roll: each die against its seed or the commit it was kept from, and the total."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rollbook_domain.audit.format import is_withheld
from rollbook_domain.audit.lines import Malformed
from rollbook_domain.audit.seeds import Seeds
from rollbook_domain.audit.verdict import SEQS_NAMED, DieStatus
from rollbook_domain.engine.notation import parse
from rollbook_domain.engine.seeds import draw
from rollbook_events import dice as dice_events
from rollbook_events.dice import Die, RolledBlind, RollMade, Seed, SeedRevealed, SeedsCommitted
from rollbook_events.event import Stored
from rollbook_events.event_types import EventTypes
from rollbook_events.refusal import Refusal

_EVENTS = EventTypes(dice_events)
_READ = {cls.TYPE for cls in (RollMade, RolledBlind, SeedsCommitted, SeedRevealed)}


class DieResult(NamedTuple):
    status: DieStatus
    stranded: bool = False  # its seed stayed behind, unrevealed, when the table was imported


class FreshDie(NamedTuple):
    purpose: str
    die: Die
    result: DieResult


class CommitDice:
    """One commit's dice, as they are checked."""

    def __init__(self, line: Stored) -> None:
        self.seq: int = line["seq"]
        self.whole = not is_withheld(line) and not any(map(is_withheld, line["events"]))  # none withheld
        self.fresh: list[FreshDie] = []
        self.drawn: Counter[Seed] = Counter()
        self.unkept: dict[int, list[FreshDie]] = {}  # by earlier commit: its dice that are not yet reused


class DiceCheck:
    """The second pass. `replaces` maps each commit with an `Amended` event to the commit that it names.

    Only the dice of the named commits are remembered, since no others can be kept.
    """

    def __init__(self, seeds: Seeds, replaces: Mapping[int, int]) -> None:
        self.rolls = dict.fromkeys(DieStatus, 0)
        self.stranded = 0
        self.raced = 0
        self.first_raced: list[int] = []
        self._seeds, self._replaces = seeds, replaces
        self._amended: dict[int, CommitDice | None] = dict.fromkeys(replaces.values())
        self._generation = self._committed_at = 0
        self._in_use: set[Seed] = set()
        self._counts: Counter[tuple[Seed, str]] = Counter()

    def check(self, line: Stored) -> None:
        commit, blind, shown = CommitDice(line), 0, False
        for stored in line["events"]:
            match _EVENTS.read(stored) if stored.get("type") in _READ else None:
                case SeedsCommitted(generation=generation):
                    self._generation, self._committed_at = generation, commit.seq
                    self._in_use, self._counts = {"open", "secret"}, Counter()
                case SeedRevealed(which=which):
                    self._in_use.discard(which)
                case RolledBlind():
                    blind += 1
                case RollMade() as roll:
                    shown = True
                    self._check_roll(roll, commit, line["author"], public="audience" not in stored)
        if not shown:
            self.rolls[DieStatus.WITHHELD] += blind
        self._counts.update((which, line["author"]["seat"]) for which in commit.drawn)
        if commit.drawn and line["author"].get("seen", commit.seq) < self._committed_at:
            self.raced += 1
            self.first_raced = [*self.first_raced, commit.seq][:SEQS_NAMED]
        if commit.seq in self._amended:
            self._amended[commit.seq] = commit

    def _check_roll(self, roll: RollMade, commit: CommitDice, author: Stored, *, public: bool) -> None:
        _check_formula(roll)
        results = []
        for die in roll.dice:
            if die.kept_from is None:
                results.append(self._fresh(die, commit, author, public=public))
                commit.fresh.append(FreshDie(roll.purpose, die, results[-1]))
            else:
                results.append(self._kept(die, die.kept_from, roll.purpose, commit))
        if results:
            status, stranded = max(results)
            self.rolls[status] += 1
            self.stranded += stranded

    def _fresh(self, die: Die, commit: CommitDice, author: Stored, *, public: bool) -> DieResult:
        if die.source == "typed":
            return DieResult(DieStatus.TYPED)
        if public != (die.source == "open"):
            raise Malformed("has a die from the wrong seed for its audience")
        if die.source not in self._in_use:
            raise Malformed("has a die from a seed that was not committed, or was already revealed")
        index = commit.drawn[die.source]
        commit.drawn[die.source] += 1
        if die.source == "secret" and not self._seeds.gm:
            return DieResult(DieStatus.WITHHELD)
        seed = self._seeds.revealed.get((self._generation, die.source))
        if seed is None:
            return DieResult(DieStatus.UNREVEALED, self._generation in self._seeds.stranded)
        rolls = self._counts[die.source, author["seat"]]
        if die.face != draw(seed, author["seat"], rolls, author["id"], index, die.sides):
            raise Malformed("has a forged die: its seed gives another face")
        return DieResult(DieStatus.VERIFIED)

    def _kept(self, die: Die, origin: int, purpose: str, commit: CommitDice) -> DieResult:
        version = commit
        while version is commit or version.seq != origin:
            earlier = self._amended.get(self._replaces.get(version.seq, 0))
            if earlier is None:
                if version.whole:
                    raise Malformed("keeps a die from a commit that it does not amend")
                return DieResult(DieStatus.WITHHELD)
            version = earlier
        unkept = commit.unkept.setdefault(origin, list(version.fresh))
        alike = [each for each in unkept if (each.purpose, each.die.sides) == (purpose, die.sides)]
        # Dice are kept in order, but where some rolls are withheld it is unknown which is next.
        for each in alike[:1] if commit.whole and version.whole else alike:
            if (each.die.face, each.die.source) == (die.face, die.source):
                unkept.remove(each)
                return each.result
        if version.whole or die.source == "open":
            raise Malformed("has a forged die: the commit that it was kept from rolled another")
        return DieResult(DieStatus.WITHHELD)


def _check_formula(roll: RollMade) -> None:
    try:
        notation = parse(roll.formula)
    except Refusal:
        notation = None
    if notation is None or notation.formula != roll.formula:
        raise Malformed("has a roll whose formula is not dice notation")
    left = iter(roll.dice)

    def face(sides: int) -> int:
        die = next(left, None)
        if die is None or die.sides != sides or not 1 <= die.face <= sides:
            raise Malformed("has a roll whose dice do not fit its formula")
        return die.face

    rolled = notation.roll(face)
    if next(left, None) or rolled.dropped != _dropped(roll.dice):
        raise Malformed("has a roll whose dice do not fit its formula")
    if rolled.total != roll.total:
        raise Malformed("has a forged total: its dice give another")


def _dropped(dice: Sequence[Die]) -> set[int]:
    return {position for position, die in enumerate(dice) if die.dropped}
