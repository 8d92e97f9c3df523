"""The game's actions: a cost, perhaps a check, and the steps that follow."""

from collections.abc import Iterator, Mapping

import attrs
from attrs import evolve, frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    INVENTORY,
    PLAYERS,
    Cell,
    Character,
    Command,
    Game,
    Id,
    Modifier,
    Name,
    Odds,
    Possession,
    Query,
    Refusal,
    Scene,
    battle_map,
    check_able,
    command,
    controlled,
    counted,
    expressions,
    loose_name,
    narrowest,
    near,
    own_modifier,
    part_with,
    position_of,
    possession,
    query,
    require_active,
    spend,
    spent,
    take_turn_if_fighting,
    trace_attack,
)
from rollbook_domain.systems.custom.attempts import (
    Attempt,
    Checked,
    read_inputs,
    switched_on,
    unusual,
    with_modifier,
    with_score,
)
from rollbook_domain.systems.custom.checks import modifiers, scope_of
from rollbook_domain.systems.custom.definition.model import Action, Field, path_of
from rollbook_domain.systems.custom.numbers import Holds, Scope, as_listed, pool, stat_of
from rollbook_domain.systems.custom.odds import odds_of
from rollbook_domain.systems.custom.state import definition
from rollbook_domain.systems.custom.steps import Stage
from rollbook_domain.systems.custom.upkeep import change_pool
from rollbook_events.custom.play import ActionTaken

ACTIONS = "action"  # the unit of effort


def tools_for(game: Game, character: str, action: Action) -> list[Possession]:
    """What they carry that has its tag, with whatever is equipped first."""
    equipped, tag = game.get(EQUIPPED, character), loose_name(action.item or "")
    held = game.get(INVENTORY, character).values()
    fitting = [each for each in held if tag in map(loose_name, as_listed(game, each.item).tags)]
    return sorted(fitting, key=lambda each: each.id not in equipped)


def actions_left(game: Game, character: str, round_key: str | None) -> int:
    allowed = Scope(game, character).number(definition(game).turns.actions)
    return max(0, allowed - spent(game, character, round_key, ACTIONS))


def costs(scope: Scope, action: Action) -> list[tuple[Field, int]]:
    return [(of, amount) for of, formula in action.cost if (amount := scope.number(formula)) > 0]


def hindrances(scope: Scope, name: str, action: Action) -> Iterator[str]:
    """The rules of the action itself that stand in the way, whoever it is aimed at."""
    if not scope.number(action.needs, otherwise=1):
        yield f"{action.name} needs {action.needs}"
    for of, amount in costs(scope, action):
        has = pool(scope.game, scope.character, of)
        if has.now - amount < has.least:
            yield f"{action.name} costs {amount} {of.name}, and {name} has {has.now}"


def scored(scope: Scope, action: Action, holds: Holds | None = None) -> tuple[Scope, Field | None]:
    """If its score is just a field, or an item's stat that is, then that field is the one tested."""
    formula = action.score
    if isinstance(formula, expressions.Name) and path_of(formula.text)[0] == "item":
        formula = stat_of(scope.item, formula.key)
    rules = definition(scope.game)
    tested = rules.field_named(formula.text) if isinstance(formula, expressions.Name) else None
    if tested and tested.kind in ("number", "formula", "pool") and not rules.rolls(tested):
        return with_score(scope, tested, holds), tested
    if formula is None:
        return scope, None
    working = scope.explain(formula)
    theirs = scope.target and evolve(scope.target, item=scope.item)
    theirs = theirs and evolve(theirs, known=dict.fromkeys(("score", "rank"), theirs.number(formula)))
    known = {**scope.known, "score": working.total, "rank": working.total}
    return evolve(scope, known=known, workings={"score": working}, target=theirs), None


@frozen
class _Terms:
    character: Id
    action: Name | None = None
    target: Id | None = None
    item: Name | None = None
    inputs: Mapping[Name, int | bool | str] = attrs.field(factory=dict)
    modifier: Modifier = 0
    switches: tuple[Name, ...] = ()

    def chosen(self, game: Game, who: Character) -> Action:
        actions = definition(game).actions
        if self.action is None:
            attacks = [each for each in actions.values() if each.target == "enemy"]
            if self.item:
                held = possession(game, who, self.item)
                attacks = [each for each in attacks if each.item and held in tools_for(game, who.id, each)]
            if found := next((a for a in attacks if not a.item or tools_for(game, who.id, a)), None):
                return found
            raise Refusal("invalid", f"{who.name} has no attack to make: name an action")
        if loose_name(self.action) not in actions:
            hint = near(self.action, (each.name for each in actions.values()))
            raise Refusal("not_found", f"There is no action called {self.action}.{hint}")
        return actions[loose_name(self.action)]

    def tool(self, game: Game, who: Character, action: Action) -> Possession | None:
        if not action.item:
            if self.item:
                raise Refusal("invalid", f"{action.name} is not done with an item")
            return None
        fitting = tools_for(game, who.id, action)
        held = possession(game, who, self.item) if self.item else next(iter(fitting), None)
        if held not in fitting:
            raise Refusal("invalid", f"{action.name} needs an item with the tag {action.item}")
        return held

    def staged(
        self, scene: Scene, who: Character, action: Action
    ) -> tuple[Stage, Attempt | None, Possession | None]:
        game = scene.game
        if action.target is None and self.target:
            raise Refusal("invalid", f"{action.name} takes no target")
        if action.target == "enemy" and not self.target:
            raise Refusal("invalid", f"{action.name} needs a target")
        target = require_active(scene, self.target) if self.target else who if action.target else None
        target = who if target == who else target
        held, holds = self.tool(game, who, action), switched_on(game, who, self.switches)
        inputs = read_inputs(action.inputs, self.inputs)
        scope = evolve(
            scope_of(game, who, target), known=inputs, item=as_listed(game, held.item) if held else None
        )
        scope, tested = scored(scope, action, holds)
        seen_by = narrowest(who.witnesses, target.witnesses if target else None)
        if action.check is None:
            if self.modifier:
                raise Refusal("invalid", f"{action.name} has no check to modify")
            return Stage(scene, who, scope, seen_by, target), None, held
        modifier = own_modifier(scene, modifiers(game, who, [action.check, action], holds), self.modifier)
        stage = Stage(scene, who, with_modifier(scope, modifier), seen_by, target, tested)
        about = ", ".join([action.name, *unusual(action.inputs, inputs)])
        return stage, Attempt.at(stage, action.check, action, about), held

    def take(self, scene: Scene, *, hostile: bool) -> Checked:
        who = controlled(scene, self.character)
        action = self.chosen(scene.game, who)
        if (action.target == "enemy") != hostile:
            raise Refusal(
                "invalid", f"{action.name} is sent with the command {'act' if hostile else 'attack'}"
            )
        stage, attempt, held = self.staged(scene, who, action)
        target = stage.target if stage.target is not who else None
        scene.rule(target or not hostile, f"{who.name} cannot attack themselves")
        round_key = _use_turn(scene, who, action, target)
        for hindrance in hindrances(stage.scope, who.name, action):
            scene.rule(False, hindrance)
        there = _check_range(stage, action, target) if target else None
        aimed = target.tag if target else ("", "")
        scene.emit(ActionTaken(*who.tag, action.name, *aimed, held.item.name if held else ""), stage.seen_by)
        if there and hostile:
            trace_attack(scene, who, there, stage.seen_by)
        spend(scene, who, round_key, ACTIONS, action.actions)
        for of, amount in costs(stage.scope, action):
            change_pool(scene, who, of, -amount)
        if held and action.uses_up:
            part_with(scene, who, held, 1, "uses up")
        if attempt:
            return attempt.make(stage.seen_by)
        stage.run(action.steps)
        return {}


def _use_turn(scene: Scene, who: Character, action: Action, target: Character | None) -> str | None:
    """One that takes no actions can be done out of turn."""
    if not action.actions:
        check_able(scene, who)
        return None
    round_key = take_turn_if_fighting(scene, who, *([target] if target else []))
    if round_key:
        left = actions_left(scene.game, who.id, round_key)
        takes = f"{action.name} takes {counted(action.actions, 'action')}"
        scene.rule(action.actions <= left, f"{takes}, and {who.name} has {left} left this turn")
    return round_key


def _check_range(stage: Stage, action: Action, target: Character) -> Cell | None:
    """Where both are on the map. Returns the target's cell."""
    scene, who, turns = stage.scene, stage.who, definition(stage.scene.game).turns
    here, there = position_of(scene.game, who.id), position_of(scene.game, target.id)
    if not (here and there and (ground := battle_map(scene.game))):
        return None
    if action.range:
        distance, reach = ground.distance(here, there) * turns.cell, reach_of(stage.scope, action)
        scene.rule(
            distance <= reach, f"{target.name} is {distance} {turns.unit} away, and the range is {reach}"
        )
    scene.rule(ground.clear(here, there), f"There is a wall between {who.name} and {target.name}")
    return there


def reach_of(scope: Scope, action: Action) -> int:
    """A range takes in at least the next cell, so that an item needs none to be used at arm's length."""
    return max(scope.number(action.range), definition(scope.game).turns.cell)


@command("attack", PLAYERS)
@frozen
class Attack(_Terms, Command):
    """Take an action whose target is an enemy: by default the first that they can, with what is equipped."""

    ATTACK = True

    def decide(self, scene: Scene) -> Checked:
        return self.take(scene, hostile=True)


@command("act", PLAYERS)
@frozen
class Act(_Terms, Command):
    """Take any other action. One that has a target is on the character themselves by default."""

    def decide(self, scene: Scene) -> Checked:
        return self.take(scene, hostile=False)


@query("action.odds", PLAYERS)
@frozen
class ActionOdds(_Terms, Query):
    """What `attack` or `act` would roll with these arguments, and the chance of each outcome."""

    def answer(self, scene: Scene) -> Odds:
        scene = scene.trial()
        who = controlled(scene, self.character)
        action = self.chosen(scene.game, who)
        if attempt := self.staged(scene, who, action)[1]:
            return odds_of(attempt)
        raise Refusal("invalid", f"{action.name} has no check")
