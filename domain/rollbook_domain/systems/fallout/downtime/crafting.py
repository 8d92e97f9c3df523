"""Building things from scratch, and the waits that follow a failure."""

from collections.abc import Mapping
from typing import Annotated, NotRequired, TypedDict

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    CLOCK,
    INVENTORY,
    MINUTES_A_DAY,
    PLAYERS,
    Amount,
    Between,
    Character,
    Command,
    Facet,
    Game,
    Id,
    Modifier,
    Name,
    Refusal,
    Scene,
    Waiting,
    ask_the_gm,
    carried,
    command,
    controlled,
    evolves,
    limits,
    near,
    normalize_name,
    own_modifier,
    part_with,
    receive,
    rules_of,
)
from rollbook_domain.systems.fallout.character.character_build import LEVEL
from rollbook_domain.systems.fallout.character.skills import CheckRoll, skill_target, switched_on
from rollbook_domain.systems.fallout.combat.equipment import receiving
from rollbook_domain.systems.fallout.combat.turns import check_not_fighting
from rollbook_domain.systems.fallout.content.content_types import ITEMS, PLANS, REPAIR, skill_named
from rollbook_events.fallout.combat import ActionTaken
from rollbook_events.fallout.content import Plan
from rollbook_events.fallout.downtime import BuildFailed, Lock
from rollbook_events.fallout.gear import Cost

LOCKS: Facet[Mapping[str, Lock]] = Facet("build_locks", Mapping[str, Lock], {})


def waiting_for(game: Game, character: str, lock: Lock) -> str:
    """What the builder must wait for, such as "tomorrow"; empty if the lock has expired."""
    if lock.level and game.get(LEVEL, character) < lock.level:
        return f"level {lock.level}"
    return "tomorrow" if lock.day and game.get(CLOCK) // MINUTES_A_DAY < lock.day else ""


@evolves(BuildFailed)
def _failed(game: Game, event: BuildFailed) -> None:
    key = normalize_name(event.lock.sort)
    game.update(LOCKS, event.character, lambda locks: {**locks, key: event.lock}, key)


def _check_free(scene: Scene, who: Character, sort: str) -> None:
    check_not_fighting(scene, who, "building")
    lock = scene.game.get(LOCKS, who.id, normalize_name(sort)).get(normalize_name(sort))
    if lock and (wait := waiting_for(scene.game, who.id, lock)):
        scene.rule(False, f"{who.name} cannot try to build {sort} again until {wait}")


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
    `materials`; a player asks with `build.request`. Materials are used up by a success or a critical failure.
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
        item = ITEMS.match(game, plan.name) or rules_of(scene.game).keepsake(plan.name, plan.text)
        sort, making = plan.sort or item.name, item.name if plan.batch == 1 else f"{plan.batch} x {item.name}"
        _check_free(scene, who, sort)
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

        roll, success, critical = CheckRoll(REPAIR, target).attempt(scene, who, "build")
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
        plan = PLANS.match(scene.game, self.item)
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


@command("build.request", PLAYERS)
@frozen
class AskToBuild(Command):
    """Ask to build anything. The GM answers with `request.approve`, whose `args` give the `penalty`."""

    character: Id
    item: Name
    modifier: Modifier = 0
    switches: tuple[Name, ...] = ()

    def decide(self, scene: Scene) -> Waiting:
        who, game = controlled(scene, self.character), scene.game
        plan, item = PLANS.match(game, self.item), ITEMS.match(game, self.item)
        name = (plan or item or Plan(name=self.item)).name
        _check_free(scene, who, (plan and plan.sort) or name)
        switched_on(game, who, self.switches)
        args = {"character": who.id, "item": name, "modifier": self.modifier, "switches": list(self.switches)}
        return ask_the_gm(scene, f"{who.name} tries to build {name}", BuildItem.NAME, args)
