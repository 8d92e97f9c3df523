"""Wounds and healing. Wounds are stored and health is derived, so wounds outlast a change of maximum."""

from attrs import frozen

from rollbook_domain.characters.roster import require_active
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_events.bounds import Amount, Count, Id
from rollbook_events.characters import DamageTaken, Healed, WoundSeen

WOUNDS: Facet[int] = Facet("wounds", int, 0)


def health(game: Game, character: str) -> int:
    return rules_of(game).max_health(game, character) - game.get(WOUNDS, character)


def hurt(game: Game, character: str) -> str:
    """The word for how hurt a character looks to a bystander."""
    most, wounds = rules_of(game).max_health(game, character), game.get(WOUNDS, character)
    if wounds >= most:
        return "down"
    return ("scratched", "wounded", "badly wounded", "near death")[wounds * 4 // most] if wounds else "unhurt"


def harm(scene: Scene, who: Character, amount: int, working: str = "", *, inward: bool = False) -> None:
    """Deal damage. `working` explains the amount, such as "9 less armor 2".

    That would reveal armor or health, so with it only the GMs and the character's players see the numbers.
    Bystanders see just that there was a hit, or nothing if the harm is `inward`, like poison.
    """
    scene.emit(DamageTaken(*who.tag, amount, working), who.keepers if working else who.witnesses)
    if working and not (who.hidden or inward):
        scene.emit(WoundSeen(*who.tag, hurt(scene.game, who.id), amount > 0), who.witnesses)
    if amount:
        rules_of(scene.game).harmed(scene, who, amount)
        rules_of(scene.game).settle(scene, who)


def heal(scene: Scene, who: Character, amount: int) -> int:
    """Heal up to `amount`, and return how much.

    Bystanders do not see it, since it could reveal the wounds.
    """
    amount = min(amount, scene.game.get(WOUNDS, who.id))
    scene.emit(Healed(*who.tag, amount), who.keepers)
    rules_of(scene.game).settle(scene, who)
    return amount


@evolves(DamageTaken)
def _damage_taken(game: Game, event: DamageTaken) -> None:
    if event.amount:
        game.add(WOUNDS, event.character, event.amount)


@evolves(Healed)
def _healed(game: Game, event: Healed) -> None:
    if event.amount:
        game.add(WOUNDS, event.character, -event.amount)


@command("damage", GM)
@frozen
class Damage(Command):
    """Take health from a character, as it is, past any armor."""

    character: Id
    amount: Count

    def decide(self, scene: Scene) -> None:
        harm(scene, require_active(scene, self.character), self.amount)


@command("heal", GM)
@frozen
class Heal(Command):
    """Give health back, up to the maximum. From the GM, this can raise the dead."""

    character: Id
    amount: Amount

    def decide(self, scene: Scene) -> None:
        heal(scene, require_active(scene, self.character), self.amount)
