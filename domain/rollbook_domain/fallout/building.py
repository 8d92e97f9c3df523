"""Building things from scratch, and the waits that follow a failure."""

from collections.abc import Mapping
from typing import Annotated, NotRequired, TypedDict

from attrs import evolve, frozen

from rollbook_domain.characters.inventory import INVENTORY, carried, part_with, receive
from rollbook_domain.characters.modifiers import own_modifier
from rollbook_domain.characters.roster import Character, controlled
from rollbook_domain.encounters.time import CLOCK
from rollbook_domain.engine.commands import PLAYERS, Command, command
from rollbook_domain.engine.game import Facet, Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.fallout.build import LEVEL
from rollbook_domain.fallout.equipment import check_at_leisure, receiving
from rollbook_domain.fallout.shelves import ITEMS, PLANS, REPAIR, skill_named
from rollbook_domain.fallout.skills import Trial, skill_target, switched_on
from rollbook_events import limits
from rollbook_events.bounds import Amount, Between, Id, Modifier, Name
from rollbook_events.encounters import MINUTES_A_DAY
from rollbook_events.fallout.combat import ActionTaken
from rollbook_events.fallout.content import Plan
from rollbook_events.fallout.downtime import BuildFailed, Lock
from rollbook_events.fallout.gear import Cost
from rollbook_events.names import fold, near
from rollbook_events.refusal import Refusal

LOCKS: Facet[Mapping[str, Lock]] = Facet("build_locks", Mapping[str, Lock], {})


def barring(game: Game, character: str, lock: Lock) -> str:
    """What the builder is waiting for, if the lock still holds."""
    if lock.level and game.get(LEVEL, character) < lock.level:
        return f"level {lock.level}"
    return "tomorrow" if lock.day and game.get(CLOCK) // MINUTES_A_DAY < lock.day else ""


@evolves(BuildFailed)
def _failed(game: Game, event: BuildFailed) -> None:
    key = fold(event.lock.sort)
    game.update(LOCKS, event.character, lambda locks: {**locks, key: event.lock}, key)


def _use_materials(scene: Scene, who: Character, plan: Plan) -> None:
    for name, wanted in plan.materials.items():
        for held in carried(scene.game, who.id, name):
            if taken := min(wanted, held.count):
                part_with(scene, who, held, taken, "uses up")
                wanted -= taken


class Built(TypedDict):
    target: int
    roll: int
    success: bool
    critical: bool
    items: NotRequired[list[str]]


@command("build", PLAYERS)
@frozen
class BuildItem(Command):
    """Build an item, or a batch of small ones, by its plan in the catalogue.

    The GM can build with no plan, or change one for this try, by giving the `penalty`, the `batch` or the
    `materials`. Materials are used up by a success, or by a critical failure.
    """

    character: Id
    item: Name
    penalty: Annotated[int, Between(0, 1000)] | None = None
    batch: Cost | None = None
    materials: Mapping[Name, Amount] | None = None
    modifier: Modifier = 0
    switches: tuple[Name, ...] = ()

    def decide(self, scene: Scene) -> Built:
        who, game = controlled(scene, self.character), scene.game
        plan = self._plan(scene)
        item = ITEMS.find(game, plan.name) or scene.system.keepsake(plan.name, plan.text)
        sort, making = plan.sort or item.name, item.name if plan.batch == 1 else f"{plan.batch} x {item.name}"
        check_at_leisure(scene, who, "building")
        lock = game.get(LOCKS, who.id, fold(sort)).get(fold(sort))
        if lock and (wait := barring(game, who.id, lock)):
            scene.rule(False, f"{who.name} cannot try to build {sort} again until {wait}")
        for name, wanted in plan.materials.items():
            have = sum(held.count for held in carried(game, who.id, name))
            scene.rule(have >= wanted, f"{making} takes {wanted} x {name}, and {who.name} has {have}")
        receiving(scene, who, item, plan.batch)
        if (
            len(game.glance(INVENTORY).get(who.id, ())) + (1 if item.stacks else plan.batch)
            > limits.POSSESSIONS
        ):
            raise Refusal("limit", f"A character may carry {limits.POSSESSIONS} separate things")
        during = switched_on(game, who, self.switches)
        target = skill_target(game, who.id, skill_named(game, REPAIR), "Building", during)
        target = own_modifier(scene, target.plus(item.name, -plan.penalty), self.modifier)
        scene.emit(ActionTaken(*who.tag, f"tries to build {making}"), who.witnesses)

        roll, success, critical = Trial(REPAIR, target).attempt(scene, who, "build")
        result: Built = {"target": target.total, "roll": roll, "success": success, "critical": critical}
        if success or critical:
            _use_materials(scene, who, plan)
        if success:
            result["items"] = receive(scene, who, item, plan.batch)
        else:
            tomorrow = game.get(CLOCK) // MINUTES_A_DAY + 1
            level = game.get(LEVEL, who.id) + 1 if critical else 0
            scene.emit(BuildFailed(*who.tag, Lock(sort, tomorrow, level)), who.keepers)
        return result

    def _plan(self, scene: Scene) -> Plan:
        plan = PLANS.find(scene.game, self.item)
        if (self.penalty, self.batch, self.materials) != (None, None, None):
            scene.gm_only("set what building a thing takes")
        elif plan is None:
            hint = near(self.item, (each.name for each in PLANS.all(scene.game).values()))
            raise Refusal(
                "not_found", f"There is no plan for {self.item}: the GM must set its penalty.{hint}"
            )
        plan = plan or Plan(name=self.item)
        return evolve(
            plan,
            penalty=plan.penalty if self.penalty is None else self.penalty,
            batch=self.batch or plan.batch,
            materials=plan.materials if self.materials is None else self.materials,
        )
