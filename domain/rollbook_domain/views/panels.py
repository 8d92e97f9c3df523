"""The panels of a view. Each has a variant for each audience, narrowest first.

A viewer gets the first variant whose audience they are in.
"""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256

from rollbook_domain.characters.roster import enrolled
from rollbook_domain.characters.sides import SEES_PARTY
from rollbook_domain.encounters.order import ENCOUNTERS, RUNNING, TURN, lies_in_wait
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.table import Table
from rollbook_domain.interface.shelf import HOMEBREW
from rollbook_domain.interface.system import rules_of
from rollbook_domain.maps.layout import LAYOUTS
from rollbook_domain.table.clock import CLOCK
from rollbook_domain.table.options import options_of
from rollbook_domain.views import shapes
from rollbook_domain.views.aftermath import aftermath_variants, prepared_loot
from rollbook_domain.views.maps import map_variants, prepared_maps
from rollbook_events.audience import A_BYSTANDER, A_GM, EVERYONE, GMS, Audience, Viewer
from rollbook_events.chain import canonical
from rollbook_events.codec import to_plain
from rollbook_events.game_time import clock_text
from rollbook_events.patch import ABSENT

ByAudience = Sequence[tuple[Audience, object]]


def for_viewer(variants: ByAudience, viewer: Viewer) -> object:
    for audience, variant in variants:
        if viewer.sees(audience):
            return variant
    return ABSENT


def for_each_viewer(audiences: Iterable[Audience], variant: Callable[[Viewer], object]) -> ByAudience:
    seats = sorted({seat for audience in audiences for seat in audience or ()})
    named = [((seat,), variant(Viewer(seat, is_gm=False))) for seat in seats]
    return [(GMS, variant(A_GM)), *named, (EVERYONE, variant(A_BYSTANDER))]


def table_panels(table: Table, system: str) -> dict[str, ByAudience]:
    def requests(viewer: Viewer) -> dict[str, shapes.RequestView]:
        return {
            key: {"seq": r.seq, "seat": r.seat, "summary": r.summary, "command": r.command, "args": r.args}
            for key, r in table.requests.items()
            if viewer.sees((r.seat,))
        }

    seats = {s.id: shapes.SeatView(name=s.name, role=s.role, revoked=s.revoked) for s in table.seats.values()}
    sessions = [
        shapes.SessionView(number=s.number, title=s.title, start=s.start, end=s.end) for s in table.sessions
    ]
    return {
        "table": [(EVERYONE, shapes.TableView(name=table.name, system=system))],
        "seats": [(EVERYONE, seats)],
        "sessions": [(EVERYONE, sessions)],
        "bookmarks": [(GMS, table.bookmarks)],
        "requests": for_each_viewer(((each.seat,) for each in table.requests.values()), requests),
    }


def _encounter(game: Game) -> ByAudience:
    turn = game.get(TURN)
    encounter = game.get(ENCOUNTERS, turn.encounter) if turn else None
    if turn is None or encounter is None:
        return [(EVERYONE, None)]
    witnesses = {each: enrolled(game, each).witnesses for each in encounter.characters}

    def variant(viewer: Viewer) -> shapes.EncounterView:
        order = [each for each, audience in witnesses.items() if viewer.sees(audience)]
        shown: shapes.EncounterView = {
            "id": encounter.id,
            "name": encounter.name,
            "round": turn.round,
            "order": order,
            "acting": turn.acting if turn.acting in order else None,
            "done": [each for each in turn.done if each in order],
        }
        if viewer.is_gm and encounter.lie_in_wait:
            shown["in_wait"] = [each for each in order if lies_in_wait(game, encounter, each)]
        return shown

    return for_each_viewer(witnesses.values(), variant)


def _prepared(game: Game) -> ByAudience:
    turn = game.get(TURN)
    waiting = [
        each for each in game.all(ENCOUNTERS).values() if each and not (turn and turn.encounter == each.id)
    ]
    return [
        (GMS, {each.id: shapes.PreparedView(name=each.name, characters=each.characters) for each in waiting})
    ]


def _map(game: Game) -> ByAudience:
    running = game.get(RUNNING)
    if running is None or game.get(LAYOUTS, running) is None:
        return [(EVERYONE, None)]
    return for_each_viewer(*map_variants(game, running))


def _clock(game: Game) -> ByAudience:
    return [(EVERYONE, shapes.ClockView(minute=game.get(CLOCK), text=clock_text(game.get(CLOCK))))]


def _options(game: Game) -> ByAudience:
    return [(EVERYONE, {name: option.of(game) for name, option in options_of(rules_of(game)).items()})]


def _homebrew(game: Game) -> ByAudience:
    marks = {
        shelf: {entry.name: sha256(canonical(to_plain(entry))).hexdigest()[:8] for entry in entries.values()}
        for shelf in rules_of(game).shelves
        if (entries := game.get(HOMEBREW, shelf.name))
    }
    rules = {"game": edition} if (edition := rules_of(game).edition(game)) else {}
    return [
        (GMS, {**rules, **{shelf.name: entries for shelf, entries in marks.items()}}),
        (
            EVERYONE,
            {**rules, **{shelf.name: entries for shelf, entries in marks.items() if not shelf.secret}},
        ),
    ]


GAME_PANELS: dict[str, Callable[[Game], ByAudience]] = {
    "encounter": _encounter,
    "prepared": _prepared,
    "map": _map,
    "prepared_maps": lambda game: [(GMS, prepared_maps(game))],
    "aftermath": aftermath_variants,
    "prepared_loot": lambda game: [(GMS, prepared_loot(game))],
    "clock": _clock,
    "options": _options,
    "sees_party": lambda game: [(GMS, sorted(game.all(SEES_PARTY)))] if game.all(SEES_PARTY) else [],
    "homebrew": _homebrew,
    "board": lambda game: [(GMS, rules_of(game).board(game))],
}
