"""Between fights: healing, building, and what runs on the game clock."""

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.content import Effect
from rollbook_events.event import MadeId, event
from rollbook_events.game_time import clock_text
from rollbook_events.names import counted


@event("TreatmentTried")
@frozen
class TreatmentTried(CharacterEvent):
    DETAIL = True
    skill: str
    day: int
    tries: int

    def line(self, by: str) -> str:
        return f"{self.name}'s uses of {self.skill} today: {self.tries}"


@event("TimeWorked")
@frozen
class TimeWorked(CharacterEvent):
    """Work that the clock has yet to show. Below zero, the clock has caught up by so many `minutes`."""

    DETAIL = True
    minutes: int

    def line(self, by: str) -> str:
        minutes = counted(abs(self.minutes), "minute")
        return (
            f"{self.name}'s work takes {minutes}"
            if self.minutes > 0
            else f"{self.name} has worked for {minutes}"
        )


@event("InjuryMended")
@frozen
class InjuryMended(CharacterEvent):
    """The injury lasts `until` this minute. Another event of the commit gives the condition that end."""

    patient: str
    patient_name: str
    injury: str
    until: int

    def line(self, by: str) -> str:
        return (
            f"{self.name} mends {self.patient_name}: {self.injury} will be gone by {clock_text(self.until)}"
        )


@frozen
class Revival:
    """A revival whose AP are partly paid, and which can be finished in the round `finish_in`."""

    patient: str
    paid: int
    finish_in: str


@event("RevivalKept")
@frozen
class RevivalKept(CharacterEvent):
    DETAIL = True
    revival: Revival | None = None

    def line(self, by: str) -> str:
        if self.revival is None:
            return f"{self.name} finishes what they began"
        return f"{self.name} has put in {self.revival.paid} AP, and can finish next round"


@frozen
class Lock:
    """After a failed build, this `sort` of item cannot be tried again before this day or below this level."""

    sort: str
    day: int = 0
    level: int = 0


@event("BuildFailed")
@frozen
class BuildFailed(CharacterEvent):
    lock: Lock

    def line(self, by: str) -> str:
        until = f"level {self.lock.level}" if self.lock.level else f"day {self.lock.day + 1}"
        return f"{self.name} cannot try to build {self.lock.sort} again until {until}"


@event("RadsChanged")
@frozen
class RadsChanged(CharacterEvent):
    rads: int
    change: int

    def line(self, by: str) -> str:
        way = "sheds" if self.change < 0 else "absorbs"
        return f"{self.name} {way} {abs(self.change)} rads, and holds {self.rads}"


@frozen(kw_only=True)
class Stage:
    """One stage of a course. With a `name` it shows as a condition.

    `damage`, `rads` and `fatal` apply as it ends. One with `checks` repeats until so many go the same way.
    """

    name: str = ""
    minutes: int | None = None
    effects: tuple[Effect, ...] = ()
    helpless: bool = False
    hourly_damage: int = 0
    damage: str | None = None
    rads: int = 0
    fatal: bool = False
    checks: int = 0


@frozen(kw_only=True)
class Course:
    """A chem, poison or sickness in progress: the stages left, and the minute at which the first `began`."""

    id: str
    source: str
    began: int
    stages: tuple[Stage, ...]
    poison: bool = False
    aided: bool = False  # by an antidote
    rads: int = 0  # a sickness ends when the character's rads fall below this
    habit: str = ""  # a withdrawal lasts only while the character has the condition of this name
    run: int = 0  # the checks passed running; below zero, those failed


@event("CourseSet")
@frozen
class CourseSet(CharacterEvent):
    """With no stages left, the course is over."""

    DETAIL = True
    course: Course

    def made(self) -> MadeId:
        return MadeId(self.course.id, "course", self.course.source)

    def line(self, by: str) -> str:
        return f"{self.course.source} {'is at work on' if self.course.stages else 'is done with'} {self.name}"
