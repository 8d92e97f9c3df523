"""All that a rule system may import. These names are public: they are only ever added to."""

from rollbook_domain.characters.called_checks import CALLS, call_on, close_call, visibility_of
from rollbook_domain.characters.conditions import (
    CONDITIONS,
    called,
    can_act,
    check_able,
    helpless,
    keep_while,
    with_effects,
)
from rollbook_domain.characters.conditions import end as end_condition
from rollbook_domain.characters.conditions import end_with as end_conditions_with
from rollbook_domain.characters.conditions import gain as gain_condition
from rollbook_domain.characters.experience import XP, XP_VALUE
from rollbook_domain.characters.files import read_file as read_character_file
from rollbook_domain.characters.health import WOUNDS, harm, heal, health
from rollbook_domain.characters.inventory import (
    EQUIPPED,
    INVENTORY,
    carried,
    carried_for,
    outfit,
    part_with,
    possession,
    receive,
    set_equipped,
)
from rollbook_domain.characters.modifiers import ADJUSTMENTS, Effects, corrected, own_modifier
from rollbook_domain.characters.roster import (
    ROSTER,
    character,
    controlled,
    distinct,
    enrol,
    enrolled,
    not_retired,
    present,
    require_active,
    require_readable,
)
from rollbook_domain.characters.sheet_values import ShownPart, counted_value, reckoned_value, shown_parts
from rollbook_domain.characters.sides import PARTY, seats_on_side, side_of
from rollbook_domain.encounters.loot import leave_as_loot
from rollbook_domain.encounters.order import ENCOUNTERS, TURN, is_fighting, round_shown, spent, this_round
from rollbook_domain.encounters.turns import spend, take_turn, take_turn_if_fighting
from rollbook_domain.engine.commands import ANYONE, GM, PLAYERS, Command, Nothing, Query, command, query
from rollbook_domain.engine.demo_script import Script, Step
from rollbook_domain.engine.derived import derived
from rollbook_domain.engine.facets import ONLY, Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.notation import Notation, bind, expressions, parse, read_formula
from rollbook_domain.engine.registry import Feature
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import without
from rollbook_domain.history.second_chance import SecondChance
from rollbook_domain.interface.character import Character, Possession
from rollbook_domain.interface.character_file import Appraisal, CharacterFile, Points
from rollbook_domain.interface.option import Option, options_in
from rollbook_domain.interface.pace import Pace
from rollbook_domain.interface.screens import (
    BuilderField,
    BuilderOption,
    FieldKind,
    FormInput,
    GenericActions,
    GenericAdvances,
    GenericChecks,
    GenericFile,
    GenericLayout,
    GenericSheet,
    GenericTurn,
    GenericValues,
    Grant,
    Odds,
    Offer,
    Screens,
    SheetGroup,
    SheetLine,
)
from rollbook_domain.interface.shelf import Shelf
from rollbook_domain.interface.sums import Sum, Value
from rollbook_domain.interface.system import RuleSystem, rules_of
from rollbook_domain.interface.table_layout import TableLayout
from rollbook_domain.interface.tactics import Action, Foe, Situation, typical_roll
from rollbook_domain.maps.aiming import trace_attack
from rollbook_domain.maps.battle_map import BattleMap
from rollbook_domain.maps.layout import battle_map
from rollbook_domain.maps.moving import find_route, walk
from rollbook_domain.maps.paths import Route
from rollbook_domain.maps.things import Thing, drop_thing, take_thing, thing_on_ground
from rollbook_domain.maps.tokens import (
    distance_between,
    everyone_on_map,
    is_on_map,
    place_token,
    position_of,
    standing_in,
)
from rollbook_domain.table.clock import CLOCK
from rollbook_domain.table.requests import Waiting
from rollbook_domain.table.requests import ask as ask_the_gm
from rollbook_domain.table.rolls import Visibility, audience_of
from rollbook_events import limits
from rollbook_events.audience import EVERYONE, GMS, Audience, narrowest, widest
from rollbook_events.bounds import Amount, Between, Count, Id, Modifier, Name, Notes, Seq, Text
from rollbook_events.characters import CharacterEvent, CounterSet, Healed, NumberAdjusted, XPAwarded
from rollbook_events.codec import from_file, kind, normalize_keys
from rollbook_events.content import Condition, Effect, Entry, Item, Occasion, Part
from rollbook_events.dice import Call, Die, RolledBlind, RollMade, TargetReckoned
from rollbook_events.documents import line_in, read_document
from rollbook_events.event import Event, MadeId, event, upcast
from rollbook_events.game_time import MINUTES_A_DAY
from rollbook_events.history import ValueCorrected
from rollbook_events.maps import Cell, CellArgument, Terrain, cell_text
from rollbook_events.names import counted, listed, loose_name, near, normalize_name, one_named, same_name
from rollbook_events.plain import JsonMap, pooled
from rollbook_events.refusal import Code, Refusal
from rollbook_events.table import RuleOverridden

__all__ = [
    "ADJUSTMENTS",
    "ANYONE",
    "CALLS",
    "CLOCK",
    "CONDITIONS",
    "ENCOUNTERS",
    "EQUIPPED",
    "EVERYONE",
    "GM",
    "GMS",
    "INVENTORY",
    "MINUTES_A_DAY",
    "ONLY",
    "PARTY",
    "PLAYERS",
    "ROSTER",
    "TURN",
    "WOUNDS",
    "XP",
    "XP_VALUE",
    "Action",
    "Amount",
    "Appraisal",
    "Audience",
    "BattleMap",
    "Between",
    "BuilderField",
    "BuilderOption",
    "Call",
    "Cell",
    "CellArgument",
    "Character",
    "CharacterEvent",
    "CharacterFile",
    "Code",
    "Command",
    "Condition",
    "Count",
    "CounterSet",
    "Die",
    "Effect",
    "Effects",
    "Entry",
    "Event",
    "Facet",
    "Feature",
    "FieldKind",
    "Foe",
    "FormInput",
    "Game",
    "GenericActions",
    "GenericAdvances",
    "GenericChecks",
    "GenericFile",
    "GenericLayout",
    "GenericSheet",
    "GenericTurn",
    "GenericValues",
    "Grant",
    "Healed",
    "Id",
    "Item",
    "JsonMap",
    "MadeId",
    "Modifier",
    "Name",
    "Notation",
    "Notes",
    "Nothing",
    "NumberAdjusted",
    "Occasion",
    "Odds",
    "Offer",
    "Option",
    "Pace",
    "Part",
    "Points",
    "Possession",
    "Query",
    "Refusal",
    "RollMade",
    "RolledBlind",
    "Route",
    "RuleOverridden",
    "RuleSystem",
    "Scene",
    "Screens",
    "Script",
    "SecondChance",
    "Seq",
    "SheetGroup",
    "SheetLine",
    "Shelf",
    "ShownPart",
    "Situation",
    "Step",
    "Sum",
    "TableLayout",
    "TargetReckoned",
    "Terrain",
    "Text",
    "Thing",
    "Value",
    "ValueCorrected",
    "Visibility",
    "Waiting",
    "XPAwarded",
    "ask_the_gm",
    "audience_of",
    "battle_map",
    "bind",
    "call_on",
    "called",
    "can_act",
    "carried",
    "carried_for",
    "cell_text",
    "character",
    "check_able",
    "close_call",
    "command",
    "controlled",
    "corrected",
    "counted",
    "counted_value",
    "derived",
    "distance_between",
    "distinct",
    "drop_thing",
    "end_condition",
    "end_conditions_with",
    "enrol",
    "enrolled",
    "event",
    "everyone_on_map",
    "evolves",
    "expressions",
    "find_route",
    "from_file",
    "gain_condition",
    "harm",
    "heal",
    "health",
    "helpless",
    "is_fighting",
    "is_on_map",
    "keep_while",
    "kind",
    "leave_as_loot",
    "limits",
    "line_in",
    "listed",
    "loose_name",
    "narrowest",
    "near",
    "normalize_keys",
    "normalize_name",
    "not_retired",
    "one_named",
    "options_in",
    "outfit",
    "own_modifier",
    "parse",
    "part_with",
    "place_token",
    "pooled",
    "position_of",
    "possession",
    "present",
    "query",
    "read_character_file",
    "read_document",
    "read_formula",
    "receive",
    "reckoned_value",
    "require_active",
    "require_readable",
    "round_shown",
    "rules_of",
    "same_name",
    "seats_on_side",
    "set_equipped",
    "shown_parts",
    "side_of",
    "spend",
    "spent",
    "standing_in",
    "take_thing",
    "take_turn",
    "take_turn_if_fighting",
    "thing_on_ground",
    "this_round",
    "trace_attack",
    "typical_roll",
    "upcast",
    "visibility_of",
    "walk",
    "widest",
    "with_effects",
    "without",
]
