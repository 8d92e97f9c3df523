"""Carrying, wielding, reloading and repairing."""

from typing import Annotated, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    GM,
    INVENTORY,
    PLAYERS,
    Between,
    Character,
    Command,
    Game,
    Id,
    Item,
    Modifier,
    Name,
    Possession,
    Refusal,
    Scene,
    carried_for,
    check_able,
    command,
    controlled,
    counted,
    is_fighting,
    listed,
    own_modifier,
    part_with,
    possession,
    receive,
    require_readable,
    set_equipped,
)
from rollbook_domain.systems.fallout.character.character_build import BUILD
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.item_upkeep import BOXES, UPKEEP, fits, kits, wear
from rollbook_domain.systems.fallout.character.skills import CheckRoll, skill_target
from rollbook_domain.systems.fallout.combat.turns import HANDLING_COST, act
from rollbook_domain.systems.fallout.combat.weapons import choose_weapon
from rollbook_domain.systems.fallout.content.content_types import ITEMS, REPAIR, skill_named
from rollbook_domain.systems.fallout.content.options import BOOKS_CARRIED
from rollbook_events.fallout.combat import ActionTaken, WeaponJammed, WeaponLoaded, WearChanged
from rollbook_events.fallout.gear import Arms, Figure, Kit

RELOAD_COST = 2


def receiving(scene: Scene, who: Character, item: Item, count: int) -> None:
    if isinstance(item, Kit) and item.book:
        books = sum(held.count for held, kit in kits(scene.game.get(INVENTORY, who.id)) if kit.book)
        most = BOOKS_CARRIED.of(scene.game)
        scene.rule(books + count <= most, f"A character can carry {counted(most, 'book')}")


def ready_cost(game: Game, character: str) -> int:
    return max(0, current_stats(game, character).number("ready_cost", HANDLING_COST))


def equipping(scene: Scene, who: Character, possession: Possession, equipped: bool) -> None:
    """Putting away is free. What is in the way, in the hands or on the body, is put away first."""
    game, item = scene.game, possession.item
    if not equipped or not isinstance(item, Kit):
        return
    if item.armor:
        race = game.get(BUILD, who.id).origin.race
        scene.rule(item.armor.frame == race.frame, f"{item.name} does not fit a {race.name}")
    if is_fighting(game, who.id):
        act(scene, who, ready_cost(game, who.id), f"readies {item.name}")
    hands = item.weapon.hands if item.weapon else 0
    for key, other in reversed(list(game.get(EQUIPPED, who.id).items())):
        if isinstance(other, Kit) and key != possession.id:
            hands += other.weapon.hands if other.weapon else 0
            if (item.armor and other.armor) or (item.weapon and other.weapon and hands > 2):
                set_equipped(scene, who, Possession(key, other), False)


def rounds_for(game: Game, character: str, weapon: Arms) -> list[Possession]:
    carried = {each.id: each for each in carried_for(game, character, "ammunition")}
    return [held for held, kit in kits(carried) if fits(kit, weapon)]


def load(scene: Scene, who: Character, gun: str, name: str, weapon: Arms, rounds: Possession) -> None:
    """A magazine holds one kind of round, so any others go back in the pack."""
    now, rounds = scene.game.get(UPKEEP, gun), possession(scene.game, who, rounds.id)
    assert isinstance(rounds.item, Kit)
    staying = now.loaded if now.ammunition == rounds.item else 0
    if now.ammunition and now.loaded and not staying:
        receive(scene, who, now.ammunition, now.loaded)
    if taken := min(rounds.count, weapon.magazine - staying):
        part_with(scene, who, rounds, taken, "loads")
    scene.emit(WeaponLoaded(*who.tag, gun, name, rounds.item, staying + taken), who.keepers)


class Reloaded(TypedDict):
    loaded: int


@command("reload", PLAYERS)
@frozen
class Reload(Command):
    """Fill a weapon, by default the one in hand, and clear any jam. `ammunition` changes what it holds."""

    character: Id
    weapon: Name | None = None
    ammunition: Name | None = None

    def decide(self, scene: Scene) -> Reloaded:
        who, game = controlled(scene, self.character), scene.game
        chosen = choose_weapon(game, who, self.weapon)
        now = game.get(UPKEEP, chosen.possession) if chosen.possession else UPKEEP.default
        if not (chosen.weapon.calibers or now.jammed):
            raise Refusal("invalid", f"{chosen.name} takes no ammunition")
        fitting, calibers = rounds_for(game, who.id, chosen.weapon), listed(chosen.weapon.calibers, "or")
        rounds = next((each for each in fitting if each.item == now.ammunition), None)
        if self.ammunition:
            rounds = possession(game, who, self.ammunition)
            if rounds not in fitting:
                raise Refusal("invalid", f"{chosen.name} takes {calibers}, not {rounds.item.name}")
        elif rounds is None and fitting and not now.loaded:
            rounds = fitting[0]
        if not now.jammed:
            if now.loaded >= chosen.weapon.magazine and (rounds is None or rounds.item == now.ammunition):
                raise Refusal("invalid", f"{chosen.name} is full")
            wanted = now.ammunition.name if now.ammunition and now.loaded else calibers
            scene.rule(rounds, f"{who.name} carries no {wanted} for {chosen.name}")
        act(scene, who, RELOAD_COST, f"{'clears' if now.jammed else 'reloads'} {chosen.name}")
        if rounds:
            load(scene, who, chosen.possession, chosen.name, chosen.weapon, rounds)
        else:
            scene.emit(
                WeaponLoaded(*who.tag, chosen.possession, chosen.name, now.ammunition, now.loaded),
                who.keepers,
            )
        return {"loaded": game.get(UPKEEP, chosen.possession).loaded}


def _wearing_item(game: Game, who: Character, named: str) -> tuple[str, Kit]:
    held = possession(game, who, named)
    if not isinstance(held.item, Kit) or not (held.item.weapon or held.item.armor):
        raise Refusal("invalid", f"{held.item.name} is neither a weapon nor armor")
    return held.id, held.item


def check_not_fighting(scene: Scene, who: Character, work: str) -> None:
    check_able(scene, who)
    scene.rule(not is_fighting(scene.game, who.id), f"There is no time for {work} in a fight")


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
        hours = counted(1 if kit.weapon else 4, "hour")
        scene.emit(ActionTaken(*who.tag, f"works on {kit.name} for {hours}"), who.witnesses)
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
