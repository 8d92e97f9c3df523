"""A table to try: an ambush at the aerodrome, paused in the second round."""

from collections.abc import Mapping

from rollbook_domain.sdk import Cell, JsonMap, Script, Step


def _sheet(name: str, scores: tuple[int, ...], skills: JsonMap, *items: str) -> JsonMap:
    return {
        "name": name,
        "attributes": dict(zip(("MS", "BD", "QU", "IQ", "IN", "RS", "PR", "CH"), scores, strict=True)),
        "skills": skills,
        "items": [{"name": item, "equipped": True} for item in items],
    }


_PILOT = _sheet(
    "Vera Okafor",
    (3, 4, 6, 4, 4, 3, 3, 3),
    {"Pistols": 8, "Pilot Airplane": 8, "Run": 6, "Perception": 6, "Stealth": 4, "Persuade": 4},
    "Revolver",
    "Flight Jacket",
)
_RIGGER = _sheet(
    "Anton Reyes",
    (6, 5, 4, 3, 5, 3, 2, 2),
    {"Bludgeons": 8, "Climb": 8, "Craft": 6, "Intimidate": 4, "Unarmed Fighting": 4},
    "Pipe Wrench",
    "Steel Helmet",
)

_HANGAR = (
    "################",
    "#......::......#",
    "#.##...::......#",
    "#.##...........#",
    "...............#",
    "..........~~...#",
    ".........~~~...#",
    "..........~....#",
    "#...::.......###",
    "#...::.......###",
    "################",
)


def _hangar(places: Mapping[str, Cell]) -> Script:
    yield Step("map.set", {"grid": "square", "columns": len(_HANGAR[0]), "rows": len(_HANGAR)})
    for mark, terrain in (("#", "wall"), (":", "rough"), ("~", "mud")):
        cells = [[x, y] for y, row in enumerate(_HANGAR) for x, each in enumerate(row) if each == mark]
        yield Step("map.paint", {"cells": cells, "terrain": terrain})
    yield Step("map.label", {"at": [10, 6], "text": "Spilt oil"})
    for character, cell in places.items():
        yield Step("map.place", {"character": character, "at": list(cell)})


def script() -> Script:
    yield Step("session.start", {"title": "The Midnight Zeppelin"})
    one = (yield Step("seat.invite", {"name": "Player One", "role": "player"}))["seat"]
    two = (yield Step("seat.invite", {"name": "Player Two", "role": "player"}))["seat"]
    vera = (yield Step("character.create", {"sheet": _PILOT}, one))["character"]
    anton = (yield Step("character.create", {"sheet": _RIGGER}, two))["character"]
    yield Step("xp.award", {"characters": [vera, anton], "amount": 12})
    yield Step("say", {"text": "The hangar doors stand open, and the zeppelin's engines are already warm."})
    yield Step("check", {"character": anton, "skill": "Climb", "label": "up the mooring mast"}, faces=(22,))
    yield Step("say", {"text": "I keep to the shadow of the fuel drums."}, one)
    thugs = (yield Step("npc.add", {"opponent": "Thug", "count": 2}))["characters"]
    (marksman,) = (yield Step("npc.add", {"opponent": "Marksman", "hidden": True}))["characters"]
    yield Step(
        "encounter.start", {"name": "Ambush in the hangar", "characters": [vera, anton, *thugs, marksman]}
    )
    yield from _hangar({vera: (5, 4), anton: (1, 6), thugs[0]: (12, 3), thugs[1]: (6, 5), marksman: (13, 1)})
    charges = {anton: [5, 5], thugs[0]: [6, 4]}
    turns = (
        (vera, thugs[0], (17, 4, 3)),
        (anton, thugs[1], (58,)),
        (marksman, anton, (24, 2, 3)),
        (thugs[0], vera, (81,)),
        (thugs[1], anton, (12, 3)),
    )
    for attacker, target, faces in turns:
        if attacker in charges:
            yield Step("move", {"character": attacker, "to": charges[attacker]})
        yield Step("attack", {"character": attacker, "target": target}, faces=faces)
        yield Step("turn.end", {})
