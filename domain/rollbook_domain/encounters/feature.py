"""What this package adds to the registry."""

from rollbook_domain.encounters import commands, handing_over, order, resting, retiring, turns
from rollbook_domain.engine.registry import Feature
from rollbook_events import encounters as encounters_events

ENCOUNTERS = Feature(encounters_events, commands, handing_over, order, resting, retiring, turns)
