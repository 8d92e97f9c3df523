"""The options that every table has, and setting any option."""

from typing import Any

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.option import OPTIONS, Option
from rollbook_domain.interface.system import RuleSystem, rules_of
from rollbook_events.audience import EVERYONE
from rollbook_events.bounds import Name
from rollbook_events.homebrew import OptionSet
from rollbook_events.names import near, one_named
from rollbook_events.refusal import Refusal

TYPED_DICE = Option("typed_dice", False, "Players may type in the faces of real dice")
APPROVE_ATTACKS = Option("approve_attacks", False, "A player's attack waits for the GM before it is rolled")
ALLIES_SEE_HEALTH = Option("allies_see_health", False, "Players see the health of everyone on their side")


def options_of(system: RuleSystem) -> dict[str, Option[Any]]:
    every: list[Option[Any]] = [TYPED_DICE, APPROVE_ATTACKS, ALLIES_SEE_HEALTH, *system.options]
    return {option.name: option for option in every}


@evolves(OptionSet)
def _option_set(game: Game, event: OptionSet) -> None:
    game.put(OPTIONS, event.option, event.value)


@command("option.set", GM)
@frozen
class SetOption(Command):
    """Set a table option, from now on. The `rules` query lists them."""

    option: Name
    value: int | bool

    def decide(self, scene: Scene) -> None:
        options = options_of(rules_of(scene.game))
        option = one_named(self.option, options.values(), lambda each: each.name)
        if option is None:
            raise Refusal(
                "not_found", f"There is no option called {self.option}.{near(self.option, options)}"
            )
        if type(option.default) is bool and type(self.value) is not bool:
            raise Refusal("invalid", f"{option.name} is true or false")
        if type(option.default) is int and not (
            type(self.value) is int and option.lowest <= self.value <= option.highest
        ):
            raise Refusal(
                "invalid", f"{option.name} is a whole number from {option.lowest} to {option.highest}"
            )
        scene.emit(OptionSet(option.name, self.value), EVERYONE)
