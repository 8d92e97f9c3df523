"""The pile of loot after a fight. Things stay on the bodies until they are claimed, so none is lost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve, frozen

from rollbook_domain.characters.conditions import check_able
from rollbook_domain.characters.inventory import (
    INVENTORY,
    carried,
    item_named,
    new_item_id,
    part_with,
    possession,
    receive,
)
from rollbook_domain.characters.roster import require_active, require_readable
from rollbook_domain.encounters.aftermath import (
    AFTERMATH,
    CLAIMS,
    LOOT,
    PILE,
    Aftermath,
    Claim,
    foes_in,
    is_down,
    require_aftermath,
)
from rollbook_domain.encounters.order import ENCOUNTERS, RUNNING, is_fighting
from rollbook_domain.engine.commands import GM, PLAYERS, Command, command
from rollbook_domain.engine.facets import ONLY
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character, Possession
from rollbook_domain.interface.system import rules_of
from rollbook_events import limits
from rollbook_events.aftermath import LootClaimed, LootPlaced, LootRemoved
from rollbook_events.audience import EVERYONE, GMS
from rollbook_events.bounds import Amount, Id, Name, Text
from rollbook_events.names import near, normalize_name, one_named, same_name
from rollbook_events.refusal import Refusal


class Find(NamedTuple):
    held: Possession
    body: Character | None = None


def _loose(game: Game, key: str, name: str | None) -> list[Possession]:
    things = game.get(LOOT, key, normalize_name(name or ""))
    return [each for each in things if name is None or same_name(each.item.name, name)]


def pile_of(game: Game, aftermath: Aftermath, name: str | None = None) -> list[Find]:
    """What is loose, and what the defeated who are in sight carry. With a `name`, it reads no other thing."""
    found = [Find(each) for each in _loose(game, PILE, name)]
    for who in foes_in(game, aftermath):
        if not who.hidden:
            things = carried(game, who.id, name) if name else game.get(INVENTORY, who.id).values()
            if things and is_down(game, who.id):
                found += [Find(each, who) for each in things if rules_of(game).is_loot(each.item)]
    return found


def _portions(things: Sequence[Possession], count: int) -> Iterator[tuple[Possession, int]]:
    """How many to take of each, from the first on, to make up `count`."""
    for each in things:
        if count > 0:
            yield each, min(count, each.count)
        count -= each.count


def _how_many(things: Sequence[Possession], wanted: int | None, where: str) -> int:
    there = sum(each.count for each in things)
    if wanted and wanted > there:
        raise Refusal("invalid", f"{where} has only {there} of {things[0].item.name}")
    return wanted or (there if things[0].item.stacks else 1)


def _spelt(typed: str, names: Iterable[str]) -> str:
    return one_named(typed, set(names)) or typed


def _check_room(game: Game, key: str, more: int) -> None:
    if len(game.glance(LOOT).get(key, ())) + more > limits.POSSESSIONS:
        raise Refusal(
            "limit", f"A fight's loot may be {limits.POSSESSIONS} separate things, besides the bodies'"
        )


def leave_as_loot(scene: Scene, held: Possession) -> None:
    """For something that nobody carries: it is in the pile once the running fight, if any, is over."""
    key = new_item_id(scene, held.item) if held.item.stacks else held.id
    scene.emit(LootPlaced(key, held.item, held.count, scene.game.get(RUNNING)), GMS)


@evolves(LootPlaced)
def _placed(game: Game, event: LootPlaced) -> None:
    held, part = Possession(event.possession, event.item, event.count), normalize_name(event.item.name)
    game.update(LOOT, event.encounter or PILE, lambda things: (*things, held), part)


@evolves(LootRemoved)
def _removed(game: Game, event: LootRemoved) -> None:
    def change(things: tuple[Possession, ...]) -> tuple[Possession, ...]:
        left = (evolve(t, count=t.count - event.count) if t.id == event.possession else t for t in things)
        return tuple(each for each in left if each.count)

    game.update(LOOT, event.encounter or PILE, change, normalize_name(event.item_name))


@evolves(LootClaimed)
def _claimed(game: Game, event: LootClaimed) -> None:
    def change(claims: tuple[Claim, ...]) -> tuple[Claim, ...]:
        counts = Counter({(each.character, each.item): each.count for each in claims})
        counts[event.character, event.item_name] += event.count
        return tuple(Claim(*key, count) for key, count in counts.items() if count > 0)

    game.update(CLAIMS, ONLY, change, f"{event.character} {normalize_name(event.item_name)}")


def _at_the_pile(scene: Scene, character_id: str) -> Character:
    who = require_active(scene, require_readable(scene, character_id).id)
    scene.rule(not is_fighting(scene.game, who.id), f"{who.name} is in a fight, and has no time for loot")
    if scene.seat.role != "gm":
        check_able(scene, who)
    return who


def _take(scene: Scene, who: Character, finds: Sequence[Find], count: int) -> None:
    rules, bodies = rules_of(scene.game), {each.held.id: each.body for each in finds}
    scene.emit(LootClaimed(*who.tag, finds[0].held.item.name, count), who.witnesses)
    from_bodies = 0
    for held, some in _portions([each.held for each in finds], count):
        if body := bodies[held.id]:
            part_with(scene, body, held, some, "is relieved of")
        else:
            scene.emit(LootRemoved(held.id, held.item.name, some), GMS)
        rules.receiving(scene, who, held.item, some)
        receive(scene, who, held.item, some, held.id)
        rules.handed_over(scene, who, held, some)
        from_bodies += some if body else 0
    if from_bodies:
        rules.looted(scene, who, finds[-1].held.item, from_bodies)


@command("loot.claim", PLAYERS)
@frozen
class ClaimLoot(Command):
    """Take an `item` from the last fight's pile, by name: by default one, or all of what stacks.

    With no `item`, take everything. Whoever asks first has it.
    """

    character: Id
    item: Name | None = None
    count: Amount | None = None

    def decide(self, scene: Scene) -> None:
        game, aftermath = scene.game, require_aftermath(scene.game)
        who = _at_the_pile(scene, self.character)
        if self.item is None and self.count:
            raise Refusal("invalid", "Name the item to take so many of")
        in_sight = pile_of(game.draft() if self.item else game, aftermath)
        names = list({normalize_name(each.held.item.name): each.held.item.name for each in in_sight}.values())
        if self.item is None and not names:
            raise Refusal("not_found", "The pile is empty")
        for name in [_spelt(self.item, names)] if self.item else names:
            finds = [each for each in pile_of(game, aftermath, name) if each.body != who]
            things = [each.held for each in finds]
            if not finds and self.item:
                raise Refusal("not_found", f"The pile has no {name} left.{near(name, names)}")
            if finds:
                wanted = self.count if self.item else sum(each.count for each in things)
                _take(scene, who, finds, _how_many(things, wanted, "The pile"))


@command("loot.return", PLAYERS)
@frozen
class ReturnLoot(Command):
    """Put a carried `item` on the pile: by default the newest one of that name, or all of what stacks."""

    character: Id
    item: Name
    count: Amount | None = None

    def decide(self, scene: Scene) -> None:
        game = scene.game
        require_aftermath(game)
        who = _at_the_pile(scene, self.character)
        named = possession(game, who, self.item)
        things = [named] if named.id == self.item else carried(game, who.id, named.item.name)[::-1]
        count = _how_many(things, self.count, who.name)
        portions = list(_portions(things, count))
        _check_room(game, PILE, len(portions))
        scene.emit(LootClaimed(*who.tag, named.item.name, -count), who.witnesses)
        for held, some in portions:
            key = held.id if some == held.count else new_item_id(scene, held.item)
            part_with(scene, who, held, some, "gives up")
            scene.emit(LootPlaced(key, held.item, some), GMS)


def _place_meant(game: Game, encounter: str | None) -> str | None:
    """An encounter's id, or None for the pile."""
    if encounter is None:
        if (running := game.get(RUNNING)) is None:
            require_aftermath(game)
        return running
    if game.get(ENCOUNTERS, encounter):
        return encounter
    if (aftermath := game.get(AFTERMATH)) and aftermath.encounter == encounter:
        return None
    raise Refusal("not_found", "There is no such encounter")


@command("loot.add", GM)
@frozen
class AddLoot(Command):
    """Give an `encounter` loot, secret until it ends: an item from the catalogue; with `text`, anything.

    By default it is the running encounter's, or else it goes on the last fight's pile.
    """

    item: Name
    count: Amount = 1
    text: Text | None = None
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        game, encounter = scene.game, _place_meant(scene.game, self.encounter)
        listed = rules_of(game).items.match(game, self.item)
        item = item_named(game, listed.name if listed else self.item, self.text)
        _check_room(game, encounter or PILE, 1 if item.stacks else self.count)
        for count in [self.count] if item.stacks else [1] * self.count:
            placed = LootPlaced(new_item_id(scene, item), item, count, encounter)
            scene.emit(placed, GMS if encounter else EVERYONE)


@command("loot.remove", GM)
@frozen
class RemoveLoot(Command):
    """Take all of an `item` out of an `encounter`'s loot. The default is as for `loot.add`."""

    item: Name
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        game, encounter = scene.game, _place_meant(scene.game, self.encounter)

        def there(game: Game, name: str | None) -> list[Find]:
            if encounter:
                return [Find(each) for each in _loose(game, encounter, name)]
            return pile_of(game, require_aftermath(game), name)

        names = [each.held.item.name for each in there(game.draft(), None)]
        if not (finds := there(game, _spelt(self.item, names))):
            raise Refusal("not_found", f"There is no {self.item} in the loot.{near(self.item, names)}")
        for held, body in finds:
            if body:
                part_with(scene, body, held, held.count, "is relieved of")
            else:
                scene.emit(LootRemoved(held.id, held.item.name, held.count, encounter), GMS)
