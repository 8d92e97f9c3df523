"""Heroism Points. Spending one before a roll is an argument of that check or attack."""

from attrs import frozen

from rollbook_domain.characters.roster import controlled, distinct
from rollbook_domain.engine.commands import GM, PLAYERS, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.higher_power.build import HEROISM
from rollbook_domain.higher_power.targets import spend_heroism
from rollbook_domain.history.amend import decide_again, deed_of
from rollbook_domain.history.striking import dependents_of, standing, standing_commit
from rollbook_events.bounds import Amount, Id, Seq, Text
from rollbook_events.commit import Commit
from rollbook_events.dice import RollMade
from rollbook_events.higher_power import HeroismAwarded
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal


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
        spend_heroism(scene, controlled(scene, self.character), "feat", self.feat)


def _overtaken(scene: Scene, commit: Commit, character: str) -> bool:
    """Whether the character has rolled again, or the turn or the numbers behind the roll have changed."""
    footing, viewer = Subjects(commit.read), scene.author.viewer
    since = standing(scene, scene.past.after(commit.seq))
    # A secret roll does not count, or the refusal would tell of it.
    seen = (happened for later in since for happened, to in later.told if viewer.sees(to))
    return any(footing.overlaps(later.changed) for later in since) or any(
        isinstance(each, RollMade) and each.character == character for each in seen
    )


@command("heroism.spend", PLAYERS)
@frozen
class Rescue(Command):
    """Spend a Heroism Point on the failed check or attack in commit `seq`, amending it on the same dice."""

    seq: Seq

    def decide(self, scene: Scene) -> JsonMap:
        commit = standing_commit(scene, self.seq)
        deed = deed_of(scene, commit)
        told = next((each for each in commit.told if isinstance(each.event, RollMade)), None)
        if deed.name not in ("check", "attack") or told is None or not isinstance(told.event, RollMade):
            raise Refusal("invalid", f"#{self.seq} is not a check or an attack")
        who = controlled(scene, told.event.character)
        # Asked before anything about the outcome, which a blind roller must not learn from a refusal.
        scene.rule(scene.author.viewer.sees(told.audience), "A Heroism Point cannot be spent on a blind roll")
        if deed.args.get("heroism"):
            raise Refusal("invalid", "That roll has had its Heroism Point: for more, the GM can amend it")
        scene.rule(not told.event.outcome.endswith("success"), "That roll succeeded, and needs no rescue")
        # Asked here too, because a roll that the GM forced is decided again with every rule lifted.
        if deed.anyway and not scene.anyway:
            scene.rule(scene.game.get(HEROISM, who.id), f"{who.name} has no Heroism Points")
        dependents = scene.dependents = dependents_of(scene, commit)
        scene.rule(
            not dependents and not _overtaken(scene, commit, who.id),
            "It is too late: a Heroism Point is spent straight after the roll",
        )
        return decide_again(scene, commit, {"heroism": "after"}, dependents)
