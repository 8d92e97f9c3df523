"""The modules that declare this game's events, facets, commands and queries."""

from rollbook_domain.sdk import Feature
from rollbook_domain.systems.fallout.character import (
    advancement,
    afflictions,
    character_build,
    checks,
    item_upkeep,
    karma,
    perks,
    poison,
    time_worked,
    timed_effects,
)
from rollbook_domain.systems.fallout.combat import (
    attacks,
    damage,
    distances,
    ground,
    movement,
    odds,
    reloading,
    repairs,
    strays,
    turns,
)
from rollbook_domain.systems.fallout.downtime import (
    chems,
    crafting,
    healing,
    passing_time,
    radiation,
    trading,
)
from rollbook_events.fallout import combat as combat_events
from rollbook_events.fallout import content as content_events
from rollbook_events.fallout import downtime as downtime_events
from rollbook_events.fallout import gear as gear_events
from rollbook_events.fallout import growth as growth_events
from rollbook_events.fallout import standing as standing_events

FEATURE = Feature(
    combat_events,
    content_events,
    downtime_events,
    gear_events,
    growth_events,
    standing_events,
    advancement,
    afflictions,
    character_build,
    checks,
    item_upkeep,
    karma,
    perks,
    poison,
    time_worked,
    timed_effects,
    attacks,
    strays,
    damage,
    distances,
    ground,
    movement,
    odds,
    reloading,
    repairs,
    turns,
    chems,
    crafting,
    healing,
    passing_time,
    radiation,
    trading,
)
