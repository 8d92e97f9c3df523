"""Higher Power's implementation of `RuleSystem`."""

from rollbook_domain.sdk import Character, Game, Possession, RuleSystem, Scene, options_in
from rollbook_domain.systems.higher_power import (
    aid,
    armor,
    attributes,
    checks,
    combat,
    content_types,
    creation,
    demo,
    movement,
    options,
    strain,
    tactics,
)
from rollbook_domain.systems.higher_power import sheet as sheets
from rollbook_domain.systems.higher_power.correctable_values import values
from rollbook_domain.systems.higher_power.feature import FEATURE
from rollbook_events.higher_power.content import Gear


class HigherPower(RuleSystem):
    id = "higher-power"
    title = "Higher Power"
    adds = FEATURE
    options = options_in(options)
    items = content_types.ITEMS
    opponents = content_types.OPPONENTS
    file = creation.HigherPowerFile
    sheet_sections = (sheets.counts, sheets.scores)
    action_sections = (sheets.actions,)
    unlisted = ("costs",)
    separate_efforts = ("yards",)  # so that an attack can still be rescued or undone after a move
    cell_unit = "yard"
    sheet_type = sheets.HigherPowerSheet
    actions_type = sheets.HigherPowerActions
    board_type = sheets.HigherPowerBoard

    check_entry = staticmethod(content_types.check_entry)
    check_effect = staticmethod(content_types.check_effect)
    appraise = staticmethod(creation.appraise)
    create = staticmethod(creation.create)
    spawn = staticmethod(creation.spawn)
    file_of = staticmethod(creation.file_of)
    board = staticmethod(sheets.board)
    gauges = staticmethod(sheets.gauges)
    values = staticmethod(values)
    name_call = staticmethod(checks.name_call)
    roll_secretly = staticmethod(checks.roll_secretly)
    ranks = staticmethod(combat.ranks)
    actions_for = staticmethod(tactics.actions_for)
    pace = staticmethod(movement.pace)
    settle = staticmethod(strain.settle)
    equipping = staticmethod(armor.equipping)
    call_dropped = staticmethod(aid.end_unwanted_offers)
    leaving_fight = staticmethod(aid.end_offers)
    demo = staticmethod(demo.script)

    shelves = (
        content_types.SKILLS,
        content_types.ADVANTAGES,
        content_types.RACES,
        content_types.ITEMS,
        content_types.OPPONENTS,
    )

    def keepsake(self, name: str, text: str) -> Gear:
        return Gear(name=name, text=text, stacks=True)

    def describe_item(self, game: Game, possession: Possession) -> str:
        return sheets.describe_item(possession.item)

    def summarize_item(self, game: Game, possession: Possession) -> str:
        return sheets.summarize_item(game, possession.item)

    def max_health(self, game: Game, character: str) -> int:
        return attributes.max_health(game, character).total

    def lowest_health_shown(self, game: Game) -> int:
        return options.DEATH_AT.of(game)

    def harmed(self, scene: Scene, who: Character, amount: int) -> None:
        strain.take_shock(scene, who)

    def time_passing(self, scene: Scene, who: Character, start: int, end: int, resting: bool) -> None:
        aid.end_offers(scene, who)
        if resting:
            strain.clear_shock(scene, who)
