"""Characters for Fallout's rule tests."""

AVERAGE = dict.fromkeys(("ST", "PE", "EN", "CH", "IN", "AG", "LK"), 5)
BOB = {
    "name": "Bob",
    "race": "Human",
    "traits": ["Bruiser"],
    "attributes": {"ST": 7, "PE": 6, "EN": 6, "CH": 5, "IN": 6, "AG": 7, "LK": 5},
    "tags": ["Small Guns", "Doctor", "Speech"],
    "specializations": {"Small Guns": {"area": "Pistols", "points": 15}},
}
PISTOL = {"Colt 6520": 1, "10mm JHP": 36}  # 1d6+6, and DR -10


def sheet_of(name="Bob", stats=None, **fields):
    """With every stat at 5: health 30, 7 AP, AC 5, Melee Damage 1, Critical Chance 5."""
    return {
        "name": name,
        "attributes": AVERAGE | (stats or {}),
        "tags": ["Barter", "Steal", "Gambling"],
        **fields,
    }


def make(
    gm,
    name="Bob",
    *,
    holding=(),
    carrying=(),
    perks=(),
    percents=None,
    level=1,
    owner=None,
    hidden=False,
    **fields,
):
    """Anyone at all, by the GM's leave. The first of `holding` is equipped, and guns start loaded."""
    things = [*_counted(holding), *_counted(carrying)]
    items = [
        {"name": n, "count": c, "equipped": bool(holding) and at == 0} for at, (n, c) in enumerate(things)
    ]
    sheet = sheet_of(name, items=items, progress={"perks": list(perks), "level": level}, **fields)
    seat = {"owner": owner.seat} if owner else {}
    who = gm("character.create", sheet=sheet, hidden=hidden, anyway=True, **seat)["character"]
    for skill, percent in (percents or {}).items():
        correct(gm, who, skill, percent)
    return who


def _counted(things):
    return things.items() if isinstance(things, dict) else [(name, 1) for name in things]


def correct(gm, who, value, to):
    gm("correct", character=who, value=value, to=to, reason="set up")


def npc(gm, opponent=None, **args):
    """By default, an average human with 200 health and no armor: AC 5."""
    named = {"opponent": opponent} if opponent else {"name": "Dummy", "health": 200}
    return gm("npc.add", **named | args)["characters"][0]


def panel(gm, who):
    return gm.view["characters"][who]


def wounds(gm, who):
    sheet = panel(gm, who)["sheet"]
    return sheet["max_health"] - sheet["health"]


def percent(gm, who, skill):
    return panel(gm, who)["sheet"]["skills"][skill]["percent"]


def points(gm, who):
    return panel(gm, who)["actions"]["action_points_left"]


def upkeep(gm, who, name):
    return next(each for each in panel(gm, who)["actions"]["upkeep"].values() if each["name"] == name)


def carried(gm, who):
    return {each["name"]: each["count"] for each in panel(gm, who)["inventory"]}


def equipped(gm, who):
    return [each["name"] for each in panel(gm, who)["inventory"] if each["equipped"]]


def odds(seat, who, target, aim=None, **args):
    aims = seat.ask("attack.odds", character=who, target=target, **args)["aims"]
    return next(each for each in aims if each["aim"] == aim)


def rolled(gm):
    """The newest commit's rolls, as purposes and faces."""
    return [(each["purpose"], *(die["face"] for die in each["dice"])) for each in gm.events("RollMade")]


def fight(gm, first, *others):
    gm("encounter.start", characters=[first, *others], first=first)


def on_a_map(gm, places):
    """A fight on an open map of 40 by 12 hexes. The first of them has the turn."""
    fight(gm, *places)
    gm("map.set", grid="hex", columns=40, rows=12)
    for who, at in places.items():
        gm("map.place", character=who, at=at)
