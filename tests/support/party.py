"""Higher Power characters whose numbers the rule tests work from."""


def sheet(name="Vera", *, skills=None, items=(), more=None, **scores):
    """Unless changed: Health 11, Initiative 5, Defense 5, Speed 25, Run 33 and Pistols 31."""
    return {
        "name": name,
        "attributes": {"MS": 3, "BD": 4, "QU": 5, "IQ": 4, "IN": 4, "RS": 3, "PR": 3, "CH": 4} | scores,
        "skills": {"Run": 8, "Pistols": 6} if skills is None else skills,
        "items": [{"name": item, "equipped": True} for item in items],
    } | (more or {})


VERA = sheet(items=["Revolver"])  # 2d4

# Health 15, Initiative 4, Defense 4, Climb 29, Bludgeons 28; the wrench does 1d6 + 2.
ANTON = sheet(
    "Anton", MS=5, BD=5, QU=3, IQ=3, RS=4, CH=3, skills={"Bludgeons": 8, "Climb": 4}, items=["Pipe Wrench"]
)


def make(seat, *name, **changes):
    """A GM's is made anyway, so that a test can choose any scores."""
    made = seat("character.create", sheet=sheet(*name, **changes), anyway=seat.viewer.is_gm)
    return made["character"]


def npcs(gm, **args):
    return gm("npc.add", **args)["characters"]
