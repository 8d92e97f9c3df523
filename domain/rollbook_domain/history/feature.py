"""What this package adds to the registry."""

from rollbook_domain.engine.registry import Feature
from rollbook_domain.history import (
    amend,
    as_of,
    corrections,
    dice_needed,
    fork_command,
    preview,
    redo,
    revise,
    rewind,
    undo,
)
from rollbook_events import history as history_events
from rollbook_events import real_dice

HISTORY = Feature(
    history_events,
    real_dice,
    amend,
    as_of,
    corrections,
    dice_needed,
    fork_command,
    preview,
    redo,
    revise,
    rewind,
    undo,
)
