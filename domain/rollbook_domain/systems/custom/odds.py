"""The chance of each outcome: exact where the dice can fall in few enough ways, and otherwise estimated."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from hashlib import shake_128
from itertools import combinations_with_replacement, count, product
from math import comb, factorial, prod

from rollbook_domain.sdk import Notation, Odds, Sum, parse, shown_parts
from rollbook_domain.systems.custom.attempts import Attempt, Thrown
from rollbook_domain.systems.custom.definition.model import reads_target

WAYS_COUNTED = 3_100  # enough for ten six-sided dice
_DICE_SAMPLED = 16_000
_FORMULA_PARTS_TRIED = 100_000

Spread = Counter[Thrown]


def _thrown(notation: Notation, draw: Callable[[int], int]) -> tuple[Thrown, int]:
    dice: list[tuple[int, int]] = []

    def face(sides: int) -> int:
        dice.append((sides, draw(sides)))
        return dice[-1][1]

    rolled = notation.roll(face)
    counting = [die for at, die in enumerate(dice) if at not in rolled.dropped]
    return Thrown.of(notation, rolled.total, counting), len(dice)


def _orders(faces: Sequence[int]) -> int:
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))


def _sampled(notation: Notation, name: str) -> Iterator[Thrown]:
    """From a fixed stream, so that the same question always has the same answer."""
    blocks = (shake_128(f"{name} {n}".encode()).digest(4096) for n in count())
    stream = (int.from_bytes(block[at : at + 4]) for block in blocks for at in range(0, len(block), 4))
    left = _DICE_SAMPLED
    for _ in range(WAYS_COUNTED):
        thrown, dice = _thrown(notation, lambda sides: next(stream) % sides + 1)
        yield thrown
        if (left := left - dice) < 0:
            return


@lru_cache(maxsize=32)
def _spread(formula: str) -> Spread | None:
    """In how many ways each result comes up, if the dice can be counted out."""
    notation = parse(formula)
    handfuls = notation.handfuls
    if any(each.most_thrown > each.count or each.count > 30 for each in handfuls):
        return None
    if prod(comb(each.sides + each.count - 1, each.count) for each in handfuls) > WAYS_COUNTED:
        return None
    spread: Spread = Counter()
    for way in product(*(combinations_with_replacement(range(1, h.sides + 1), h.count) for h in handfuls)):
        faces = (face for handful in way for face in handful)
        spread[_thrown(notation, lambda _, faces=faces: next(faces))[0]] += prod(map(_orders, way))  # type: ignore[misc]
    return spread


def _pairs(attempt: Attempt) -> tuple[Counter[tuple[Thrown, int]], bool]:
    """Each way that the roll and what it is against can fall, and whether that is all of them."""
    own, other = _spread(attempt.roll.formula), attempt.opposing
    theirs: Counter[int] = Counter() if other else Counter([attempt.against.total])
    for thrown, ways in ((other and _spread(other.formula)) or {}).items():
        theirs[thrown.total] += ways
    size = sum(len(list(each.when.walk())) for each in attempt.check.outcomes if each.when)
    most = min(WAYS_COUNTED, _FORMULA_PARTS_TRIED // max(1, size))
    if own and theirs and len(own) * len(theirs) <= most:
        return Counter({(a, b): own[a] * theirs[b] for a in own for b in theirs}), True
    against = (
        (each.total for each in _sampled(other, "against")) if other else (attempt.against.total,) * most
    )
    return Counter(pair for pair, _ in zip(zip(_sampled(attempt.roll, "roll"), against), range(most))), False  # noqa: B905


def chances(attempt: Attempt) -> tuple[dict[str, int], bool]:
    """Each outcome's, in thousandths, and whether they are exact."""
    (pairs, exact), ways = _pairs(attempt), Counter[str]()
    for (thrown, against), weight in pairs.items():
        if outcome := attempt.outcome(thrown, against):
            ways[outcome.name] += weight
    total = pairs.total()
    return {
        each.name: (2000 * ways[each.name] + total) // (2 * total) for each in attempt.check.outcomes
    }, exact


def odds_of(attempt: Attempt) -> Odds:
    stage = attempt.stage
    may_know = stage.target is None or stage.scene.author.viewer.sees(stage.target.keepers)
    known = may_know or not attempt.reads_target
    roll_known = may_know or not reads_target(attempt.check.roll)
    per_mille, exact = chances(attempt) if known else ({}, True)
    return {
        "roll": attempt.roll.formula if roll_known else "",
        "parts": shown_parts((attempt.parts if roll_known else Sum()).parts),
        "against": shown_parts((attempt.against if known else Sum()).parts),
        "opposed": attempt.opposing is not None,
        "outcomes": [
            {"name": each.name, "success": each.success, "per_mille": per_mille[each.name]}
            for each in attempt.check.outcomes
            if known
        ],
        "exact": exact,
    }
