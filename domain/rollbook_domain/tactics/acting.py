"""Taking a turn's actions, each through its ordinary command."""

from collections.abc import Iterator, Sequence
from functools import partial

from rollbook_domain.characters.conditions import can_act
from rollbook_domain.engine.commands import Command, read_command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_domain.interface.tactics import Action
from rollbook_domain.tactics.situation import KnownSituation
from rollbook_events import limits
from rollbook_events.names import listed
from rollbook_events.refusal import Refusal
from rollbook_events.tactics import Tactic


def command_of(scene: Scene, character: str, action: Action) -> Command:
    system = rules_of(scene.game)
    if action.name not in system.turn_commands:
        known = listed((each for each in system.turn_commands if each in system.commands), "or")
        raise Refusal("invalid", f"A played turn cannot have {action.name}: choose {known}")
    return read_command(system, "gm", action.name, {**action.args, "character": character})


def take(scene: Scene, who: Character, action: Action, before: Sequence[Action], mark: int) -> Refusal | None:
    """Do it, or leave no trace and say why not.

    Its rolls' purposes end with the turn's `mark` and its number among like actions, as in `damage 1.2`.
    So when a revision turns a miss into a hit, that does not take the next attack's damage dice.
    """
    number = 1 + sum(each.name == action.name for each in before)
    with scene.purposes_ending("" if (mark, number) == (1, 1) else f" {mark}.{number}"):
        return scene.try_to(partial(_decide, scene, who, action))


def _decide(scene: Scene, who: Character, action: Action) -> None:
    command_of(scene, who.id, action).decide(scene)


def act_by_tactic(scene: Scene, who: Character, tactic: Tactic, mark: int = 1) -> Iterator[Action]:
    """Take the best action that the rules allow, until there is none. Yields each once it is done."""
    taken: list[Action] = []
    while tactic != "wait" and len(taken) < limits.ACTIONS_A_TURN:
        game = scene.game.draft()  # what is weighed is no more a dependency than a player's thoughts are
        if not can_act(game, who):
            return
        choices = rules_of(game).actions_for(game, who, KnownSituation(game, who, tactic, taken))
        done = next((each for each in choices if take(scene, who, each, taken, mark) is None), None)
        if done is None:
            return
        taken.append(done)
        yield done
