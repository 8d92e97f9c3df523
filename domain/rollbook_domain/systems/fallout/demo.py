"""A table to try: raiders at a pumping station, paused in the second round."""

from collections.abc import Mapping

from rollbook_domain.sdk import Cell, JsonMap, Script, Step

_GUNNER: JsonMap = {
    "name": "Mags Calloway",
    "traits": ["Gifted"],
    "attributes": {"ST": 6, "PE": 8, "EN": 6, "CH": 5, "IN": 6, "AG": 9, "LK": 7},
    "tags": ["Small Guns", "Sneak", "Lockpick"],
    "specializations": {"Small Guns": {"area": "Sub-machine Guns", "points": 10}},
    "items": [
        {"name": "H&K MP-9", "equipped": True},
        {"name": "Leather Armor", "equipped": True},
        {"name": "10mm JHP", "count": 90},
        {"name": "Frag Grenade", "count": 2},
        {"name": "Stimpak", "count": 2},
        "Knife",
    ],
}
_MEDIC: JsonMap = {
    "name": "Doc Ashby",
    "race": "Ghoul",
    "traits": ["Good Natured"],
    "attributes": {"ST": 5, "PE": 7, "EN": 5, "CH": 3, "IN": 8, "AG": 6, "LK": 6},
    "tags": ["First Aid", "Doctor", "Small Guns"],
    "specializations": {"Small Guns": {"area": "Pistols", "points": 12}},
    "items": [
        {"name": "Colt 6520", "equipped": True},
        {"name": "Leather Jacket", "equipped": True},
        {"name": "10mm JHP", "count": 36},
        {"name": "Stimpak", "count": 3},
        "Doctor's Bag",
        "First Aid Book",
    ],
}

_STATION = (
    "..#......#######",
    "..#......#.....#",
    "..#..::..#.....#",
    "..#..::..###..##",
    "................",
    "..:.............",
    "..:....::.......",
    "................",
    "..#.............",
    "..#.....~~......",
    "..#....~~~~..##.",
    "..#.##..~~~.###.",
    "..#.##...~...##.",
    "..#.............",
)
_LABELS = {"Cut fence": (1, 6), "Pump house": (12, 1), "Leak": (9, 10), "Water tank": (13, 11)}


def _station(places: Mapping[str, Cell]) -> Script:
    yield Step("map.set", {"grid": "hex", "columns": len(_STATION[0]), "rows": len(_STATION)})
    for mark, terrain in (("#", "wall"), (":", "rough"), ("~", "mud")):
        cells = [[x, y] for y, row in enumerate(_STATION) for x, each in enumerate(row) if each == mark]
        yield Step("map.paint", {"cells": cells, "terrain": terrain})
    for text, cell in _LABELS.items():
        yield Step("map.label", {"at": list(cell), "text": text})
    for character, cell in places.items():
        yield Step("map.place", {"character": character, "at": list(cell)})


def _attack(who: str, target: str, faces: tuple[int, ...], **how: str | int) -> Step:
    return Step("attack", {"character": who, "target": target, **how}, faces=faces)


def _move(who: str, to: Cell) -> Step:
    return Step("move", {"character": who, "to": list(to)})


def script() -> Script:
    yield Step("session.start", {"title": "Water Rights"})
    one = (yield Step("seat.invite", {"name": "Player One", "role": "player"}))["seat"]
    two = (yield Step("seat.invite", {"name": "Player Two", "role": "player"}))["seat"]
    mags = (yield Step("character.create", {"sheet": _GUNNER}, one))["character"]
    doc = (yield Step("character.create", {"sheet": _MEDIC}, two))["character"]
    yield Step("xp.award", {"characters": [mags, doc], "amount": 3000})
    yield Step("say", {"text": "The pumps are running, and somebody has cut the fence."})
    yield Step("check", {"character": mags, "skill": "Sneak", "label": "along the pipes"}, faces=(71,))
    yield Step("say", {"text": "So much for the quiet way."}, two)
    raiders = (yield Step("npc.add", {"opponent": "Raider", "count": 2}))["characters"]
    yield Step("item.add", {"character": raiders[0], "item": "Throwing Knife", "equipped": True})
    (dog,) = (yield Step("npc.add", {"opponent": "Feral Dog"}))["characters"]
    (sniper,) = (yield Step("npc.add", {"opponent": "Raider Sniper", "hidden": True}))["characters"]
    fight = {"name": "The pumping station", "characters": [mags, doc, *raiders, dog, sniper]}
    yield Step("encounter.start", fight, faces=(7, 3))
    yield from _station(
        {mags: (4, 5), doc: (4, 8), raiders[0]: (12, 5), raiders[1]: (11, 7), dog: (6, 8), sniper: (15, 8)}
    )
    turns = (
        [_attack(sniper, doc, (88,))],
        [_attack(mags, raiders[0], (21, 90, 44, 77, 83, 4, 2), rounds=5)],
        [_attack(doc, dog, (12, 2, 3), aim="legs")],
        [_attack(raiders[0], mags, (98, 7), weapon="Throwing Knife"), _move(raiders[0], (11, 4))],
        [_move(raiders[1], (10, 7)), _attack(raiders[1], doc, (30, 2))],
        [_move(dog, (5, 8)), _attack(dog, doc, (85,))],
        [_attack(sniper, mags, (93,))],
    )
    for steps in turns:
        for step in steps:
            _ = yield step
        yield Step("turn.end", {})
