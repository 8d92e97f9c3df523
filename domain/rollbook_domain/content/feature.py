"""What this package adds to the registry."""

from rollbook_domain.content import packs, table_queries
from rollbook_domain.engine.registry import Feature
from rollbook_events import homebrew as homebrew_events

CONTENT = Feature(homebrew_events, packs, table_queries)
