"""Like dice, such as `4d6ro1kh3`: rerolled, exploded, kept or dropped, and counted, in that order."""

import operator
from collections.abc import Callable

from attrs import define, field, frozen

from rollbook_events.refusal import Refusal

MAX_SIDES = 1_000_000
MAX_EXTRA_ROLLS = 20  # for each die, rerolls and explosions together; then the last face stands

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
    "<>": operator.ne,
}


@define
class Tray:
    """The dice of one roll, in the order that they were drawn."""

    draw: Callable[[int], int]
    faces: list[int] = field(factory=list)
    dropped: set[int] = field(factory=set)

    def throw(self, sides: int) -> int:
        face = self.draw(sides)
        self.faces.append(face)
        return face


@frozen
class Threshold:
    """A test of a face or a total, such as `<3`."""

    sign: str
    number: int

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    def met_by(self, value: int) -> bool:
        return COMPARISONS[self.sign](value, self.number)

    def faces_met(self, sides: int) -> int:
        below = min(max(self.number - 1, 0), sides)
        above = max(sides - self.number, 0)
        equal = sides - below - above
        return below * ("<" in self.sign) + equal * ("=" in self.sign) + above * (">" in self.sign)


@frozen
class Reroll:
    on: Threshold
    once: bool

    def __str__(self) -> str:
        return ("ro" if self.once else "rr") + str(self.on).removeprefix("=")


@frozen
class Selection:
    """`kh`, `kl`, `dh` or `dl`: keep or drop so many of the highest or lowest."""

    keep: bool
    highest: bool
    count: int

    def __str__(self) -> str:
        return f"{'k' if self.keep else 'd'}{'h' if self.highest else 'l'}{self.count}"

    def left_of(self, dice: int) -> int:
        return self.count if self.keep else dice - self.count


@frozen
class Dice:
    count: int
    sides: int
    reroll: Reroll | None = None
    explode: Threshold | None = None
    selections: tuple[Selection, ...] = ()
    successes: Threshold | None = None  # the total is then how many faces meet this
    fudge: bool = False  # a d3 whose faces count as -1, 0 and +1. It takes no modifiers.

    def __attrs_post_init__(self) -> None:
        if self.sides < 1:
            raise Refusal("invalid", "A die needs at least one side, as in 1d6")
        if self.sides > MAX_SIDES:
            raise Refusal("limit", f"A die may have at most {MAX_SIDES:,} sides, not {self.sides:,}")
        if self.reroll:
            self._check_faces(self.reroll.on, "reroll", "1d6rr<3", repeats=not self.reroll.once)
        if self.explode:
            self._check_faces(self.explode, "explode", "1d6!", repeats=True)
        if self.successes and not self.successes.faces_met(self.sides):
            raise Refusal("invalid", f"{self} would never count a success: name faces as in 6d10cs>=7")
        left = self.count
        for selection in self.selections:
            if selection.count > left or selection.left_of(left) < 1:
                raise Refusal(
                    "invalid", f"{self} must keep at least one die, and no more than it has, as in 4d6kh3"
                )
            left = selection.left_of(left)

    def _check_faces(self, threshold: Threshold, verb: str, example: str, *, repeats: bool) -> None:
        met = threshold.faces_met(self.sides)
        if met == 0:
            raise Refusal(
                "invalid",
                f"{self} would never {verb}: no face is {str(threshold).removeprefix('=')}. "
                f"Name faces as in {example}, or compare the total as in (1d6!) > 7",
            )
        if met == self.sides and repeats:
            raise Refusal("invalid", f"{self} would {verb} for ever: leave a face out, as in {example}")

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fudge else self.sides}{self.reroll or ''}"
        if self.explode:
            text += "!" if self.explode == Threshold("=", self.sides) else f"!{self.explode}"
        return text + "".join(map(str, self.selections)) + (f"cs{self.successes}" if self.successes else "")

    @property
    def most_thrown(self) -> int:
        if self.explode or (self.reroll and not self.reroll.once):
            return self.count * (1 + MAX_EXTRA_ROLLS)
        return self.count * 2 if self.reroll else self.count

    @property
    def lowest(self) -> int:
        if self.fudge:
            return -self.count
        # Even a face that is always rerolled can stand, once the extra rolls run out.
        return 0 if self.successes else self._kept_of(self.count)

    @property
    def highest(self) -> int:
        most = self._kept_of(self.count * (1 + MAX_EXTRA_ROLLS) if self.explode else self.count)
        return most if self.successes or self.fudge else most * self.sides

    def _kept_of(self, dice: int) -> int:
        for selection in self.selections:
            dice = selection.left_of(dice)
        return dice

    def total(self, tray: Tray) -> int:
        first = len(tray.faces)
        if not (self.reroll or self.explode or self.selections or self.successes):
            for _ in range(self.count):
                tray.throw(self.sides)
            return sum(tray.faces[first:]) - 2 * self.count * self.fudge
        for _ in range(self.count):
            self._throw_one(tray)
        standing = [at for at in range(first, len(tray.faces)) if at not in tray.dropped]
        for selection in self.selections:
            # Best first, and among equal faces the earlier die stays.
            standing = sorted(
                sorted(standing), key=tray.faces.__getitem__, reverse=selection.keep == selection.highest
            )
            left = selection.left_of(len(standing))
            tray.dropped.update(standing[left:])
            del standing[left:]
        faces = [tray.faces[at] for at in standing]
        return sum(map(self.successes.met_by, faces) if self.successes else faces)

    def _throw_one(self, tray: Tray) -> None:
        face = tray.throw(self.sides)
        rerolled = False
        for _ in range(MAX_EXTRA_ROLLS):
            if self.reroll and self.reroll.on.met_by(face) and not (rerolled and self.reroll.once):
                tray.dropped.add(len(tray.faces) - 1)
                rerolled = True
            elif self.explode and self.explode.met_by(face):
                rerolled = False
            else:
                return
            face = tray.throw(self.sides)
