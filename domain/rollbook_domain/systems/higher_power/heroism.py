"""Heroism Points. Spending one before a roll is an argument of that check or attack."""

from attrs import frozen

from rollbook_domain.sdk import (
    GM,
    PLAYERS,
    Amount,
    Command,
    Id,
    JsonMap,
    Refusal,
    RollMade,
    Scene,
    SecondChance,
    Seq,
    TargetReckoned,
    Text,
    check_able,
    command,
    controlled,
    distinct,
)
from rollbook_domain.systems.higher_power.character_build import HEROISM
from rollbook_domain.systems.higher_power.targets import spend_heroism
from rollbook_events.higher_power.play import HeroismAwarded


@command("heroism.award", GM)
@frozen
class AwardHeroism(Command):
    """Give Heroism Points."""

    characters: tuple[Id, ...]
    amount: Amount = 1

    def decide(self, scene: Scene) -> None:
        for who in distinct(scene, self.characters):
            scene.emit(HeroismAwarded(*who.tag, self.amount), who.witnesses)


@command("heroism.feat", PLAYERS)
@frozen
class Feat(Command):
    """Spend a Heroism Point on something that would be impossible, for the GM to narrate."""

    character: Id
    feat: Text = ""

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        check_able(scene, who)
        spend_heroism(scene, who, "feat", self.feat)


@command("heroism.spend", PLAYERS)
@frozen
class Rescue(Command):
    """Spend a Heroism Point on the failed check or attack in commit `seq`, amending it on the same dice."""

    seq: Seq

    def decide(self, scene: Scene) -> JsonMap:
        chance = SecondChance(scene, self.seq)
        deed, roll = chance.deed, next(chance.events(RollMade), None)
        if deed.name not in ("check", "attack") or roll is None:
            raise Refusal("invalid", f"#{self.seq} is not a check or an attack")
        who = controlled(scene, roll.character)
        # Check this first: a refusal about the outcome would reveal it to someone who rolled blind.
        scene.rule(chance.was_seen(roll), "A Heroism Point cannot be spent on a blind roll")
        if deed.args.get("heroism"):
            raise Refusal("invalid", "That roll has had its Heroism Point: for more, the GM can amend it")
        *_, target = chance.events(TargetReckoned)  # earlier ones are subtotals
        scene.rule(roll.total > target.total, "That roll succeeded, and needs no rescue")
        # The amend of a roll that the GM forced skips every rule, so the point must be checked here.
        if deed.anyway and not scene.anyway:
            scene.rule(scene.game.get(HEROISM, who.id), f"{who.name} has no Heroism Points")
        scene.rule(
            not chance.has_passed(who.id), "It is too late: a Heroism Point is spent straight after the roll"
        )
        return chance.take(who.id, {"heroism": "after"})
