"""Opening a table with a starter's file, and playing that file's `demo`."""

from string import ascii_lowercase, digits

from rollbook_domain.sdk import Script, Step
from rollbook_domain.systems.custom.checks import callable_names
from rollbook_domain.systems.custom.definition.file_format import DemoSpec
from rollbook_domain.systems.custom.definition.reader import read_game
from rollbook_domain.systems.custom.state import packaged

_PLAYERS = ("Player One", "Player Two", "Player Three", "Player Four")
_TERRAIN = {"#": "wall", ":": "rough", "~": "mud"}


def setup(starter: str) -> Script:
    yield Step("game.load", {"text": packaged(starter).source, "filename": packaged(starter).filename})


def _lay_out(demo: DemoSpec, places: dict[str, str]) -> Script:
    rows = demo.map.split()
    cells = [(mark, [x, y]) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    yield Step("map.set", {"grid": demo.grid, "columns": len(rows[0]), "rows": len(rows)})
    for mark, terrain in _TERRAIN.items():
        if painted := [cell for each, cell in cells if each == mark]:
            yield Step("map.paint", {"cells": painted, "terrain": terrain})
    for mark, cell in cells:
        if mark in places:
            yield Step("map.place", {"character": places[mark], "at": cell})


def script(starter: str) -> Script:
    """On the map, the characters stand at 1, 2 and so on, and the opponents at a, b and so on."""
    game = read_game(packaged(starter).source, packaged(starter).filename)
    demo, party, foes = game.spec.demo, [], []
    assert demo
    yield from setup(starter)
    yield Step("session.start", {"title": demo.title})
    for player, sheet in zip(_PLAYERS, game.characters, strict=False):
        seat = (yield Step("seat.invite", {"name": player, "role": "player"}))["seat"]
        party.append((yield Step("character.create", {"sheet": sheet}, seat))["character"])
    yield Step("say", {"text": demo.text})
    yield Step("check", {"character": party[0], "field": callable_names(game)[0]})
    for names, hidden in ((demo.opponents, False), (demo.hidden, True)):
        for name in dict.fromkeys(names):
            made = yield Step("npc.add", {"opponent": name, "count": names.count(name), "hidden": hidden})
            foes += made["characters"]
    yield Step("encounter.start", {"name": demo.title, "characters": [*party, *foes]})
    places = [*zip(digits[1:], party, strict=False), *zip(ascii_lowercase, foes, strict=False)]
    yield from _lay_out(demo, dict(places))
