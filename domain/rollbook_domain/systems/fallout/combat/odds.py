"""What a character can tell before they attack: the odds, who else is in danger, and a foe's state."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    PLAYERS,
    Cell,
    Character,
    Id,
    Query,
    RuleOverridden,
    Scene,
    ShownPart,
    health,
    query,
    require_active,
    require_readable,
    shown_parts,
    side_of,
)
from rollbook_domain.systems.fallout.character.derived_stats import current_stats, max_health
from rollbook_domain.systems.fallout.combat.aiming import Intent, Shot, plan_attack
from rollbook_domain.systems.fallout.combat.lines_of_fire import Area
from rollbook_domain.systems.fallout.combat.turns import charge
from rollbook_domain.systems.fallout.content.effect_vocabulary import LOCATIONS
from rollbook_events.fallout.combat import Location
from rollbook_events.fallout.gear import Kit


class AimOdds(TypedDict):
    """Without a `chance`, `total` is the attacker's own subtotal: the rest is the victim's secret."""

    aim: Location | None
    action_points: int
    parts: Sequence[ShownPart]
    total: int
    chance: NotRequired[int]
    critical_chance: int
    refusals: Sequence[str]


class InDanger(TypedDict):
    character: str
    name: str
    how: Literal["lane", "blast", "splash"]
    ally: bool


class AttackOdds(TypedDict):
    """On a map it also has the `distance`, the `cells` of any lane or blast, and who else is `in_danger`."""

    weapon: str
    rounds: int
    aims: Sequence[AimOdds]
    distance: NotRequired[int]
    cells: NotRequired[Sequence[Cell]]
    in_danger: NotRequired[Sequence[InDanger]]


def _in_danger(scene: Scene, shot: Shot, area: Area) -> list[InDanger]:
    def listed(who: Character, how: Literal["lane", "blast", "splash"]) -> InDanger:
        ally = side_of(scene.game, who) == side_of(scene.game, shot.who)
        return {"character": who.id, "name": who.name, "how": how, "ally": ally}

    sees = scene.author.viewer.sees
    caught = [
        listed(who, "lane" if shot.mode == "burst" else "blast") for who in area.caught if sees(who.witnesses)
    ]
    return caught + [listed(who, "splash") for who in area.splashed if sees(who.witnesses)]


@query("attack.odds", PLAYERS)
@frozen
class ReadOdds(Intent, Query):
    """An attack's cost and chance, unaimed and at every location, each with the rules that refuse it."""

    def answer(self, scene: Scene) -> AttackOdds:
        aims: list[AimOdds] = []
        for aim in (None, *LOCATIONS):
            check = scene.trial(anyway=True)
            shot = plan_attack(check, self, aim)
            charge(check, shot.who, shot.round_key, shot.cost)
            whole = scene.author.viewer.sees(shot.readers)
            odds = shot.against(check.game, shot.victim) if whole else shot.own
            line: AimOdds = {
                "aim": aim,
                "action_points": shot.cost,
                "parts": shown_parts(odds.target.parts),
                "total": odds.target.total,
                "critical_chance": odds.critical_chance if whole else odds.critical,
                "refusals": [each.rule for each, _ in check.emitted if isinstance(each, RuleOverridden)],
            }
            if whole:
                line["chance"] = odds.chance
            aims.append(line)
        answer: AttackOdds = {"weapon": shot.chosen.name, "rounds": shot.rounds, "aims": aims}
        if shot.line:
            area = shot.area(scene.game)
            answer["distance"], answer["cells"] = shot.hexes, list(area.cells)
            answer["in_danger"] = _in_danger(scene, shot, area)
        return answer


class SizedUp(TypedDict):
    health: int
    max_health: int
    weapons: Sequence[str]


@query("size_up", PLAYERS)
@frozen
class SizeUp(Query):
    """A target's health and the weapons in their hands, for a character whose `actions` say `can_size_up`."""

    character: Id
    target: Id

    def answer(self, scene: Scene) -> SizedUp:
        who, other, game = (
            require_readable(scene, self.character),
            require_active(scene, self.target),
            scene.game,
        )
        scene.rule(
            current_stats(game, who.id).number("awareness") > 0, f"{who.name} cannot tell that at a glance"
        )
        wielded = game.get(EQUIPPED, other.id).values()
        return {
            "health": health(game, other.id),
            "max_health": max_health(game, other.id).total,
            "weapons": [item.name for item in wielded if isinstance(item, Kit) and item.weapon],
        }
