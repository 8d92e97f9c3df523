"""Rolling one of the game's checks."""

from collections.abc import Mapping

import attrs
from attrs import frozen

from rollbook_domain.sdk import (
    GMS,
    PLAYERS,
    Audience,
    Call,
    Character,
    Command,
    Game,
    Id,
    Modifier,
    Name,
    Odds,
    Query,
    Refusal,
    RolledBlind,
    Scene,
    Sum,
    Text,
    Visibility,
    audience_of,
    call_on,
    check_able,
    close_call,
    command,
    controlled,
    listed,
    loose_name,
    narrowest,
    near,
    own_modifier,
    query,
    require_active,
    visibility_of,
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
from rollbook_domain.systems.custom.definition.model import Action, Check, Definition, Field
from rollbook_domain.systems.custom.numbers import Holds, Scope, effects
from rollbook_domain.systems.custom.odds import odds_of
from rollbook_domain.systems.custom.state import definition
from rollbook_domain.systems.custom.steps import Stage
from rollbook_events.custom.play import Narrated


def stands_alone(game: Definition, check: Check) -> bool:
    """Whether it can be rolled with no field and no action."""
    return not check.tests and not any(each.check is check and each.score for each in game.actions.values())


def callable_names(game: Definition) -> list[str]:
    fields = [f.name for f in game.fields.values() if (c := game.usual_check(f)) and not game.needs_target(c)]
    return fields + [
        c.name for c in game.checks.values() if stands_alone(game, c) and not game.needs_target(c)
    ]


def meant(game: Game, field: str | None, check: str | None) -> tuple[Check, Field | None]:
    """A name by itself may be a field's, which is tested by its usual check, or a check's."""
    rules, name = definition(game), field or check
    if name is None:
        raise Refusal("invalid", "Name a field to test, or a check")
    tested = rules.field_named(name) if field or loose_name(name) not in rules.checks else None
    if tested and not (field and check) and (usual := rules.usual_check(tested)):
        return usual, tested
    found = rules.checks.get(loose_name(check or name))
    if found is None:
        known = [*callable_names(rules), *(each.name for each in rules.checks.values())]
        raise Refusal("not_found", f"There is no check of {check or name}.{near(check or name, known)}")
    if field and check and tested in found.tests:
        return found, tested
    if stands_alone(rules, found) and not (field and check):
        return found, None
    if not found.tests:
        raise Refusal("invalid", f"{found.name} is rolled by an action, or with no field")
    raise Refusal("invalid", f"{found.name} needs a field: {listed([f.name for f in found.tests[:8]], 'or')}")


def scope_of(game: Game, who: Character, target: Character | None) -> Scope:
    if target is None:
        return Scope(game, who.id)
    return Scope(game, who.id, target=Scope(game, target.id), labels={"target.": f"{target.name}'s "})


def modifiers(game: Game, who: Character, rules: list[Check | Action], holds: Holds | None) -> Sum:
    """The effects on all checks, and on these. A field of the same name takes those for itself."""
    names = dict.fromkeys(
        loose_name(each.name) for each in rules if not definition(game).field_named(each.name)
    )
    return effects(game, who.id).apply(Sum(), "checks", *names, holds=holds)


@frozen
class _Terms:
    character: Id
    field: Name | None = None
    check: Name | None = None
    call: Id | None = None
    target: Id | None = None
    against: Modifier | None = None
    inputs: Mapping[Name, int | bool | str] = attrs.field(factory=dict)
    modifier: Modifier = 0
    switches: tuple[Name, ...] = ()
    audience: Visibility = "everyone"
    label: Text = ""
    skill: Name | None = None
    attribute: Name | None = None

    def attempt(
        self, scene: Scene, who: Character, call: Call | None, to: Audience, suffix: str = ""
    ) -> Attempt:
        game, named = scene.game, [each for each in (self.field, self.skill, self.attribute) if each]
        if len(named) > 1:
            raise Refusal("invalid", "Name one field: a skill or an attribute is a field too")
        field = next(iter(named), None)
        as_called = call is not None and field is None and self.check is None
        if self.against is not None or (call and not as_called):
            scene.gm_only("change what a check is against")
        check, tested = meant(game, call.about if call and as_called else field, self.check)
        if definition(game).needs_target(check) != (self.target is not None):
            raise Refusal("invalid", f"{check.name} {'takes no' if self.target else 'needs a'} target")
        target = require_active(scene, self.target) if self.target else None
        holds, inputs = switched_on(game, who, self.switches), read_inputs(check.inputs, self.inputs)
        scope = attrs.evolve(scope_of(game, who, target), known=inputs)
        scope = with_score(scope, tested, holds) if tested else scope
        modifier = modifiers(game, who, [check], holds).plus("GM's call", call.modifier if call else 0)
        scope = with_modifier(scope, own_modifier(scene, modifier, self.modifier))
        usual = tested and definition(game).usual_check(tested) is check
        names = [check.name] if tested is None else [tested.name] if usual else [check.name, tested.name]
        seen_by = narrowest(narrowest(who.witnesses, to), target.witnesses if target else None)
        stage = Stage(scene, who, scope, seen_by, target, tested, suffix)
        replaced = call.target if call and self.against is None else self.against
        return Attempt.at(stage, check, None, ", ".join([*names, *unusual(check.inputs, inputs)]), replaced)


@command("check", PLAYERS)
@frozen
class RollCheck(_Terms, Command):
    """Test a `field` by its usual check, roll a named `check`, or answer a `call`.

    `against` is the GM's number in place of the check's own. `switches` turn on effects that have a `when`.
    `skill` and `attribute` are other words for `field`, as in the other games.
    """

    def decide(self, scene: Scene) -> Checked:
        who = controlled(scene, self.character)
        call = call_on(scene, who, self.call) if self.call else None
        showing = visibility_of(scene, call, self.audience)
        attempt = self.attempt(scene, who, call, audience_of(scene, showing))
        check_able(scene, who)
        if call:
            close_call(scene, who, call, answered=True)
        target = attempt.stage.target
        informed = narrowest(
            None if showing == "everyone" else (scene.seat.id,), target.witnesses if target else None
        )
        if showing == "blind":
            scene.emit(RolledBlind(attempt.about, who.name), narrowest(who.keepers, informed))
        # What followed from a roll would tell those who may not see it how it went.
        sees = showing == "everyone" or (showing == "gm" and set(who.keepers) <= {scene.seat.id})
        return attempt.make(informed, self.label, then=sees)


@query("check.odds", PLAYERS)
@frozen
class CheckOdds(_Terms, Query):
    """What `check` would roll with these arguments, and the chance of each outcome."""

    def answer(self, scene: Scene) -> Odds:
        scene = scene.trial()
        who = controlled(scene, self.character)
        return odds_of(self.attempt(scene, who, call_on(scene, who, self.call) if self.call else None, None))


def name_call(game: Game, call: Call) -> str:
    if call.area:
        raise Refusal("invalid", "A check has no areas in this game")
    check, tested = meant(game, call.skill or call.attribute, None)
    if definition(game).needs_target(check):
        raise Refusal("invalid", f"{check.name} needs a target, so it cannot be called for")
    return tested.name if tested else check.name


def roll_secretly(scene: Scene, who: Character, call: Call) -> None:
    try:
        attempt = _Terms(who.id).attempt(scene, who, call, GMS, f" {who.id}")
    except Refusal as refusal:  # a roll past a limit, when another's dice may have fallen
        scene.emit(Narrated(*who.tag, refusal.message), GMS)
    else:
        attempt.make(GMS, then=False)
