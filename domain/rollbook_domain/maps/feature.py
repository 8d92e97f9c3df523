"""What this package adds to the registry."""

from rollbook_domain.engine.registry import Feature
from rollbook_domain.maps import commands, gathering, layout, pings, queries, quick_map, things, tokens
from rollbook_events import maps as maps_events

MAPS = Feature(maps_events, commands, gathering, layout, pings, queries, quick_map, things, tokens)
