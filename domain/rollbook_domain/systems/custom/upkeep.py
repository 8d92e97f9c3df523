"""Changing pools and conditions, and keeping those conditions that follow from a character's numbers."""

from typing import Annotated

from attrs import frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    GM,
    PLAYERS,
    WOUNDS,
    Between,
    Character,
    Command,
    Condition,
    CounterSet,
    FieldKind,
    Game,
    Id,
    Name,
    Possession,
    Refusal,
    Scene,
    called,
    command,
    controlled,
    derived,
    end_condition,
    gain_condition,
    harm,
    heal,
    keep_while,
    limits,
    loose_name,
    near,
    normalize_name,
    read_formula,
    require_active,
    set_equipped,
)
from rollbook_domain.systems.custom.definition.model import Field
from rollbook_domain.systems.custom.numbers import Scope, as_listed, pool
from rollbook_domain.systems.custom.state import LISTED_CONDITIONS, definition
from rollbook_events.custom.content import ListedCondition
from rollbook_events.custom.play import PoolChanged


def _automatic_id(name: str) -> str:
    """The id of a condition that a formula keeps. The odds of a fight know the dead by theirs."""
    return "dead" if normalize_name(name) == "dead" else f"when {normalize_name(name)}"


def is_automatic(condition_id: str) -> bool:
    return condition_id == "dead" or condition_id.startswith("when ")


def field_called(game: Game, name: str, noun: str, *kinds: FieldKind) -> Field:
    found, known = definition(game).field_named(name), definition(game).of_kind(*kinds)
    if found is None or found not in known:
        raise Refusal("not_found", f"There is no {noun} called {name}.{near(name, (e.name for e in known))}")
    return found


def as_condition(listed: ListedCondition, condition_id: str = "", turns: int | None = None) -> Condition:
    return Condition(
        id=condition_id,
        name=listed.name,
        effects=listed.effects,
        turns=turns,
        helpless=listed.helpless,
        visible=listed.visible,
        ends_with=() if is_automatic(condition_id) else listed.ends_with,
    )


@derived
def _automatic(game: Game) -> list[tuple[Condition, str]]:
    return [
        (as_condition(each, _automatic_id(each.name)), each.when)
        for each in LISTED_CONDITIONS.all(game).values()
        if each.when is not None
    ]


def settle(scene: Scene, who: Character) -> None:
    """Each condition is looked at once, in the file's order, so none can set another going for ever."""
    game = scene.game
    health = pool(game, who.id, definition(game).health)
    if health.now < health.least:
        scene.emit(CounterSet(*who.tag, WOUNDS.name, health.most - health.least), who.keepers)
    for condition, when in _automatic(game):
        keep_while(scene, who, condition, bool(Scope(game, who.id).number(read_formula(when))))


def change_pool(
    scene: Scene, who: Character, of: Field, by: int, working: str = "", *, own: bool = True
) -> None:
    """As far as its bounds allow. `own` is false when someone else does it to them, as all can see."""
    by = max(-limits.AMOUNT, min(by, limits.AMOUNT))
    if of is definition(scene.game).health:
        if by > 0:
            heal(scene, who, by)
        elif by or working:
            harm(scene, who, -by, working or of.name, inward=own)
        return
    was = pool(scene.game, who.id, of)
    if (now := max(was.least, min(was.now + by, was.most))) != was.now:
        scene.emit(PoolChanged(*who.tag, of.name, was.now, now, was.most), who.keepers)
        settle(scene, who)


def give_condition(scene: Scene, who: Character, listed: ListedCondition, turns: int | None = None) -> None:
    """One that they have already starts again."""
    had = next((each.id for each in called(scene.game, who.id, listed.name)), "")
    if not is_automatic(had):
        gain_condition(scene, who, as_condition(listed, had, turns or listed.turns))
        settle(scene, who)


def take_condition(scene: Scene, who: Character, name: str) -> None:
    if had := [each for each in called(scene.game, who.id, name) if not is_automatic(each.id)]:
        for each in had:
            end_condition(scene, who, each)
        settle(scene, who)


def equipping(scene: Scene, who: Character, possession: Possession, equipped: bool) -> None:
    if equipped and (slot := as_listed(scene.game, possession.item).slot):
        for key, item in scene.game.get(EQUIPPED, who.id).items():
            if key != possession.id and loose_name(as_listed(scene.game, item).slot or "") == loose_name(
                slot
            ):
                set_equipped(scene, who, Possession(key, item), False)


@command("pool.change", PLAYERS)
@frozen
class ChangePool(Command):
    """Spend from a pool by hand, or with a positive `by`, add to it. Health is the GM's to change."""

    character: Id
    pool: Name
    by: Annotated[int, Between(-limits.AMOUNT, limits.AMOUNT)]

    def decide(self, scene: Scene) -> None:
        who, of = controlled(scene, self.character), field_called(scene.game, self.pool, "pool", "pool")
        if of is definition(scene.game).health:
            scene.gm_only(f"change {of.name} by hand")
        was = pool(scene.game, who.id, of)
        if max(was.least, min(was.now + self.by, was.most)) == was.now:
            raise Refusal("invalid", f"{who.name}'s {of.name} would stay at {was.now}")
        change_pool(scene, who, of, self.by)


@command("condition.apply", GM)
@frozen
class ApplyCondition(Command):
    """Give a character one of the game's own conditions, for its usual time or for some of their `turns`."""

    character: Id
    condition: Name
    turns: Annotated[int, Between(1, 1000)] | None = None

    def decide(self, scene: Scene) -> None:
        who, listed = (
            require_active(scene, self.character),
            LISTED_CONDITIONS.named(scene.game, self.condition),
        )
        if any(is_automatic(each.id) for each in called(scene.game, who.id, listed.name)):
            raise Refusal("invalid", f"{who.name} has {listed.name} already, while {listed.when}")
        give_condition(scene, who, listed, self.turns)
