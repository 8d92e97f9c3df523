"""Handing an item over, which in a fight is done on someone's turn."""

from attrs import frozen

from rollbook_domain.characters.conditions import helpless
from rollbook_domain.characters.inventory import part_with, possession, receive
from rollbook_domain.characters.roster import require_active, require_readable
from rollbook_domain.encounters.turns import take_turn_if_fighting
from rollbook_domain.engine.commands import PLAYERS, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_events.audience import narrowest, widest
from rollbook_events.bounds import Amount, Id, Name
from rollbook_events.inventory import ItemHanded
from rollbook_events.refusal import Refusal


def _act(scene: Scene, giver: Character, taker: Character) -> None:
    """Someone who cannot act gives nothing, but the GM may have the other take it from them."""
    looting = scene.seat.role == "gm" and helpless(scene.game, giver.id)
    who, other = (taker, giver) if looting else (giver, taker)
    if round_key := take_turn_if_fighting(scene, who, other):
        rules_of(scene.game).handing_over(scene, who, other, round_key)


@command("item.give", PLAYERS)
@frozen
class GiveItem(Command):
    """Hand an item to another character; in a fight, on the giver's turn. By default, all of a stack.

    Only the GM takes from someone who cannot act, and that is the taker's act.
    """

    character: Id
    to: Id
    item: Name
    count: Amount | None = None

    def decide(self, scene: Scene) -> None:
        giver, taker = require_readable(scene, self.character), require_active(scene, self.to)
        if giver.id == taker.id:
            raise Refusal("invalid", f"{giver.name} has it already")
        held = possession(scene.game, giver, self.item)
        count = self.count or held.count
        _act(scene, giver, taker)
        both = narrowest(giver.witnesses, taker.witnesses)
        handed = ItemHanded(*giver.tag, taker.id, taker.name, held.item.name, count)
        scene.emit(handed, narrowest(both, widest([giver.keepers, taker.keepers])))
        part_with(scene, giver, held, count, "hands over")
        rules_of(scene.game).receiving(scene, taker, held.item, count)
        receive(scene, taker, held.item, count, held.id)
        rules_of(scene.game).handed_over(scene, taker, held, count)
