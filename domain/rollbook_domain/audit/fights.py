"""Health through each fight."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import define, field

from rollbook_domain.audit.commit_text import CommitText
from rollbook_domain.audit.ledger import Balance, Entry, Ledger
from rollbook_events import encounters
from rollbook_events.characters import WoundSeen
from rollbook_events.dice import RollMade
from rollbook_events.event import Event

# The middle of the range of health that each word covers, in percent.
_LOOKS = {"unhurt": 100, "scratched": 88, "wounded": 63, "badly wounded": 38, "near death": 13, "down": 0}
_TAKING_PART = (encounters.TurnStarted, encounters.TurnEnded, encounters.CombatantJoined)


class HealthPoint(NamedTuple):
    step: int
    percent: int
    label: str


@define
class HealthSeries:
    """One character's health through a fight. Unless `exact`, it is estimated from how hurt they looked."""

    name: str
    exact: bool
    points: list[HealthPoint] = field(factory=list)


@define
class Fight:
    """The plot's x axis counts `steps`: the standing commits of play since the fight began."""

    encounter: str
    name: str
    seq: int
    steps: int = 0
    rounds: dict[int, int] = field(factory=dict)  # the step at which each began
    series: dict[str, HealthSeries] = field(factory=dict)


def _point(step: int, balance: Balance) -> HealthPoint:
    percent = max(0, min(100, 100 * balance.health // max(1, balance.max_health)))
    return HealthPoint(step, percent, f"{balance.health} of {balance.max_health}")


def _is_play(happened: Event) -> bool:
    """Talk and free rolls would only stretch the plot."""
    return bool(happened.character) if isinstance(happened, RollMade) else not happened.PERMANENT


class Fights:
    def __init__(self) -> None:
        self.running: Fight | None = None

    def follow(
        self, commit: CommitText, entries: Mapping[str, Entry], ledgers: Mapping[str, Ledger]
    ) -> Fight | None:
        """Take the story's next commit. Returns the fight that it is part of, if any."""
        events = [line.event for line in commit.lines if _is_play(line.event)]
        if commit.struck_by or not events:
            return None
        for happened in events:
            if isinstance(happened, encounters.EncounterStarted):
                self.running = Fight(happened.encounter, happened.name, commit.entry, steps=-1)
        fight = self.running
        if fight is None:
            return None
        fight.steps += 1
        for character, entry in entries.items():
            if entry.after and (entry.before or entry.after)[:2] != entry.after[:2]:
                _join(fight, character, ledgers[character].name, entry.before)
                fight.series[character].points.append(_point(fight.steps, entry.after))
        for happened in events:
            if isinstance(happened, encounters.RoundStarted):
                fight.rounds[happened.round] = fight.steps
            elif isinstance(happened, _TAKING_PART):
                _join(fight, happened.character, happened.name, ledgers[happened.character].balance)
            elif isinstance(happened, WoundSeen) and ledgers[happened.character].balance is None:
                series = fight.series.setdefault(happened.character, HealthSeries(happened.name, exact=False))
                series.points.append(HealthPoint(fight.steps, _LOOKS.get(happened.hurt, 50), happened.hurt))
            elif isinstance(happened, encounters.EncounterEnded) and happened.encounter == fight.encounter:
                self.running = None
        return fight


def _join(fight: Fight, character: str, name: str, balance: Balance | None) -> None:
    if balance and character not in fight.series:
        fight.series[character] = HealthSeries(name, exact=True, points=[_point(0, balance)])
