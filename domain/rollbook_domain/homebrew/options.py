"""Table options: the figures and switches that a group may set for itself."""

from types import ModuleType
from typing import Any, Generic, TypeVar

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.game import Facet, Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.system import RuleSystem
from rollbook_events.audience import EVERYONE
from rollbook_events.bounds import Name
from rollbook_events.homebrew import OptionSet
from rollbook_events.names import fold, near
from rollbook_events.refusal import Refusal

T = TypeVar("T", int, bool)

OPTIONS: Facet[int | None] = Facet("option", int | bool, None)


@frozen
class Option(Generic[T]):
    name: str
    default: T
    text: str
    lowest: int = 0
    highest: int = 1000

    def of(self, game: Game) -> T:
        value = game.get(OPTIONS, self.name)
        return self.default if value is None else value  # type: ignore[return-value]


TYPED_DICE = Option("typed_dice", False, "Players may type in the faces of real dice")
APPROVE_ATTACKS = Option("approve_attacks", False, "A player's attack waits for the GM before it is rolled")


def options_in(module: ModuleType) -> list[Option[Any]]:
    return [each for each in vars(module).values() if isinstance(each, Option)]


def options_of(system: RuleSystem) -> dict[str, Option[Any]]:
    every: list[Option[Any]] = [TYPED_DICE, APPROVE_ATTACKS, *system.options]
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
        options = options_of(scene.system)
        option = options.get(fold(self.option).replace(" ", "_"))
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
