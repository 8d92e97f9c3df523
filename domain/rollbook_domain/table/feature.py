"""What this package adds to the registry."""

from rollbook_domain.engine.registry import Feature
from rollbook_domain.table import (
    alert_queries,
    clock,
    options,
    renaming,
    requests,
    rolls,
    seats,
    sessions,
    talk,
)
from rollbook_events import dice as dice_events
from rollbook_events import table as table_events

TABLE = Feature(
    dice_events,
    table_events,
    alert_queries,
    clock,
    options,
    renaming,
    requests,
    rolls,
    seats,
    sessions,
    talk,
    gates=[requests.gate],
)
