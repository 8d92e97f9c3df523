"""The journal in the terminal."""

from support.servers import in_step
from support.terminals import terminal_at


async def test_a_file_becomes_a_page_that_is_shared_found_and_read(server, tmp_path):
    gm = await terminal_at(server, await server.table())
    ann = await terminal_at(server, await server.invite(gm.client, "Ann"))
    file = tmp_path / "A letter.md"
    for text in ("First draft", "Meet at dawn\r\n\x1b[2JBring rope"):
        file.write_text(text)
        await gm.type(f"/write {file}")
    assert "no page called" in await ann.mistype("/page A letter")
    assert "to=all" in await gm.mistype("/share a letter")
    await gm.type("/share a letter to=ann")
    await in_step(gm.client, ann.client)
    heading, *lines = (await ann.type("/page a letter")).splitlines()
    assert heading.startswith("A letter") and lines == ["  | Meet at dawn", "  | \ufffd[2JBring rope"]
    assert await ann.type("/journal") == heading
    assert await ann.type("/journal DAWN") == f"{heading}\n  Meet at dawn"
