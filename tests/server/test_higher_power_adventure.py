"""Four characters, from creation through a three-round fight to spending XP, over real sockets.

The same adventure is frozen in tests/fixtures/v1, as a GM's export with the GM's view beside it.
"""

import asyncio

from rollbook_domain.engine.state import replay
from rollbook_domain.systems.higher_power import advancement, targets
from rollbook_domain.systems.higher_power.content_types import ITEMS
from support.party import ANTON, VERA, sheet
from support.recorded import FrozenGame, replay_of
from support.servers import in_step
from support.tables import MemoryTable

FROZEN = FrozenGame("higher-power")

PACK = 'name = "Docks"\nitems = [{ name = "Flare Gun", skill = "Pistols", damage = "1d10" }]'
MIRA = sheet("Mira", QU=6, CH=3, skills={"Rifles": 8}, items=["Bolt-Action Rifle", "Flight Jacket"])
OSKAR = sheet("Oskar", QU=2, IN=2, IQ=6, RS=6, skills={"Medical": 8, "Pistols": 4}, items=["Flare Gun"])

# Health, Shock, Heroism and XP at the end, worked out from the rules and the faces below.
AT_THE_END = {"Vera": (11, 0, 0, 7), "Anton": (14, 0, 1, 0), "Mira": (11, 0, 1, 7), "Oskar": (6, 0, 1, 7)}


async def play(server, gm):
    """Returns the players."""
    players = [await server.invite(gm, name) for name in ("Ann", "Ben", "Cy", "Di")]
    ann, ben, cy, di = players

    async def do(seat, command, /, *faces, **args):
        await in_step(gm, *players)
        return await seat.command(command, args, faces=faces)

    await do(gm, "session.start", title="Trouble at the docks")
    await do(gm, "option.set", option="typed_dice", value=True)
    await do(gm, "pack.load", text=PACK)
    vera, anton, mira, oskar = party = [
        (await do(seat, "character.create", sheet=file))["character"]
        for seat, file in zip(players, (VERA, ANTON, MIRA, OSKAR), strict=True)
    ]
    await do(gm, "check.call", characters=party, skill="Perception", audience="secret")
    call = (await do(gm, "check.call", characters=[anton], attribute="MS", aid_limit=1))["calls"][anton]
    await do(di, "aid.offer", character=oskar, to=anton)
    assert (await do(ben, "check", character=anton, call=call))["target"] == 25 + 7
    await do(ann, "say", text="Someone is on the crane", to=[cy.seat])

    one, two = (await do(gm, "npc.add", opponent="Thug", count=2))["characters"]
    (sniper,) = (await do(gm, "npc.add", opponent="Marksman", hidden=True))["characters"]
    await do(gm, "encounter.start", name="The docks", characters=[*party, one, two, sniper])
    assert gm.view["encounter"]["order"] == [mira, vera, sniper, anton, one, two, oskar]

    async def turn(seat, attacker=None, target=None, *faces):
        if attacker:
            await do(seat, "attack", *faces, character=attacker, target=target)
        await do(seat, "turn.end")

    await turn(cy, mira, one, 20, 3, 4)
    await turn(ann, vera, one, 80)
    await turn(gm, sniper, oskar, 12, 2, 3)
    await turn(ben, anton, two, 9, 2)
    await turn(gm, one, anton, 5, 1)
    await turn(gm, two, mira, 70)
    await turn(di, oskar, two, 66)

    await do(gm, "character.reveal", character=sniper)
    await turn(cy, mira, sniper, 22, 3, 2)
    await do(ann, "attack", 41, character=vera, target=one)
    await do(ann, "heroism.spend", 2, 3, seq=ann.seq)
    await turn(ann)
    await turn(ben, anton, two, 90)
    await do(gm, "attack", 3, 6, character=two, target=mira)
    wrongly_hit = gm.seq
    await turn(gm)
    await turn(di)

    assert await do(gm, "undo", seq=wrongly_hit, reason="She was behind the crates") == {
        "seqs": [wrongly_hit]
    }
    assert (gm.view["encounter"]["round"], gm.view["encounter"]["acting"]) == (3, mira)
    await turn(cy, mira, two, 30, 4, 4)
    await do(gm, "encounter.end")
    for npc in (one, two, sniper):
        assert [each["name"] for each in gm.view["characters"][npc]["conditions"]] == ["Dead"]

    await do(gm, "item.give", character=sniper, to=oskar, item="Bolt-Action Rifle")
    await do(gm, "rest", characters=party)
    await do(gm, "xp.award", characters=party, amount=15)
    await in_step(gm, *players)
    await asyncio.gather(
        ann.command("xp.spend", {"character": vera, "skill": "Run"}),
        ben.command("xp.spend", {"character": anton, "attribute": "Build"}),
        cy.command("xp.spend", {"character": mira, "skill": "Rifles"}),
        di.command("xp.spend", {"character": oskar, "skill": "Medical"}),
    )
    await do(gm, "session.end")
    await in_step(gm, *players)
    return players


def ending(view):
    sheets = [each["sheet"] for each in view["characters"].values() if each["owner"]]
    return {each["name"]: (each["health"], each["shock"], each["heroism"], each["xp"]) for each in sheets}


async def test_the_adventure_plays_over_the_wire_and_replays_to_the_same_state(server, tmp_path):
    gm = await server.table("higher-power")
    for seat in (gm, *await play(server, gm)):
        assert seat.view == await seat.query("view")
    assert await replay_of(server, gm, tmp_path / "adventure.jsonl") == await gm.query("view")
    assert ending(gm.view) == AT_THE_END


def test_the_frozen_adventure_verifies_and_replays_to_its_recorded_view():
    assert ending(FROZEN.checked_replay()) == AT_THE_END


def test_a_change_of_the_rules_leaves_an_old_game_as_it_was_and_undo_still_works(monkeypatch):
    table = MemoryTable()
    commits = FROZEN.commits()
    before = replay(table.system, lambda: commits).game.facets

    monkeypatch.setattr(advancement, "attribute_price", lambda score: 1000)
    monkeypatch.setattr(advancement, "skill_price", lambda game, rating: 1000)
    monkeypatch.setattr(targets, "DOUBLES", ())
    monkeypatch.delitem(table.system.built_in[ITEMS.name], "bolt-action rifle")
    table.resume(commits)
    assert table.state.game.facets == before
    assert ending(table.gm.view) == AT_THE_END

    spend = next(each.seq for each in commits if each.deed.args.get("attribute") == "Build")
    table.gm("undo", seq=spend)
    assert ending(table.gm.view)["Anton"] == (12, 0, 1, 15)
    anton = commits[spend - 1].deed.args["character"]
    assert "costs 1000 XP" in table.gm.refused("xp.spend", character=anton, attribute="BD").message
