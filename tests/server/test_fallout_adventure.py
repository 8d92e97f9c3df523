"""A night of Fallout over the wire, and the export of it that later versions must still replay."""

import pytest

from rollbook_clients.client.errors import AgainstTheRules
from rollbook_domain.systems.fallout.combat import critical_hits
from support.recorded import FrozenGame, holds, replay_of
from support.servers import in_step
from support.tables import MemoryTable

FROZEN = FrozenGame("fallout")

GHOUL = """
system = "fallout"
name = "Doc"
race = "Ghoul"
attributes = { ST = 4, PE = 7, EN = 5, CH = 4, IN = 8, AG = 6, LK = 6 }
tags = ["First Aid", "Doctor", "Repair and Building"]
items = [{ name = "Colt 6520", equipped = true }, { name = "10mm JHP", count = 20 }, "First Aid Book",
         { name = "Electronic Parts", count = 5 }]
"""
GUNNER = {
    "name": "Mags",
    "attributes": {"ST": 6, "PE": 8, "EN": 6, "CH": 3, "IN": 4, "AG": 8, "LK": 5},
    "tags": ["Small Guns", "Sneak", "Throwing"],
    "specializations": {"Small Guns": {"area": "Sub-machine Guns", "points": 15}},
    "items": [{"name": "H&K MP-9", "equipped": True}, {"name": "10mm JHP", "count": 40}],
}
# Health, maximum, level, skill points, Small Guns, and the rounds in the gun.
AT_THE_END = {"Doc": (39, 39, 3, 42, 29, 11), "Mags": (44, 45, 3, 16, 62, 30)}


async def play(server, gm):
    ann, ben = [await server.invite(gm, name) for name in ("Ann", "Ben")]

    async def do(seat, name, *faces, **args):
        await in_step(gm, ann, ben)
        return await seat.command(name, args, faces=faces)

    await do(gm, "session.start", title="Water rights")
    await do(gm, "option.set", option="typed_dice", value=True)
    doc = (await do(ann, "character.create", text=GHOUL, filename="doc.toml"))["character"]
    mags = (await do(ben, "character.create", sheet=GUNNER))["character"]
    (raider,) = (await do(gm, "npc.add", opponent="Raider"))["characters"]
    (rat,) = (await do(gm, "npc.add", opponent="Giant Rat"))["characters"]
    await do(ben, "check", character=mags, skill="Sneak", label="past the pumps")
    await do(gm, "encounter.start", characters=[doc, mags, raider, rat])

    # Mags is 87 with her gun, and the raider's AC is 14. Two bullets of five do 9 each.
    burst = await do(
        ben, "attack", 40, 80, 73, 74, 90, 4, 4, character=mags, target=raider, rounds=5, distance=10
    )
    assert burst == {"roll": 40, "success": True, "critical": False, "hits": 2}
    await do(ben, "turn.end")
    await do(ann, "attack", 98, 7, character=doc, target=rat, distance=4)
    with pytest.raises(AgainstTheRules, match="jammed"):
        await do(ann, "attack", character=doc, target=rat)
    await do(ann, "turn.end")
    await do(gm, "attack", 30, 6, character=raider, target=mags)
    await do(gm, "turn.end")
    await do(gm, "attack", 90, character=rat, target=doc)
    await do(gm, "turn.end")

    # She names the wrong target, and the GM moves the shot with its dice: triple damage to the head.
    await do(ben, "attack", 20, 3, character=mags, target=rat, aim="head")
    await in_step(gm, ben)
    amended = await do(gm, "amend", seq=gm.seq, args={"target": raider})
    assert amended == {"roll": 20, "success": True, "critical": True, "target": 33, "damage": 24}
    await do(ben, "turn.end")
    await do(ann, "attack", 20, 4, character=doc, target=rat, weapon="Kick")
    await do(gm, "undo", reason="The rat has run off")
    await do(gm, "encounter.end")
    assert [each["name"] for each in gm.view["characters"][raider]["conditions"]] == ["Dead"]

    await do(ann, "item.remove", character=doc, item="10mm JHP")
    await do(ann, "reload", character=doc)
    await do(ben, "reload", character=mags)
    assert (await do(ann, "treat", 65, 9, 5, character=doc, patient=mags))["healed"] == 9
    assert not (await do(ann, "build", 10, character=doc, item="Computer"))["success"]
    with pytest.raises(AgainstTheRules, match="until tomorrow"):
        await do(ann, "build", character=doc, item="Computer")
    await do(gm, "rest", characters=[doc, mags], hours=6)
    await do(gm, "xp.award", characters=[doc, mags], amount=3000)
    await do(ben, "skill.raise", character=mags, skill="Small Guns", points=10)
    await do(ben, "perk.take", character=mags, perk="Earlier Sequence")
    await do(gm, "session.end")
    await in_step(gm, ann, ben)
    return ann, ben


def ending(view):
    def figures(sheet, actions):
        counts = (sheet[key] for key in ("health", "max_health", "level", "skill_points"))
        (gun,) = actions["upkeep"].values()
        return (*counts, sheet["skills"]["Small Guns"]["percent"], gun["loaded"])

    return {c["name"]: figures(c["sheet"], c["actions"]) for c in view["characters"].values() if c["owner"]}


async def test_the_adventure_plays_over_the_wire_and_replays_to_the_same_state(server, tmp_path):
    gm = await server.table("fallout")
    for seat in (gm, *await play(server, gm)):
        assert seat.view == await seat.query("view")
    assert await replay_of(server, gm, tmp_path / "adventure.jsonl") == await gm.query("view")
    assert ending(gm.view) == AT_THE_END


def test_the_frozen_adventure_verifies_and_replays_to_its_recorded_view():
    assert ending(FROZEN.checked_replay()) == AT_THE_END


def test_a_change_of_the_rules_or_the_content_leaves_the_frozen_adventure_as_it_was(monkeypatch):
    table = MemoryTable("fallout")
    monkeypatch.setitem(critical_hits.AIMED, "head", critical_hits.NORMAL_HIT)
    for shelf, name in (("items", "h&k mp-9"), ("races", "ghoul"), ("perks", "earlier sequence")):
        monkeypatch.delitem(table.system.built_in[shelf], name)
    table.resume(FROZEN.commits())
    assert holds(table.gm.view["characters"], FROZEN.view["characters"])
