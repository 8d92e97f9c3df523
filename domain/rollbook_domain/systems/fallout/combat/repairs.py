"""Repairing weapons and armor, and correcting their state."""

from typing import Annotated, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    GM,
    PLAYERS,
    Between,
    Character,
    Command,
    Game,
    Id,
    Modifier,
    Name,
    Refusal,
    Scene,
    command,
    controlled,
    counted,
    listed,
    own_modifier,
    possession,
    require_readable,
)
from rollbook_domain.systems.fallout.character.item_upkeep import BOXES, UPKEEP, fits, restack, wear
from rollbook_domain.systems.fallout.character.skills import CheckRoll, skill_target
from rollbook_domain.systems.fallout.character.time_worked import work_for
from rollbook_domain.systems.fallout.combat.turns import check_not_fighting
from rollbook_domain.systems.fallout.content.content_types import ITEMS, REPAIR, skill_named
from rollbook_events.fallout.combat import ActionTaken, WeaponJammed, WeaponLoaded, WearChanged
from rollbook_events.fallout.gear import Figure, Kit


def _wearing_item(game: Game, who: Character, named: str) -> tuple[str, Kit]:
    held = possession(game, who, named)
    if not isinstance(held.item, Kit) or not (held.item.weapon or held.item.armor):
        raise Refusal("invalid", f"{held.item.name} is neither a weapon nor armor")
    return held.id, held.item


class Repaired(TypedDict):
    target: int
    roll: int
    success: bool
    wear: int


@command("repair", PLAYERS)
@frozen
class Repair(Command):
    """Work on a carried weapon for an hour, or on armor for four. Success clears two boxes of wear.

    After a failure, a success with a weapon's own skill still clears one.
    """

    character: Id
    item: Name
    modifier: Modifier = 0

    def decide(self, scene: Scene) -> Repaired:
        who, game = controlled(scene, self.character), scene.game
        key, kit = _wearing_item(game, who, self.item)
        scene.rule(game.get(UPKEEP, key).wear, f"{kit.name} needs no repair")
        check_not_fighting(scene, who, "repairs")
        hours = 1 if kit.weapon else 4
        scene.emit(ActionTaken(*who.tag, f"works on {kit.name} for {counted(hours, 'hour')}"), who.witnesses)
        work_for(scene, who, 60 * hours)
        target = skill_target(game, who.id, skill_named(game, REPAIR), "Repair")
        target = own_modifier(scene, target, self.modifier)
        outcome = CheckRoll(REPAIR, target).attempt(scene, who, "repair")
        cleared = 2 * outcome.success
        if not outcome.success and kit.weapon:
            skill = skill_named(game, kit.weapon.skill)
            familiar = CheckRoll(skill.name, skill_target(game, who.id, skill, kit.weapon.area))
            cleared = int(familiar.attempt(scene, who, "repair by weapon skill").success)
        if cleared:
            wear(scene, who, key, kit.name, -cleared)
        left = game.get(UPKEEP, key).wear
        if not left:
            restack(scene, who, possession(game, who, key))
        return {"target": target.total, "roll": outcome.roll, "success": outcome.success, "wear": left}


@command("item.correct", GM)
@frozen
class CorrectItem(Command):
    """Set a weapon's or armor's `wear`, what a weapon has `loaded` and of which `ammunition`, or its jam."""

    character: Id
    item: Name
    wear: Annotated[int, Between(0, BOXES)] | None = None
    loaded: Figure | None = None
    ammunition: Name | None = None
    jammed: bool | None = None

    def decide(self, scene: Scene) -> None:
        who, game = require_readable(scene, self.character), scene.game
        key, kit = _wearing_item(game, who, self.item)
        now, named = game.get(UPKEEP, key), (*who.tag, key, kit.name)
        if self.wear is not None:
            scene.emit(WearChanged(*named, self.wear), who.keepers)
        if (self.loaded, self.ammunition, self.jammed) == (None, None, None):
            if self.wear is None:
                raise Refusal("invalid", "Give wear, loaded, ammunition or jammed")
            return
        if not kit.weapon or not (kit.weapon.calibers or kit.weapon.style == "gun"):
            raise Refusal("invalid", f"{kit.name} is never loaded")
        ammunition = ITEMS.named(game, self.ammunition) if self.ammunition else now.ammunition
        loaded = now.loaded if self.loaded is None else self.loaded
        if loaded > kit.weapon.magazine:
            raise Refusal("invalid", f"{kit.name} holds {kit.weapon.magazine}, not {loaded}")
        if (loaded or ammunition) and not (ammunition and fits(ammunition, kit.weapon)):
            raise Refusal("invalid", f"Name ammunition for {listed(kit.weapon.calibers, 'or')}")
        scene.emit(WeaponLoaded(*named, ammunition, loaded), who.keepers)
        if now.jammed if self.jammed is None else self.jammed:
            scene.emit(WeaponJammed(*named), who.keepers)
