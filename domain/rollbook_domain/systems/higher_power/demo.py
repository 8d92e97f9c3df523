"""A table to try: an ambush at the aerodrome, paused in the second round."""

from rollbook_domain.sdk import JsonMap, Script, Step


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
    turns = (
        (vera, thugs[0], (17, 4, 3)),
        (anton, thugs[1], (58,)),
        (marksman, anton, (24, 2, 3)),
        (thugs[0], vera, (81,)),
        (thugs[1], anton, (12, 3)),
    )
    for attacker, target, faces in turns:
        yield Step("attack", {"character": attacker, "target": target}, faces=faces)
        yield Step("turn.end", {})
