"""Caps, and buying and selling. Caps are carried, so they are looted and handed over like anything else."""

from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    PLAYERS,
    Amount,
    Character,
    Command,
    Count,
    Game,
    Id,
    Item,
    JsonMap,
    Name,
    Option,
    Refusal,
    Scene,
    ask_the_gm,
    carried,
    command,
    controlled,
    counted,
    limits,
    outfit,
    part_with,
    possession,
    receive,
    same_name,
)
from rollbook_domain.systems.fallout.character.derived_stats import growth
from rollbook_domain.systems.fallout.combat.turns import check_not_fighting
from rollbook_domain.systems.fallout.content.content_types import CAPS, ITEMS
from rollbook_domain.systems.fallout.content.options import BUYING_PRICE, SELLING_PRICE
from rollbook_events.fallout.combat import ActionTaken
from rollbook_events.fallout.gear import Kit
from rollbook_events.fallout.standing import ItemTraded


def caps_of(game: Game, character: str) -> int:
    return sum(each.count for each in carried(game, character, CAPS))


def change_caps(scene: Scene, who: Character, change: int, how: str = "pays") -> None:
    """They never pay more than they have."""
    if change > 0:
        receive(scene, who, ITEMS.named(scene.game, CAPS), change)
    for held in carried(scene.game, who.id, CAPS):
        if change < 0:
            part_with(scene, who, held, min(-change, held.count), how)
            change += held.count


def looted(scene: Scene, who: Character, item: Item, count: int) -> None:
    """Some find more on a body than anyone else would."""
    is_caps = same_name(item.name, CAPS)
    if item.stacks and (is_caps or (isinstance(item, Kit) and item.ammunition)):
        found = growth(scene.game, who.id, "caps_found" if is_caps else "ammunition_found", count)
        if found > count:
            more = min(found - count, limits.AMOUNT)
            scene.emit(ActionTaken(*who.tag, f"turns up {more} more"), who.keepers)
            receive(scene, who, item, more)


class Traded(TypedDict):
    """`caps` is the price of them all. A player who names a price gets a `request` instead."""

    caps: NotRequired[int]
    request: NotRequired[str]


@frozen
class Trade:
    character: Id
    item: Name
    count: Amount = 1
    price: Count | None = None

    def _trader(self, scene: Scene) -> Character:
        who = controlled(scene, self.character)
        check_not_fighting(scene, who, "trade")
        return who

    def _deal(
        self, game: Game, who: Character, item: Item, percent: Option[int], *, sold: bool
    ) -> ItemTraded:
        if same_name(item.name, CAPS):
            raise Refusal("invalid", "Caps are neither bought nor sold")
        caps = self.price
        if caps is None:
            if not (isinstance(item, Kit) and item.value):
                raise Refusal("invalid", f"{item.name} has no listed value: name a price")
            hundredths = item.value * self.count * percent.of(game)
            # The merchant keeps the odd fraction, so that no run of small deals makes money.
            caps = hundredths // 100 if sold else -(-hundredths // 100)
        if caps > limits.AMOUNT:
            raise Refusal("limit", f"One deal may be for {limits.AMOUNT:,} caps")
        return ItemTraded(*who.tag, item.name, self.count, caps, sold)

    def _offer(self, scene: Scene, name: str, deal: ItemTraded) -> Traded | None:
        """Only the GM sets a price, so a player's is an offer."""
        if self.price is None or scene.trusted:
            return None
        args: JsonMap = {
            "character": self.character,
            "item": self.item,
            "count": self.count,
            "price": self.price,
        }
        return {"request": ask_the_gm(scene, deal.line(scene.seat.name), name, args)["request"]}


@command("item.buy", PLAYERS)
@frozen
class Buy(Trade, Command):
    """Buy from the catalogue, at the table's rate or a `price` in all. A player's price needs the GM."""

    def decide(self, scene: Scene) -> Traded:
        who, game = self._trader(scene), scene.game
        item = ITEMS.named(game, self.item)
        deal, has = self._deal(game, who, item, BUYING_PRICE, sold=False), caps_of(game, who.id)
        scene.rule(has >= deal.caps, f"That costs {counted(deal.caps, 'cap')}, and {who.name} has {has}")
        if waiting := self._offer(scene, self.NAME, deal):
            return waiting
        scene.emit(deal, who.keepers)
        change_caps(scene, who, -deal.caps)
        outfit(scene, who, item, self.count, equipped=False)
        return {"caps": deal.caps}


@command("item.sell", PLAYERS)
@frozen
class Sell(Trade, Command):
    """Sell what is carried, at the table's rate or a `price` in all. A player's price needs the GM."""

    def decide(self, scene: Scene) -> Traded:
        who, game = self._trader(scene), scene.game
        first = possession(game, who, self.item)
        alike = [each for each in carried(game, who.id, first.item.name) if each.item == first.item]
        # Unless one is named by its id, the newest go first: those are the loot, and not the gun in hand.
        alike = sorted(alike, key=lambda each: each.id == self.item)[::-1]
        if (has := sum(each.count for each in alike)) < self.count:
            raise Refusal("invalid", f"{who.name} has only {has} of {first.item.name}")
        deal, left = self._deal(game, who, first.item, SELLING_PRICE, sold=True), self.count
        if waiting := self._offer(scene, self.NAME, deal):
            return waiting
        scene.emit(deal, who.keepers)
        for held in alike:
            if left > 0:
                part_with(scene, who, held, min(left, held.count), "parts with")
                left -= held.count
        change_caps(scene, who, deal.caps)
        return {"caps": deal.caps}
