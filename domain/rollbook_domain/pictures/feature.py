"""What this package adds to the registry."""

from rollbook_domain.engine.registry import Feature
from rollbook_domain.pictures import portraits, queries
from rollbook_events import pictures as pictures_events

PICTURES = Feature(pictures_events, portraits, queries)
