import orjson
import pytest

from rollbook_clients.client import Refused
from rollbook_events import limits
from rollbook_server.handlers import exporting
from support.exports import (
    campaign,
    counts_of,
    downloaded,
    event_in,
    export_of,
    lines_in,
    made_into,
    rechained,
    uploaded,
    verdict_on,
)
from support.servers import running_server


async def test_a_players_export_first_reveals_the_dice_that_they_saw(server):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    await gm.command("roll", {"dice": "1d20"})
    assert counts_of(await downloaded(ann)) == {"verified": 1, "typed": 0, "withheld": 0, "unrevealed": 0}
    assert await downloaded(ann) == await downloaded(ann), "nothing awaits, so nothing more is logged"


async def test_a_spectators_export_reveals_nothing(server):
    gm = await server.table()
    watcher = await server.invite(gm, "Wes", "spectator")
    await gm.command("roll", {"dice": "1d20"})
    assert counts_of(await downloaded(watcher))["unrevealed"] == 1


async def test_a_secret_roll_retires_the_seeds_for_the_gm_and_not_for_a_player(server):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    rolled = await gm.send("roll", {"dice": "1d20", "audience": "gm"})
    assert verdict_on(await downloaded(ann)).header.commits == rolled.seq
    assert counts_of(await downloaded(gm))["verified"] == 1


@pytest.mark.parametrize("kind", ["markdown", "csv", "html"])
async def test_the_server_makes_a_document_as_it_is_made_from_that_seats_export(server, kind):
    gm = await server.table(demo=True)
    ann = await server.invite(gm, "Ann")
    await gm.command("say", {"text": "Zq7x", "to": []})
    for client, args in ((gm, {}), (ann, {}), (gm, {"player_safe": True})):
        text = (await downloaded(client, format=kind, session=1, **args)).decode()
        assert text == made_into(kind, await downloaded(client, **args), 1)
        assert ("Zq7x" in text) == ("Marksman" in text) == (client is gm and not args)


async def test_a_commit_longer_than_a_frame_comes_in_pieces_that_split_no_character(server):
    lines = lines_in(export_of(campaign().gm))
    event_in(lines[campaign().at["1d20"]], "RollMade")["words"]["text"] = '"😀\\' * 200_000
    gm = await uploaded(server, rechained(lines))
    await gm.query("export.start")
    pieces = [await gm.query("export.next")]
    while not pieces[-1]["last"]:
        pieces.append(await gm.query("export.next"))
    assert max(len(orjson.dumps(piece)) for piece in pieces) < limits.FRAME_BYTES
    assert verdict_on("".join(piece["text"] for piece in pieces).encode()).header.commits == gm.seq


async def test_the_pieces_of_an_export_do_not_count_against_the_rate_limit(shared_redis, monkeypatch):
    monkeypatch.setattr(exporting, "PIECE_BYTES", 100)
    async with running_server(redis=shared_redis.url, commands_per_second=5) as server:
        assert len(await downloaded(await server.table(demo=True))) > 200 * exporting.PIECE_BYTES


async def test_play_goes_on_during_an_export_and_is_not_in_it(server):
    gm = await server.table()
    said = await gm.send("say", {"text": "Take this back"})
    begun = await gm.query("export.start")
    await gm.command("text.withdraw", {"seq": said.seq})
    data = (await gm.query("export.next"))["text"].encode()
    assert verdict_on(data).header.commits == begun["seq"] == said.seq
    assert b"Take this back" not in data


async def test_an_export_that_is_not_under_way_or_cannot_be_made_is_refused(server):
    gm = await server.table()
    await downloaded(gm)
    for name, args, cause in (
        ("export.next", {}, "No export is under way"),
        ("export.start", {"format": "pdf"}, "must be jsonl"),
        ("export.start", {"format": "html", "session": 4}, "no game session 4"),
        ("export.start", {"session": 1}, "only from its start"),
    ):
        with pytest.raises(Refused, match=cause):
            await gm.query(name, args)


async def test_ending_a_game_session_writes_a_backup_with_its_dice_revealed(server):
    gm = await server.table(demo=True)
    await gm.command("roll", {"dice": "1d20", "audience": "gm"})
    ended = await gm.send("session.end")
    (backup,) = (server.services.settings.data / "backups").iterdir()
    assert backup == server.services.settings.data / ended.result["backup"]
    assert backup.read_bytes() == await downloaded(gm)
    assert counts_of(backup.read_bytes())["verified"] == 1


async def test_a_backup_that_cannot_be_written_is_told_and_the_session_still_ends(server):
    (server.services.settings.data / "backups").write_text("in the way")
    gm = await server.table(demo=True)
    assert "could not be written" in (await gm.command("session.end"))["warning"]
    assert gm.view["sessions"][0]["end"] == gm.seq


async def test_a_fork_verifies_and_keeps_text_withdrawn_though_it_branches_before_the_withdrawal(server):
    gm = await server.table(demo=True)
    said = await gm.send("say", {"text": "Take this back [[1d6]]"})
    await gm.command("text.withdraw", {"seq": said.seq})
    fork = await server.join((await gm.command("fork", {"at": said.seq}))["token"])
    data = await downloaded(fork)
    assert counts_of(data)["verified"] == 1
    assert b"Take this back" not in data
    assert "Take this back" not in str(await fork.query("log", {"after": said.seq - 1}))
