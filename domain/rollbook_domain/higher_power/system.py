"""Higher Power, as the shared code meets it."""

from rollbook_domain.characters.inventory import Possession
from rollbook_domain.characters.roster import Character
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.system import RuleSystem
from rollbook_domain.higher_power import attributes, checks, combat, creation, demo, options, shelves, strain
from rollbook_domain.higher_power import sheet as sheets
from rollbook_domain.higher_power.values import values
from rollbook_domain.homebrew.options import options_in
from rollbook_events.higher_power import Gear


class HigherPower(RuleSystem):
    id = "higher-power"
    title = "Higher Power"
    options = options_in(options)
    items = shelves.ITEMS
    opponents = shelves.OPPONENTS
    file = creation.HigherPowerFile
    sheet_sections = (sheets.counts, sheets.scores)
    action_sections = (sheets.actions,)
    sheet_type = sheets.HigherPowerSheet
    actions_type = sheets.HigherPowerActions
    board_type = sheets.HigherPowerBoard

    check_entry = staticmethod(shelves.check_entry)
    check_effect = staticmethod(shelves.check_effect)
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
    settle = staticmethod(strain.settle)
    demo = staticmethod(demo.script)

    shelves = (shelves.SKILLS, shelves.ADVANTAGES, shelves.RACES, shelves.ITEMS, shelves.OPPONENTS)

    def keepsake(self, name: str, text: str) -> Gear:
        return Gear(name=name, text=text, stacks=True)

    def describe_item(self, game: Game, possession: Possession) -> str:
        return sheets.describe_item(possession.item)

    def max_health(self, game: Game, character: str) -> int:
        return attributes.max_health(game, character).total

    def harmed(self, scene: Scene, who: Character, amount: int) -> None:
        strain.take_shock(scene, who)

    def time_passing(self, scene: Scene, who: Character, start: int, end: int, resting: bool) -> None:
        if resting:
            strain.clear_shock(scene, who)
