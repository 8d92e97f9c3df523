"""Fallout, as the shared code meets it."""

from rollbook_domain.characters.inventory import Possession
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.system import RuleSystem
from rollbook_domain.fallout import (
    actions,
    advancement,
    afflictions,
    checks,
    creation,
    demo,
    equipment,
    figures,
    options,
    shelves,
    soundness,
    turns,
)
from rollbook_domain.fallout import sheet as sheets
from rollbook_domain.fallout.descriptions import describe_item
from rollbook_domain.fallout.passing_time import time_passing
from rollbook_domain.fallout.values import values
from rollbook_domain.homebrew.options import options_in
from rollbook_events.fallout.gear import Kit


class Fallout(RuleSystem):
    id = "fallout"
    title = "Fallout"
    options = options_in(options)
    items = shelves.ITEMS
    opponents = shelves.OPPONENTS
    shelves = shelves.EVERY
    file = creation.FalloutFile
    sheet_sections = sheets.SECTIONS
    action_sections = actions.SECTIONS
    sheet_type = sheets.FalloutSheet
    actions_type = actions.FalloutActions
    board_type = sheets.FalloutBoard

    check_entry = staticmethod(soundness.check_entry)
    check_effect = staticmethod(soundness.check_effect)
    appraise = staticmethod(creation.appraise)
    create = staticmethod(creation.create)
    outfitted = staticmethod(creation.outfitted)
    spawn = staticmethod(creation.spawn)
    file_of = staticmethod(creation.file_of)
    board = staticmethod(sheets.board)
    gauges = staticmethod(actions.gauges)
    values = staticmethod(values)
    name_call = staticmethod(checks.name_call)
    roll_secretly = staticmethod(checks.roll_secretly)
    ranks = staticmethod(turns.ranks)
    settle = staticmethod(afflictions.settle)
    demo = staticmethod(demo.script)
    xp_gained = staticmethod(advancement.xp_gained)
    xp_changed = staticmethod(advancement.gain_levels)
    receiving = staticmethod(equipment.receiving)
    equipping = staticmethod(equipment.equipping)
    turn_starting = staticmethod(turns.turn_starting)
    turn_ending = staticmethod(turns.turn_ending)
    time_passing = staticmethod(time_passing)

    def keepsake(self, name: str, text: str) -> Kit:
        return Kit(name=name, text=text, stacks=True)

    def describe_item(self, game: Game, possession: Possession) -> str:
        return describe_item(possession.item)

    def max_health(self, game: Game, character: str) -> int:
        return figures.max_health(game, character).total
