"""A blast going off: its full damage, and its splash."""

from attrs import evolve

from rollbook_domain.sdk import (
    Character,
    Scene,
    widest,
)
from rollbook_domain.systems.fallout.combat.damage import Hit, land, roll_damage
from rollbook_domain.systems.fallout.combat.lines_of_fire import Area
from rollbook_events.fallout.combat import Blow
from rollbook_events.fallout.gear import Arms


def _hit(scene: Scene, victim: Character, blow: Blow, raw: int) -> None:
    with scene.rolling_before(victim.witnesses):
        land(scene, victim, blow, [Hit(raw)])


def spread(
    scene: Scene, who: Character, blow: Blow, weapon: Arms, area: Area, raw: int | None = None
) -> None:
    """The blast is rolled once, unless it is `raw` already, and so is each kind of splash.

    It is rolled even if it catches nobody, or the dice would tell of someone hidden.
    """
    raw = roll_damage(scene, who, blow) if raw is None else raw
    for victim in area.caught:
        _hit(scene, victim, blow, raw)
    for splash in weapon.splash:
        reached = [victim for victim, hexes in area.splashed.items() if hexes <= splash.within]
        if not reached:
            continue
        if splash.damage:
            part = evolve(blow, dice=splash.damage, bonus=0, damage_type="explosion", ignites=False)
            with scene.rolling_before(widest(each.witnesses for each in reached)):
                amount = roll_damage(scene, who, part, "splash")
        else:
            part, amount = blow, raw // (splash.share or 1)
        for victim in reached:
            _hit(scene, victim, part, amount)
