"""The panels of a view. Each lists its faces, narrowest audience first; a viewer gets the first they may."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256

from rollbook_domain.characters.calls import CALLS
from rollbook_domain.characters.conditions import CONDITIONS
from rollbook_domain.characters.health import hurt
from rollbook_domain.characters.inventory import EQUIPPED, INVENTORY
from rollbook_domain.characters.roster import GM_NOTES, NOTES, enrolled
from rollbook_domain.encounters.order import ENCOUNTERS, TURN
from rollbook_domain.encounters.time import CLOCK
from rollbook_domain.engine.game import Game, derived
from rollbook_domain.engine.table import Table
from rollbook_domain.homebrew.catalogue import HOMEBREW
from rollbook_domain.homebrew.options import options_of
from rollbook_domain.views import shapes
from rollbook_events.audience import A_BYSTANDER, A_GM, EVERYONE, GMS, Audience, Viewer
from rollbook_events.chain import canonical
from rollbook_events.codec import to_plain
from rollbook_events.encounters import clock_text
from rollbook_events.plain import JsonMap

Faces = Sequence[tuple[Audience, object]]


def _for_each_viewer(audiences: Iterable[Audience], face: Callable[[Viewer], object]) -> Faces:
    seats = sorted({seat for audience in audiences for seat in audience or ()})
    named = [((seat,), face(Viewer(seat, is_gm=False))) for seat in seats]
    return [(GMS, face(A_GM)), *named, (EVERYONE, face(A_BYSTANDER))]


def table_panels(table: Table, system: str) -> dict[str, Faces]:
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
        "requests": _for_each_viewer(((each.seat,) for each in table.requests.values()), requests),
    }


def _encounter(game: Game) -> Faces:
    turn = game.get(TURN)
    encounter = game.get(ENCOUNTERS, turn.encounter) if turn else None
    if turn is None or encounter is None:
        return [(EVERYONE, None)]
    witnesses = {each: enrolled(game, each).witnesses for each in encounter.characters}

    def face(viewer: Viewer) -> shapes.EncounterView:
        order = [each for each, audience in witnesses.items() if viewer.sees(audience)]
        return {
            "id": encounter.id,
            "name": encounter.name,
            "round": turn.round,
            "order": order,
            "acting": turn.acting if turn.acting in order else None,
            "done": [each for each in turn.done if each in order],
        }

    return _for_each_viewer(witnesses.values(), face)


def _prepared(game: Game) -> Faces:
    turn = game.get(TURN)
    waiting = [
        each for each in game.all(ENCOUNTERS).values() if each and not (turn and turn.encounter == each.id)
    ]
    return [
        (GMS, {each.id: shapes.PreparedView(name=each.name, characters=each.characters) for each in waiting})
    ]


def _clock(game: Game) -> Faces:
    return [(EVERYONE, shapes.ClockView(minute=game.get(CLOCK), text=clock_text(game.get(CLOCK))))]


def _options(game: Game) -> Faces:
    return [(EVERYONE, {name: option.of(game) for name, option in options_of(game.system).items()})]


def _homebrew(game: Game) -> Faces:
    marks = {
        shelf: {entry.name: sha256(canonical(to_plain(entry))).hexdigest()[:8] for entry in entries.values()}
        for shelf in game.system.shelves
        if (entries := game.get(HOMEBREW, shelf.name))
    }
    return [
        (GMS, {shelf.name: entries for shelf, entries in marks.items()}),
        (EVERYONE, {shelf.name: entries for shelf, entries in marks.items() if not shelf.secret}),
    ]


GAME_PANELS: dict[str, Callable[[Game], Faces]] = {
    "encounter": _encounter,
    "prepared": _prepared,
    "clock": _clock,
    "options": _options,
    "homebrew": _homebrew,
    "board": lambda game: [(GMS, game.system.board(game))],
}


@derived
def _standing(game: Game, character: str) -> tuple[dict[str, object], dict[str, object]]:
    """What seldom changes of a character: as a bystander sees it, and as a keeper does."""
    who = enrolled(game, character)
    conditions = [
        (
            c.visible,
            shapes.ConditionView(
                id=c.id,
                name=c.name,
                turns=c.turns,
                until=None if c.until is None else clock_text(c.until),
                helpless=c.helpless,
            ),
        )
        for c in game.get(CONDITIONS, character)
    ]
    public: dict[str, object] = {
        "name": who.name,
        "owner": who.owner,
        "borrower": who.borrower,
        "retired": who.retired,
        "conditions": [shown for visible, shown in conditions if visible],
        "calls": [
            shapes.CallView(
                id=c.id,
                about=c.about,
                modifier=c.modifier,
                target=c.target,
                aid_limit=c.aid_limit,
                blind=c.blind,
            )
            for c in game.get(CALLS, character)
        ],
    }
    private = {"conditions": [shown for _, shown in conditions], "hidden": who.hidden}
    return public, {**public, **private, "notes": game.get(NOTES, character)}


@derived
def _inventory(game: Game, character: str) -> list[shapes.PossessionView]:
    equipped = game.get(EQUIPPED, character)
    return [
        {
            "id": held.id,
            "name": held.item.name,
            "text": held.item.text,
            "figures": game.system.describe_item(game, held),
            "count": held.count,
            "equipped": held.id in equipped,
        }
        for held in game.get(INVENTORY, character).values()
    ]


@derived
def _sheet(game: Game, character: str) -> JsonMap:
    return game.system.sheet(game, enrolled(game, character))


@derived
def _actions(game: Game, character: str) -> JsonMap:
    return game.system.actions(game, enrolled(game, character))


def character_panel(game: Game, character: str) -> Faces:
    who = enrolled(game, character)
    public, private = _standing(game, character)
    looks = hurt(game, character)
    whole = {**private, "hurt": looks}
    # A campaign gathers retired NPCs without end, and a join must not grow with them.
    if who.owner or not who.retired:
        whole["sheet"] = _sheet(game, character)
        whole["actions"] = _actions(game, character)
        whole["inventory"] = _inventory(game, character)
    gm_notes = game.get(GM_NOTES, character)
    return [
        (GMS, {**whole, "gm_notes": gm_notes} if gm_notes else whole),
        (who.keepers, whole),
        (who.witnesses, {**public, "hurt": looks}),
    ]
