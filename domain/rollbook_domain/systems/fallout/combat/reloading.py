"""Loading and unloading guns."""

from typing import TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    PLAYERS,
    Character,
    Command,
    Game,
    Id,
    Name,
    Possession,
    Refusal,
    Scene,
    carried_for,
    command,
    controlled,
    listed,
    part_with,
    possession,
    receive,
)
from rollbook_domain.systems.fallout.character.item_upkeep import UPKEEP, fits, kits
from rollbook_domain.systems.fallout.combat.turns import act
from rollbook_domain.systems.fallout.combat.weapons import choose_weapon
from rollbook_events.fallout.combat import WeaponLoaded
from rollbook_events.fallout.gear import Arms, Kit

RELOAD_COST = 2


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


@command("unload", PLAYERS)
@frozen
class Unload(Command):
    """Empty a weapon, by default the one in hand, into the pack. This also clears a jam."""

    character: Id
    weapon: Name | None = None

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        chosen = choose_weapon(scene.game, who, self.weapon)
        now = scene.game.get(UPKEEP, chosen.possession) if chosen.possession else UPKEEP.default
        if not (now.ammunition and now.loaded):
            raise Refusal("invalid", f"{chosen.name} is not loaded")
        act(scene, who, RELOAD_COST, f"unloads {chosen.name}")
        receive(scene, who, now.ammunition, now.loaded)
        scene.emit(WeaponLoaded(*who.tag, chosen.possession, chosen.name, now.ammunition), who.keepers)
