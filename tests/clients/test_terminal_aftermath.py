"""Clearing up after a fight in the terminal."""

import asyncio

from support.servers import in_step
from support.terminals import terminal_at


async def test_two_who_reach_for_the_last_thing_at_once_do_not_both_get_it(server):
    gm = await terminal_at(server, await server.table(demo=True))
    link = await gm.client.query("seat.link", {"seat": gm.id_of("Player One")})
    player = await terminal_at(server, await server.join(link["token"]))
    assert "no fight to clear up" in await player.mistype("/aftermath")
    for line in ("/loot.add Medal text=Tin", "/damage Thug 1 100", "/encounter.end"):
        await gm.type(line)
    await in_step(gm.client, player.client)
    shown = await player.type("/aftermath")
    assert "  Thug 1  dead" in shown and "  Medal" in shown and "  Pipe Wrench" in shown
    assert "Marksman" not in shown

    reaching = player.session.enter("/take medal"), gm.session.enter('/take Medal character="Thug 2"')
    assert sorted(await asyncio.gather(*reaching)) == [False, True]
    assert "no medal left" in " ".join(gm.complaints + player.complaints).lower()
    assert "Vera Okafor takes Pipe Wrench from the pile" in await player.type("/take all")
