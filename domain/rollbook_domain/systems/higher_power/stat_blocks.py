"""An opponent's plain figures, which stand in for those that attributes and gear would give."""

from rollbook_domain.sdk import Character, NumberAdjusted, Scene, outfit
from rollbook_domain.systems.higher_power import attributes, character_build
from rollbook_domain.systems.higher_power.content_types import natural_weapon
from rollbook_domain.systems.higher_power.skills import skill_named, skill_percent
from rollbook_events.higher_power.content import Opponent
from rollbook_events.higher_power.growth import ScoreSet


def arm(scene: Scene, who: Character, opponent: Opponent) -> None:
    if weapon := natural_weapon(opponent):
        outfit(scene, who, weapon, 1, equipped=True)


def bring_to_figures(scene: Scene, who: Character, opponent: Opponent) -> None:
    """Done last, so that the figures are as written whatever the opponent wears."""
    game = scene.game
    for target, wanted in (("max_health", opponent.health), ("armor", opponent.armor)):
        if wanted is not None and (more := wanted - attributes.SECONDARY[target][1](game, who.id).total):
            scene.emit(NumberAdjusted(*who.tag, target, more), who.keepers)
    if (weapon := natural_weapon(opponent)) and opponent.chance is not None:
        skill = skill_named(game, who.id, weapon.skill or "")
        short = opponent.chance - skill_percent(game, who.id, skill).total
        rating = character_build.rating(game, who.id, skill.name) + short
        scene.emit(ScoreSet(*who.tag, "skill", skill.name, rating), who.keepers)
