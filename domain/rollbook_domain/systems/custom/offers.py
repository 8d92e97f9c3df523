"""What a character can do, as offers for the generic screens."""

from collections.abc import Iterable, Iterator

from rollbook_domain.sdk import (
    FormInput,
    Game,
    GenericActions,
    GenericAdvances,
    GenericChecks,
    GenericTurn,
    JsonMap,
    Offer,
    Possession,
    counted,
    derived,
    enrolled,
    loose_name,
    round_shown,
)
from rollbook_domain.systems.custom.actions import (
    actions_left,
    costs,
    hindrances,
    reach_of,
    scored,
    tools_for,
)
from rollbook_domain.systems.custom.advancement import Price, feat_prices, field_prices, has_feat, points
from rollbook_domain.systems.custom.attempts import formulas_of, read_inputs, with_modifier, with_score
from rollbook_domain.systems.custom.checks import modifiers, stands_alone
from rollbook_domain.systems.custom.definition.model import Action, Check, Input, Rule, reads_target
from rollbook_domain.systems.custom.numbers import Scope, as_listed, effects
from rollbook_domain.systems.custom.sheet import described, spelt
from rollbook_domain.systems.custom.state import FEATS, definition
from rollbook_domain.systems.custom.turns import move_left


def _form_input(asked: Input) -> FormInput:
    shown: FormInput = {"name": asked.name, "default": asked.default}
    if asked.text:
        shown["text"] = asked.text
    if asked.options:
        shown["options"] = [{"name": name, "value": value} for name, value in asked.options.items()]
    elif not isinstance(asked.default, bool):
        shown["lowest"], shown["highest"] = asked.lowest, asked.highest
    return shown


def _form(rule: Rule) -> str:
    return f"{'check' if isinstance(rule, Check) else 'action'} {rule.name}"


def _offer(name: str, command: str, args: JsonMap, rule: Rule) -> Offer:
    offer: Offer = {
        "name": name,
        "command": command,
        "args": args,
        "takes": ["inputs"] if rule.inputs else [],
    }
    if rule.inputs:
        offer["form"] = _form(rule)
    if rule.text and name == rule.name:
        offer["text"] = rule.text
    return offer


def _summary(scope: Scope, check: Check, action: Action | None) -> str:
    """The roll as it stands with every input at its default."""
    who = enrolled(scope.game, scope.character)
    scope = with_modifier(scope, modifiers(scope.game, who, [check, *([action] if action else [])], None))
    roll, against = formulas_of(check, action)
    if reads_target(roll):
        return ""
    return spelt(scope, roll) + (
        f" against {spelt(scope, against)}" if against and not reads_target(against) else ""
    )


def _check_offer(game: Game, name: str, args: JsonMap, check: Check, scope: Scope | None) -> Offer:
    offer = _offer(name, "check", args, check)
    offer["takes"], offer["odds"] = (
        [*offer["takes"], "against", "modifier", "switches", "audience", "label"],
        "check.odds",
    )
    if definition(game).needs_target(check):
        offer["takes"], offer["aims_at"] = ["target", *offer["takes"]], "anyone"
    if scope:
        offer["summary"] = _summary(scope, check, None)
    else:
        offer["takes"], offer["fields"] = ["field", *offer["takes"]], [each.name for each in check.tests]
    return offer


@derived
def checks(game: Game, character: str) -> GenericChecks:
    rules, offers = definition(game), []
    for check in rules.checks.values():
        scope = Scope(game, character, known=read_inputs(check.inputs, {}))
        usual = [each for each in check.tests if rules.usual_check(each) is check]
        for of in usual:
            offers.append(_check_offer(game, of.name, {"field": of.name}, check, with_score(scope, of)))
            offers[-1]["group"] = of.group
        if len(usual) < len(check.tests) or stands_alone(rules, check):
            offers.append(
                _check_offer(game, check.name, {"check": check.name}, check, None if check.tests else scope)
            )
    with_inputs = [each for each in (*rules.checks.values(), *rules.actions.values()) if each.inputs]
    return {
        "checks": offers,
        "forms": {_form(each): list(map(_form_input, each.inputs.values())) for each in with_inputs},
        "switches": sorted(effects(game, character).conditions()),
    }


def _action_offer(game: Game, character: str, action: Action, held: Possession | None) -> Offer:
    turns, item = definition(game).turns, as_listed(game, held.item) if held else None
    scope, _ = scored(Scope(game, character, known=read_inputs(action.inputs, {}), item=item), action)
    args = {"action": action.name, **({"item": held.id} if held else {})}
    name = f"{action.name}: {held.item.name}" if held else action.name
    offer, summary = _offer(name, "attack" if action.target == "enemy" else "act", args, action), []
    if action.text:
        offer["text"] = action.text
    if action.check:
        offer["takes"], offer["odds"] = [*offer["takes"], "modifier", "switches"], "action.odds"
        summary.append(_summary(scope, action.check, action))
    if action.target:
        offer["takes"], offer["aims_at"] = ["target", *offer["takes"]], action.target
    if action.range:
        offer["reach"] = reach_of(scope, action) // turns.cell
        summary.append(f"range {reach_of(scope, action)} {turns.unit}" if offer["reach"] > 1 else "adjacent")
    paid = [f"{amount} {of.name}" for of, amount in costs(scope, action)]
    paid += [f"1 of {held.count}"] if held and action.uses_up else []
    offer["cost"] = ", ".join([counted(action.actions, "action") if action.actions else "free", *paid])
    offer["summary"] = ", ".join(filter(None, summary))
    if why_not := next(hindrances(scope, enrolled(game, character).name, action), None):
        offer["why_not"] = why_not
    return offer


@derived
def action_offers(game: Game, character: str) -> list[tuple[Action, Offer]]:
    """An action is left out if it needs what the character lacks, such as a calling, or an item."""
    offers = []
    for action in definition(game).actions.values():
        tools = (
            {each.item.name: each for each in tools_for(game, character, action)[::-1]} if action.item else {}
        )
        for held in [*tools.values()][::-1] if action.item else [None]:
            item = as_listed(game, held.item) if held else None
            scope = Scope(game, character, known=read_inputs(action.inputs, {}), item=item)
            if scope.number(action.needs, otherwise=1) or action.inputs:
                offers.append((action, _action_offer(game, character, action, held)))
    return offers


def turn(game: Game, character: str) -> GenericTurn:
    round_key = round_shown(game)
    return {
        "actions": [offer for _, offer in action_offers(game, character)],
        "actions_left": actions_left(game, character, round_key) if round_key else None,
        "move_left": move_left(game, character, round_key) if round_key else None,
        "unit": definition(game).turns.unit,
    }


def _advances(
    game: Game, character: str, name: str, key: str, group: str, prices: Iterable[Price]
) -> Iterator[Offer]:
    """Points are offered only while some are left, and a roll only once it is earned."""
    for price in prices:
        why_not = price.why_not(game, character)
        spent = price.way == "points" and points(game, character)[loose_name(price.budget)]["left"] <= 0
        if not (spent or (why_not and price.way == "roll")):
            args = {key: name, "pay": price.way}
            offer = Offer(name=name, command="advance", args=args, takes=[], group=group, cost=str(price))
            if why_not:
                offer["why_not"] = why_not
            yield offer


def advances(game: Game, character: str) -> GenericAdvances:
    offers: list[Offer] = []
    if enrolled(game, character).owner:
        for of in definition(game).of_kind("number"):
            offers += _advances(
                game, character, of.name, "field", of.group, field_prices(game, character, of)
            )
        for feat in FEATS.all(game).values():
            if not has_feat(game, character, feat):
                for offer in _advances(
                    game, character, feat.name, "feat", "Feats", feat_prices(game, character, feat)
                ):
                    offers.append({**offer, "text": described(feat)["text"]})
    return {"advances": offers}


def gauges(actions: GenericActions) -> JsonMap:
    return {"actions left": actions["actions_left"], f"{actions['unit']} left": actions["move_left"]}
