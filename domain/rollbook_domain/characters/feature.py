"""What this package adds to the registry."""

from rollbook_domain.characters import (
    called_checks,
    conditions,
    creation,
    experience,
    groups,
    health,
    inventory,
    modifiers,
    named_numbers,
    roster,
    roster_commands,
    sheet_values,
    sides,
)
from rollbook_domain.engine.registry import Feature
from rollbook_events import characters as characters_events
from rollbook_events import inventory as inventory_events
from rollbook_events import sides as sides_events

CHARACTERS = Feature(
    characters_events,
    inventory_events,
    sides_events,
    called_checks,
    conditions,
    creation,
    experience,
    groups,
    health,
    inventory,
    modifiers,
    roster,
    roster_commands,
    sheet_values,
    sides,
    name_reader=named_numbers.read_with_names,
)
