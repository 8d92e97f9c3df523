"""What this package adds to the registry."""

from rollbook_domain.encounters import (
    aftermath,
    commands,
    handing_over,
    loot,
    order,
    resting,
    retiring,
    turns,
)
from rollbook_domain.engine.registry import Feature
from rollbook_events import aftermath as aftermath_events
from rollbook_events import encounters as encounters_events

ENCOUNTERS = Feature(
    aftermath_events,
    encounters_events,
    aftermath,
    commands,
    handing_over,
    loot,
    order,
    resting,
    retiring,
    turns,
)
