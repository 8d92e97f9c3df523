"""Pages on a real server: their pictures, their age, and how they travel with a table."""

import pytest

from rollbook_clients.client import NotFound, fetch_picture, upload_picture
from rollbook_server import limits
from support.exports import downloaded, lines_in, uploaded, verdict_on
from support.pictures import plain_file


async def pictured(author, number):
    picture = (await upload_picture(author, plain_file(number))).picture
    written = {"title": f"Page {number}", "text": f"Words {number} ![](picture:{picture})"}
    return (await author.command("page.write", written))["page"], picture, written


async def pictures_exported(client):
    export = await downloaded(client)
    assert verdict_on(export)
    return {line["picture"] for line in lines_in(export) if "picture" in line}


async def test_a_pages_picture_is_served_and_exported_only_to_its_readers(server):
    gm = await server.table()
    ann, bob = await server.invite(gm, "Ann"), await server.invite(gm, "Bob")
    page, picture, written = await pictured(gm, 1)
    await gm.command("page.share", {"page": page, "to": [ann.seat]})
    assert await fetch_picture(ann, picture)
    with pytest.raises(NotFound):
        await bob.command("page.write", written)
    with pytest.raises(NotFound):
        await fetch_picture(bob, picture)
    assert (await pictures_exported(ann), await pictures_exported(bob)) == ({picture}, set())
    await gm.command("page.withdraw", {"page": page})
    with pytest.raises(NotFound):
        await fetch_picture(ann, picture)
    assert await pictures_exported(ann) == set()


async def test_a_player_reads_shares_and_saves_a_page_from_beyond_their_reach(server, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_REACH", 1)
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    page, picture, written = await pictured(ann, 2)
    for _ in range(5):
        await gm.command("say", {"text": "Time passes"})
    await gm.query("picture.remove", {"picture": picture})
    await ann.command("page.share", {"page": page})
    assert (await ann.query("page.read", {"page": page}))["text"] == written["text"]
    await ann.command("page.write", {**written, "page": page})


async def test_pages_survive_a_fork_and_an_import_but_a_withdrawn_one_does_not_come_back(server):
    gm = await server.table()
    page, picture, written = await pictured(gm, 3)
    gone, *_ = await pictured(gm, 4)
    before = gm.seq
    await gm.command("page.withdraw", {"page": gone})
    fork = await server.join((await gm.command("fork", {"name": "What if", "at": before}))["token"])
    for copy in (fork, await uploaded(server, await downloaded(gm))):
        assert [each["page"] for each in (await copy.query("page.list"))["pages"]] == [page]
        assert (await copy.query("page.read", {"page": page}))["text"] == written["text"]
        assert await fetch_picture(copy, picture)
        assert b"Words 4" not in await downloaded(copy)
