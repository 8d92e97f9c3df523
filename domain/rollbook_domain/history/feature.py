"""What this package adds to the registry."""

from rollbook_domain.engine.registry import Feature
from rollbook_domain.history import (
    amend,
    as_of,
    corrections,
    fork_command,
    preview,
    redo,
    revise,
    rewind,
    undo,
)
from rollbook_events import history as history_events

HISTORY = Feature(
    history_events, amend, as_of, corrections, fork_command, preview, redo, revise, rewind, undo
)
