"""`RuleSystem` for a game that is defined in a file, and the starters, which differ only in that file."""

from collections.abc import Mapping
from typing import ClassVar

from rollbook_domain.sdk import (
    Character,
    Feature,
    Game,
    GenericActions,
    GenericSheet,
    Item,
    JsonMap,
    Possession,
    RuleSystem,
    Scene,
    Script,
)
from rollbook_domain.systems.custom import (
    actions,
    advancement,
    checks,
    creation,
    demo,
    loading,
    offers,
    state,
    tactics,
    turns,
    upkeep,
)
from rollbook_domain.systems.custom import sheet as sheets
from rollbook_domain.systems.custom.numbers import as_listed, reckon
from rollbook_events.custom import content as content_events
from rollbook_events.custom import play as play_events
from rollbook_events.custom.content import Gear


class Custom(RuleSystem):
    id = "custom"
    title = "Your own game"
    starter: ClassVar[str | None] = None  # its file in `starters`
    adds = Feature(content_events, play_events, state, actions, advancement, checks, loading, turns, upkeep)
    options = ()
    shelves = state.SHELVES
    items = state.ITEMS
    opponents = state.OPPONENTS
    file = creation.File
    sheet_sections = (sheets.layout, sheets.numbers)
    action_sections = (offers.checks, offers.turn, offers.advances)
    unlisted = ("groups", "points", "health", "max_health", "health_name")
    separate_efforts = (turns.MOVEMENT,)
    sheet_type = GenericSheet
    actions_type = GenericActions
    board_type = sheets.Board

    check_entry = staticmethod(loading.check_entry)
    check_effect = staticmethod(loading.check_effect)
    appraise = staticmethod(creation.appraise)
    create = staticmethod(creation.create)
    outfitted = staticmethod(creation.outfitted)
    spawn = staticmethod(creation.spawn)
    file_of = staticmethod(creation.file_of)
    screens = staticmethod(sheets.screens)
    values = staticmethod(sheets.values)
    gauges = staticmethod(offers.gauges)
    name_call = staticmethod(checks.name_call)
    roll_secretly = staticmethod(checks.roll_secretly)
    ranks = staticmethod(turns.ranks)
    actions_for = staticmethod(tactics.actions_for)
    pace = staticmethod(turns.pace)
    turn_starting = staticmethod(turns.turn_starting)
    time_passing = staticmethod(turns.time_passing)
    settle = staticmethod(upkeep.settle)
    equipping = staticmethod(upkeep.equipping)

    def keepsake(self, name: str, text: str) -> Gear:
        return Gear(name=name, text=text, stacks=True)

    def is_loot(self, item: Item) -> bool:
        return not isinstance(item, Gear) or item.loot

    def board(self, game: Game) -> JsonMap:
        return {}

    def describe_item(self, game: Game, possession: Possession) -> str:
        return sheets.figures(as_listed(game, possession.item))

    def max_health(self, game: Game, character: str) -> int:
        return reckon(game, character, state.definition(game).health, False).total

    def xp_changed(self, scene: Scene, who: Character) -> None:
        upkeep.settle(scene, who)

    def edition(self, game: Game) -> Mapping[str, str]:
        rules = state.definition(game)
        return {rules.spec.name: rules.mark}

    def setup(self) -> Script:
        if self.starter:
            yield from demo.setup(self.starter)

    def demo(self) -> Script:
        return demo.script(self.starter or "tutorial")


class D20(Custom):
    id = starter = "d20"
    title = "d20 fantasy"


class Percentile(Custom):
    id = starter = "percentile"
    title = "Percentile horror"


class TwoD6(Custom):
    id = starter = "two-d6"
    title = "2d6 adventure"


class DicePool(Custom):
    id = starter = "dice-pool"
    title = "Dice pool science fiction"
