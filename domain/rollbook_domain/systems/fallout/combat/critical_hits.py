"""Critical hits: the house table, and what an aimed one does instead."""

from typing import Literal, NamedTuple

from rollbook_domain.sdk import Character, Scene
from rollbook_domain.systems.fallout.character.afflictions import (
    DEAD,
    afflict,
    knock_down,
    knock_out,
    suffers,
)
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.skills import dice_audience
from rollbook_domain.systems.fallout.combat.aiming import Shot
from rollbook_domain.systems.fallout.combat.movement import showing
from rollbook_domain.systems.fallout.content.effect_vocabulary import DAMAGE_BONUS, LOCATIONS
from rollbook_events.fallout.combat import Location

Injury = Literal["unconscious", "leg", "arm", "blind", "knockdown"]


class Critical(NamedTuple):
    words: str = ""
    percent: int = 100
    bypasses: bool = False
    injury: Injury | None = None
    face: int = 0  # the injury's own die: how many turns unconscious, or which side


NORMAL_HIT = Critical()

TABLE = {
    1: Critical("bypasses armor", bypasses=True),
    2: Critical("bypasses armor", bypasses=True),
    3: Critical("150% damage", 150),
    4: Critical("200% damage", 200),
    5: Critical("300% damage", 300),
    6: Critical("knocks out", injury="unconscious"),
    7: Critical("cripples a leg", injury="leg"),
    8: Critical("cripples an arm", injury="arm"),
    9: Critical("blinds", injury="blind"),
    10: Critical("knocks down", injury="knockdown"),
}
AIMED: dict[Location | None, Critical] = {
    "legs": TABLE[7],
    "arms": TABLE[8],
    "groin": Critical("200% damage, and knocks out", 200, injury="unconscious"),
    "head": TABLE[5],
    "eyes": TABLE[9],
}
_PARTS: dict[Injury, Location] = {"leg": "legs", "arm": "arms", "blind": "eyes"}
_SIDES = {1: "right", 2: "left"}


def roll_critical(scene: Scene, shot: Shot, victim: Character) -> Critical:
    """The table's d10 unless it was aimed, a d100 if an injury can fail, then the injury's own die."""
    who, own = shot.who, current_stats(scene.game, shot.who.id)
    aim = shot.aim if victim is shot.victim else None
    exposed = LOCATIONS if shot.chosen.weapon.blast else showing(scene.game, victim.id)
    covered = [injury for injury, part in _PARTS.items() if part not in exposed]
    table = {
        n: c._replace(words="cover makes it a normal hit") if c.injury in covered else c
        for n, c in TABLE.items()
    }

    def roll(formula: str, purpose: str, words: dict[int, str]) -> int:
        return scene.roll(
            formula, purpose, who.witnesses, by=who.tag, about=purpose, judge=lambda n: words.get(n, "")
        ).total

    critical = AIMED.get(aim) or table[roll("1d10", "critical hit", {n: c.words for n, c in table.items()})]
    if aim not in AIMED and critical.injury in covered:
        return NORMAL_HIT
    holds_from = own.number("injury_holds_from", 0, shot.during)
    if critical.injury not in (None, "knockdown") and holds_from > 1:
        held = scene.roll(
            "1d100",
            "injury",
            dice_audience(who),
            by=who.tag,
            about=f"{holds_from} or more to injure",
            judge=lambda n: "it holds" if n >= holds_from else "a normal hit",
        )
        if held.total < holds_from:
            return NORMAL_HIT
    during = shot.during | {DAMAGE_BONUS} if critical.percent > 100 else shot.during
    critical = critical._replace(percent=max(0, own.number("critical_damage", critical.percent, during)))
    if critical.injury == "unconscious":
        return critical._replace(face=roll("1d4", "turns unconscious", {}))
    if critical.injury in ("leg", "arm"):
        return critical._replace(face=roll("1d2", "side", _SIDES))
    return critical


def injure(scene: Scene, victim: Character, critical: Critical) -> None:
    if critical.injury is None or suffers(scene.game, victim.id, DEAD):
        return
    match critical.injury:
        case "unconscious":
            knock_out(scene, victim, critical.face)
        case "leg" | "arm":
            afflict(scene, victim, f"Crippled {_SIDES[critical.face]} {critical.injury}")
        case "blind":
            afflict(scene, victim, "Blinded")
        case "knockdown":
            knock_down(scene, victim)
