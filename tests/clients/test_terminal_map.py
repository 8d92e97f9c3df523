"""The map in the terminal. In the demo, Vera has the turn, and a hidden marksman is at 13,1."""

import pytest

from support.servers import in_step
from support.terminals import terminal_at


@pytest.fixture
async def gm(server):
    return await terminal_at(server, await server.table(demo=True))


@pytest.fixture
async def player(server, gm):
    link = await gm.client.query("seat.link", {"seat": gm.id_of("Player One")})
    return await terminal_at(server, await server.join(link["token"]))


async def test_a_map_is_laid_out_and_drawn_with_each_seats_secrets(gm, player):
    for line in (
        "/map.remove",
        "/map.set hex 6 3",
        "/map.paint 3,0..3,1;0,2 wall",
        "/map.paint 1,2 mud",
        "/map.place Vera 1,1",
        "/map.place Thug 1 (5, 0)",
        "/map.place Marksman 4,2",
        "/map.label 2,2 text=Trap secret=yes",
    ):
        await gm.type(line)
    await in_step(gm.client, player.client)
    assert (await player.type("/map")).splitlines() == [
        "    0",
        "    0 1 2 3 4 5",
        "  0 . . . # . T",
        "  1  . V . # . .",
        "  2 # ~ . . . .",
        "# wall  : rough  ~ mud  & several",
        "V Vera Okafor at 1,1",
        "T Thug 1 at 5,0",
    ]
    drawn = await gm.type("/map")
    assert "  2 # ~ * . M ." in drawn and "M Marksman (hidden) at 4,2\n* Trap (secret) at 2,2" in drawn
    assert "no character called Marksman" in await player.mistype("/map Marksman")

    assert "Vera Okafor goes from 1,1 to 4,2" in await player.type("/go 4,2")
    await in_step(gm.client, player.client)
    await gm.session.caught_up()
    assert gm.shown[-1] == "Vera Okafor walked into Marksman, unseen" and "Marksman" not in str(player.shown)
    assert "  2 # ~ * . & ." in await gm.type("/map")
    assert "Player One points at 2,0" in await player.type("/ping 2, 0")


async def test_the_largest_map_is_drawn_around_a_cell_or_a_character(gm, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    await gm.type("/map.set square 200 200")
    await gm.type("/map.place Anton 199,199")
    for around in ("Anton", "190,190"):
        lines = (await gm.type(f"/map {around}")).splitlines()
        assert max(map(len, lines)) < 80 and lines[31].startswith("199 ") and lines[31].endswith(". A")
        assert lines[-1].startswith("4 more out of view")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("/go north", "Say to which cell"),
        ("/ping 4", "such as 6,4, not 4"),
        ("/ping 50,1", "50,1 is off the map"),
        ("/map.paint 0,0..999,999 wall", "not 999,999"),
    ],
)
async def test_a_bad_cell_is_refused_with_its_cause(gm, line, complaint):
    assert complaint in await gm.mistype(line)
