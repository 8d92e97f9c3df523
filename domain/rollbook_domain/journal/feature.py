"""What this package adds to the registry."""

from rollbook_domain.engine.registry import Feature
from rollbook_domain.journal import reading, writing
from rollbook_events import journal as journal_events

JOURNAL = Feature(journal_events, reading, writing)
