"""The odds of an encounter: the queries, and adding up the fights. The server has those played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, floor, sqrt
from typing import Annotated, Literal, TypedDict

from attrs import frozen

from rollbook_domain.engine.commands import GM, LogQuery, Nothing, query
from rollbook_domain.tactics.simulation import Matchup, Outcome, SampleRound
from rollbook_events import limits
from rollbook_events.bounds import Between, Id

CAUTION = "Real players will do better than these tactics, which never heal, take cover, talk or run."
USUAL_FIGHTS = 200
_Z = 1.96  # for 95% confidence

Cut = Literal["asked", "time"]


class Fighter(TypedDict):
    name: str
    side: str


class Frequency(TypedDict):
    value: int
    fights: int


class SampleFight(TypedDict):
    winner: str | None
    rounds: Sequence[SampleRound]


class EncounterOdds(TypedDict):
    """Counts are of `fights`, which is fewer than were asked for only if it was `cut_short`."""

    name: str
    fights: int
    seed: int
    cut_short: Cut | None
    wins: Mapping[str, int]  # by side
    margins: Mapping[str, int]  # by side: its true chance is within so many percentage points, 19 times in 20
    ranges: Mapping[str, Sequence[int]]  # by side: the same as a lowest and a highest percentage
    draws: int  # nobody was left standing
    endless: int
    characters: Mapping[str, Fighter]
    down: Mapping[str, int]  # by character: out of action at the end, alive or not
    dead: Mapping[str, int]
    rounds: Sequence[Frequency]  # of the fights that ended
    ammunition: Mapping[str, Sequence[Frequency]]  # by side: the rounds that it fired
    sample: SampleFight | None
    caution: str


@query("encounter.simulate", GM)
@frozen
class Simulate(LogQuery):
    """Play the running encounter, or a prepared one, many times over by tactics, with throwaway dice.

    The same `seed` gives the same answer, and nothing is written. Later calls do not wait for it.
    """

    RESULT = EncounterOdds
    encounter: Id | None = None
    fights: Annotated[int, Between(1, limits.SIMULATED_FIGHTS)] = USUAL_FIGHTS
    seed: Annotated[int, Between(-(2**53) + 1, 2**53 - 1)] = 0


@query("encounter.stop_simulating", GM)
@frozen
class StopSimulating(LogQuery):
    """Have this connection's simulations answer now, with the fights that they have played."""

    RESULT = Nothing


def _wilson_interval(wins: int, fights: int) -> tuple[float, float]:
    """Unlike the usual formula, it is sound near 0% and 100%."""
    if not fights:
        return 0, 1
    share, weight = wins / fights, _Z * _Z / fights
    centre = (share + weight / 2) / (1 + weight)
    arm = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    return centre - arm, centre + arm


def margin(wins: int, fights: int) -> int:
    """The longer arm of the interval, in percentage points."""
    (low, high), share = _wilson_interval(wins, fights), wins / (fights or 1)
    return ceil(100 * max(share - low, high - share))


def likely_range(wins: int, fights: int) -> list[int]:
    """The interval in percent, rounded outwards."""
    low, high = _wilson_interval(wins, fights)
    return [max(0, floor(100 * low)), min(100, ceil(100 * high))]


def _frequencies(counts: Counter[int]) -> list[Frequency]:
    return [{"value": value, "fights": fights} for value, fights in sorted(counts.items())]


class Tally:
    def __init__(self, matchup: Matchup, seed: int) -> None:
        self._matchup, self._seed = matchup, seed
        self.fights = self._draws = self._endless = 0
        self._wins = dict.fromkeys(matchup.side.values(), 0)
        self._down, self._dead = dict.fromkeys(matchup.side, 0), dict.fromkeys(matchup.side, 0)
        self._rounds: Counter[int] = Counter()
        self._fired: dict[str, Counter[int]] = {side: Counter() for side in self._wins}
        self._sample: SampleFight | None = None

    def add(self, outcome: Outcome) -> None:
        self.fights += 1
        if not outcome["ended"]:
            self._endless += 1
        elif outcome["winner"] is None:
            self._draws += 1
        else:
            self._wins[outcome["winner"]] += 1
        if outcome["ended"]:
            self._rounds[outcome["rounds"]] += 1
        for counts, fallen in ((self._down, outcome["down"]), (self._dead, outcome["dead"])):
            for each in fallen:
                counts[each] += 1
        for side, counted in self._fired.items():
            counted[
                sum(n for each, n in outcome["ammunition"].items() if self._matchup.side[each] == side)
            ] += 1
        if outcome["story"]:
            self._sample = {"winner": outcome["winner"], "rounds": outcome["story"]}

    def odds(self, cut_short: Cut | None = None) -> EncounterOdds:
        matchup = self._matchup
        return {
            "name": matchup.encounter.name,
            "fights": self.fights,
            "seed": self._seed,
            "cut_short": cut_short,
            "wins": self._wins,
            "margins": {side: margin(wins, self.fights) for side, wins in self._wins.items()},
            "ranges": {side: likely_range(wins, self.fights) for side, wins in self._wins.items()},
            "draws": self._draws,
            "endless": self._endless,
            "characters": {who.id: {"name": who.name, "side": matchup.side[who.id]} for who in matchup.cast},
            "down": self._down,
            "dead": self._dead,
            "rounds": _frequencies(self._rounds),
            "ammunition": {side: _frequencies(counts) for side, counts in self._fired.items()},
            "sample": self._sample,
            "caution": CAUTION,
        }
