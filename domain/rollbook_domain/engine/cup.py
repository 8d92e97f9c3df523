"""The dice of one command: first those that it has rolled before, then those typed in, then fresh ones."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import evolve

from rollbook_domain.engine.notation import Notation, Rolled
from rollbook_domain.engine.real_dice import Occasion, RealDice
from rollbook_domain.engine.seeds import Keyring, draw
from rollbook_domain.engine.table import Table
from rollbook_events.audience import Audience
from rollbook_events.commit import Commit
from rollbook_events.dice import Die, RollMade, Seed
from rollbook_events.real_dice import RealDiceNoted
from rollbook_events.refusal import Refusal


class DiceNeeded(Exception):
    """A dry run has come to its first fresh die."""


class Cup:
    def __init__(
        self,
        keyring: Keyring | None = None,
        table: Table | None = None,
        seat: str = "",
        command_id: str = "",
        typed: Sequence[int] = (),
        real: RealDice | None = None,
    ) -> None:
        """`typed` are faces in the order rolled, and `real` those that are tied to a purpose."""
        self.keyring, self._table, self._seat, self._command_id = keyring, table, seat, command_id
        self.typed = deque(typed)
        self.real = real or RealDice()
        self.used = False
        self._kept: dict[tuple[str, int], deque[Die]] = {}
        self._spare: dict[tuple[str, int], list[tuple[int, Audience]]] = {}  # each face, and its typist
        self._drawn: dict[Seed, int] = {}
        self._drawn_since: Mapping[Seed, int] = {}

    @property
    def drew(self) -> bool:
        """Whether a die that nobody knew has been drawn. From then on, the command must commit."""
        return bool(self._drawn)

    def for_another_commit(self, drawn_since: Mapping[Seed, int]) -> "Cup":
        """A cup for a later commit of the same command. `drawn_since` counts those between that drew dice."""
        cup = Cup(self.keyring, self._table, self._seat, self._command_id, self.typed, self.real)
        cup._drawn_since = drawn_since
        return cup

    @property
    def seeds_drawn_on(self) -> Iterable[Seed]:
        return self._drawn.keys()

    def keep(self, commits: Iterable[Commit]) -> None:
        """Take back the dice that these commits were the first to roll, oldest commit first.

        Real dice that were typed in and not needed are kept too, such as the damage of a shot that missed.
        """
        for commit in commits:
            for roll in commit.events(RollMade):
                for die in roll.dice:
                    if die.kept_from is None:
                        kept = Die(die.sides, die.face, die.source, kept_from=commit.seq)
                        self._kept.setdefault((roll.purpose, die.sides), deque()).append(kept)
                        spare = self._spare.get((roll.purpose, die.sides))
                        if spare and die.source == "typed" and spare[0][0] == die.face:
                            del spare[0]
            for noted, typist in commit.emitted:
                for each in noted.unused if isinstance(noted, RealDiceNoted) else ():
                    if each.sides and not each.step:
                        self._spare.setdefault((each.purpose, each.sides), []).append((each.face, typist))

    def want(self, notation: Notation, occasion: Occasion, times: int = 1, *, perhaps: bool = False) -> None:
        """List the dice of this roll that the cup does not hold already."""
        counts: Counter[int] = Counter()
        for dice in notation.handfuls:
            counts[dice.sides] += dice.count * times
        for sides in counts:
            key = occasion.purpose, sides
            counts[sides] -= len(self._kept.get(key, ())) + len(self._spare.get(key, ()))
        more = {dice.sides for dice in notation.handfuls if dice.most_thrown > dice.count}
        lacking = [(sides, count, sides in more) for sides, count in counts.items() if count > 0]
        fudge = all(dice.fudge for dice in notation.handfuls if dice.sides == 3)
        self.real.want(occasion, lacking, perhaps=perhaps, fudge=fudge)

    def roll(
        self, notation: Notation, occasion: Occasion, seed: Seed, *, forgiving: bool = False
    ) -> tuple[tuple[Die, ...], Rolled]:
        """When `forgiving`, an impossible typed face is not refused: fresh dice take over from there."""
        self.used = True
        dice: list[Die] = []
        if self.real.listing and not self.typed:
            self.want(notation, occasion)

        def face(sides: int) -> int:
            if forgiving and self.typed and not 1 <= self.typed[0] <= sides:
                self.real.pass_over(occasion, self.typed[0])
                self.typed.clear()
            dice.append(self._next(sides, occasion, seed))
            return dice[-1].face

        rolled = notation.roll(face)
        for position in rolled.dropped:
            dice[position] = evolve(dice[position], dropped=True)
        return tuple(dice), rolled

    def _next(self, sides: int, occasion: Occasion, which: Seed) -> Die:
        if self._kept and (kept := self._kept.get((occasion.purpose, sides))):
            return kept.popleft()
        if (spare := self._spare.get((occasion.purpose, sides))) and occasion.is_open_to(spare[0][1]):
            return Die(sides, spare.pop(0)[0], "typed")
        if tied := self.real.take(occasion, sides):
            return Die(sides, tied, "typed")
        if self.typed:
            face = self.typed.popleft()
            if not 1 <= face <= sides:
                raise Refusal("invalid", f"A d{sides} cannot show {face}")
            return Die(sides, face, "typed")
        if self.keyring is None or self._table is None:
            raise DiceNeeded
        self.real.drawn_instead(occasion, sides)
        index = self._drawn.get(which, 0)
        self._drawn[which] = index + 1
        seed = self.keyring.seed(self._table.generation, which)
        rolls = self._table.rolls.get(f"{which}/{self._seat}", 0) + self._drawn_since.get(which, 0)
        return Die(sides, draw(seed, self._seat, rolls, self._command_id, index, sides), which)


class ThrowawayCup(Cup):
    """For play that is never stored. `face` gives a face for so many sides, and no seed is touched."""

    def __init__(self, face: Callable[[int], int]) -> None:
        super().__init__()
        self._face = face

    def _next(self, sides: int, occasion: Occasion, which: Seed) -> Die:
        return Die(sides, self._face(sides), which)
