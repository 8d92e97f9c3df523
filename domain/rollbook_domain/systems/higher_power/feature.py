"""The modules that declare this game's events, facets, commands and queries."""

from rollbook_domain.sdk import Feature
from rollbook_domain.systems.higher_power import (
    advancement,
    aid,
    character_build,
    checks,
    combat,
    heroism,
    movement,
    opposed,
    skills,
    strain,
)
from rollbook_events.higher_power import content as content_events
from rollbook_events.higher_power import growth as growth_events
from rollbook_events.higher_power import play as play_events

FEATURE = Feature(
    content_events,
    growth_events,
    play_events,
    advancement,
    aid,
    character_build,
    checks,
    combat,
    heroism,
    movement,
    opposed,
    skills,
    strain,
)
