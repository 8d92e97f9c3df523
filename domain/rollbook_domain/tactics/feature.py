"""What this package adds to the registry."""

from rollbook_domain.engine.registry import Feature
from rollbook_domain.tactics import choice, odds, playing, proposal
from rollbook_events import tactics as tactics_events

TACTICS = Feature(tactics_events, choice, odds, playing, proposal)
