"""What Rollbook stores and sends: events, commits, the hash chain and frames."""

# Importing a module of events registers them, so that any stored commit can be read.
from rollbook_events import (
    characters,
    dice,
    encounters,
    fallout,
    higher_power,
    history,
    homebrew,
    inventory,
    table,
)

__all__ = [
    "characters",
    "dice",
    "encounters",
    "fallout",
    "higher_power",
    "history",
    "homebrew",
    "inventory",
    "table",
]
