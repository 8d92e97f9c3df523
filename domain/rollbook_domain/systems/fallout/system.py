"""Fallout's implementation of `RuleSystem`."""

from rollbook_domain.sdk import Game, Possession, RuleSystem, options_in
from rollbook_domain.systems.fallout import demo
from rollbook_domain.systems.fallout.character import advancement, afflictions, checks, derived_stats
from rollbook_domain.systems.fallout.character.item_upkeep import UPKEEP
from rollbook_domain.systems.fallout.combat import equipment, ground, movement, tactics, turns
from rollbook_domain.systems.fallout.content import content_types, options, validation
from rollbook_domain.systems.fallout.downtime.passing_time import time_passing
from rollbook_domain.systems.fallout.downtime.trading import looted
from rollbook_domain.systems.fallout.feature import FEATURE
from rollbook_domain.systems.fallout.sheet import available_actions, board, creation
from rollbook_domain.systems.fallout.sheet import sections as sheets
from rollbook_domain.systems.fallout.sheet.correctable_values import values
from rollbook_domain.systems.fallout.sheet.item_descriptions import describe_item
from rollbook_events.fallout.gear import Kit


class Fallout(RuleSystem):
    id = "fallout"
    title = "Fallout"
    adds = FEATURE
    grid = "hex"
    cell_unit = "hex"
    options = options_in(options)
    items = content_types.ITEMS
    opponents = content_types.OPPONENTS
    shelves = content_types.EVERY
    file = creation.FalloutFile
    sheet_sections = sheets.SECTIONS
    action_sections = available_actions.SECTIONS
    usual_endings = afflictions.USUAL_ENDINGS
    sheet_type = sheets.FalloutSheet
    actions_type = available_actions.FalloutActions
    board_type = board.FalloutBoard

    check_entry = staticmethod(validation.check_entry)
    check_effect = staticmethod(validation.check_effect)
    appraise = staticmethod(creation.appraise)
    create = staticmethod(creation.create)
    outfitted = staticmethod(creation.outfitted)
    spawn = staticmethod(creation.spawn)
    file_of = staticmethod(creation.file_of)
    board = staticmethod(board.board)
    gauges = staticmethod(available_actions.gauges)
    values = staticmethod(values)
    name_call = staticmethod(checks.name_call)
    roll_secretly = staticmethod(checks.roll_secretly)
    ranks = staticmethod(turns.ranks)
    settle = staticmethod(afflictions.settle)
    demo = staticmethod(demo.script)
    xp_gained = staticmethod(advancement.xp_gained)
    xp_changed = staticmethod(advancement.gain_levels)
    receiving = staticmethod(equipment.receiving)
    handing_over = staticmethod(equipment.handing_over)
    handed_over = staticmethod(equipment.handed_over)
    looted = staticmethod(looted)
    can_equip = staticmethod(equipment.can_equip)
    fetch = staticmethod(ground.fetch)
    leaving_fight = staticmethod(ground.gather)
    equipping = staticmethod(equipment.equipping)
    turn_commands = tactics.COMMANDS
    actions_for = staticmethod(tactics.actions_for)
    pace = staticmethod(movement.pace)
    turn_starting = staticmethod(turns.turn_starting)
    turn_ending = staticmethod(turns.turn_ending)
    time_passing = staticmethod(time_passing)

    def keepsake(self, name: str, text: str) -> Kit:
        return Kit(name=name, text=text, stacks=True)

    def describe_item(self, game: Game, possession: Possession) -> str:
        return describe_item(possession.item)

    def summarize_item(self, game: Game, possession: Possession) -> str:
        item = possession.item
        return describe_item(
            item, game.get(UPKEEP, possession.id).wear if isinstance(item, Kit) and item.armor else 0
        )

    def max_health(self, game: Game, character: str) -> int:
        return derived_stats.max_health(game, character).total
