"""Health through each fight."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import define, field

from rollbook_domain.audit.chronicle import Passage
from rollbook_domain.audit.ledger import Balance, Entry, Ledger
from rollbook_events import encounters
from rollbook_events.characters import WoundSeen
from rollbook_events.dice import RollMade
from rollbook_events.event import Event

# The middle of the range of health that each word covers, in percent.
_LOOKS = {"unhurt": 100, "scratched": 88, "wounded": 63, "badly wounded": 38, "near death": 13, "down": 0}
_TAKING_PART = (encounters.TurnStarted, encounters.TurnEnded, encounters.CombatantJoined)


class Reading(NamedTuple):
    step: int
    percent: int
    label: str


@define
class Course:
    """Not `exact` if all that is known is how hurt they looked."""

    name: str
    exact: bool
    readings: list[Reading] = field(factory=list)


@define
class Fight:
    """A step is one standing commit of play."""

    encounter: str
    name: str
    seq: int
    steps: int = 0
    rounds: dict[int, int] = field(factory=dict)  # the step at which each began
    courses: dict[str, Course] = field(factory=dict)


def _reading(step: int, balance: Balance) -> Reading:
    percent = max(0, min(100, 100 * balance.health // max(1, balance.max_health)))
    return Reading(step, percent, f"{balance.health} of {balance.max_health}")


def _is_play(happened: Event) -> bool:
    """Talk and free rolls would only stretch the plot."""
    return bool(happened.character) if isinstance(happened, RollMade) else not happened.PERMANENT


class Fights:
    def __init__(self) -> None:
        self.running: Fight | None = None

    def follow(
        self, passage: Passage, entries: Mapping[str, Entry], ledgers: Mapping[str, Ledger]
    ) -> Fight | None:
        """The fight that this commit is part of, if any."""
        events = [line.event for line in passage.lines if _is_play(line.event)]
        if passage.struck_by or not events:
            return None
        for happened in events:
            if isinstance(happened, encounters.EncounterStarted):
                self.running = Fight(happened.encounter, happened.name, passage.seq, steps=-1)
        fight = self.running
        if fight is None:
            return None
        fight.steps += 1
        for character, entry in entries.items():
            if entry.after and (entry.before or entry.after)[:2] != entry.after[:2]:
                _join(fight, character, ledgers[character].name, entry.before)
                fight.courses[character].readings.append(_reading(fight.steps, entry.after))
        for happened in events:
            if isinstance(happened, encounters.RoundStarted):
                fight.rounds[happened.round] = fight.steps
            elif isinstance(happened, _TAKING_PART):
                _join(fight, happened.character, happened.name, ledgers[happened.character].balance)
            elif isinstance(happened, WoundSeen) and ledgers[happened.character].balance is None:
                course = fight.courses.setdefault(happened.character, Course(happened.name, exact=False))
                course.readings.append(Reading(fight.steps, _LOOKS.get(happened.hurt, 50), happened.hurt))
            elif isinstance(happened, encounters.EncounterEnded) and happened.encounter == fight.encounter:
                self.running = None
        return fight


def _join(fight: Fight, character: str, name: str, balance: Balance | None) -> None:
    if balance and character not in fight.courses:
        fight.courses[character] = Course(name, exact=True, readings=[_reading(0, balance)])
