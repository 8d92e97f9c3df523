from base64 import b64encode

import pytest
import redis.asyncio

from rollbook_clients.client import Host, Refused
from rollbook_server.handlers import provisioning, transfer
from rollbook_server.handlers.importing import IMPORT_BYTES
from support import outside_verifier
from support.exports import (
    WITHDRAWN,
    campaign,
    counts_of,
    downloaded,
    event_in,
    export_of,
    file_of,
    lines_in,
    rechained,
    uploaded,
    verdict_on,
)
from support.forgeries import forged, saved_again
from support.servers import HOST_KEY, until


@pytest.fixture
async def new_keys(shared_redis):
    """What has appeared in the store since the test began, published or not."""
    async with redis.asyncio.from_url(shared_redis.url) as store:
        before = set(await store.keys("rollbook:{*"))

        async def since():
            return set(await store.keys("rollbook:{*")) - before

        yield since


async def test_an_imported_table_has_the_same_views_log_and_history(server):
    played = campaign()
    gm = await uploaded(server, export_of(played.gm))
    assert gm.seat == played.gm.seat
    assert gm.view == outside_verifier.parse(outside_verifier.C(played.gm.view))
    undone = (await gm.query("log", {"after": played.at["undone"] - 1, "limit": 1}))["commits"][0]
    assert undone["struck"]
    assert (await gm.command("undo"))["seqs"] == [played.at["unrevealed"]]
    assert (await gm.command("redo"))["seqs"] == [played.at["unrevealed"]]
    again = await downloaded(gm)
    assert again.splitlines()[1 : played.table.seq + 1] == export_of(played.gm).splitlines()[1:-1]


async def test_an_import_has_new_tokens_and_new_dice_and_counts_the_old_seeds_rolls_as_unrevealed(server):
    first = await server.table()
    ann = await server.invite(first, "Ann")
    gm = await uploaded(server, await downloaded(first), name="Second")
    assert gm.view["table"]["name"] == "Second"
    assert (await gm.query("seat.link", {"seat": ann.seat}))["token"] != ann.token
    with pytest.raises(Refused):
        await server.join(first.token.replace(first.table, gm.table))
    await first.command("dice.reveal")
    rolls = [(await each.send("roll", {"dice": "5d1000000"}, id="same")).result for each in (first, gm)]
    assert rolls[0] != rolls[1]

    gm = await uploaded(server, export_of(campaign().gm))
    await gm.command("roll", {"dice": "1d6"})
    data = await downloaded(gm)
    assert verdict_on(data).stranded_rolls == counts_of(data)["unrevealed"] == 1
    assert outside_verifier.verify(data) == counts_of(data)


async def test_a_command_sent_before_the_export_is_still_a_repeat_after_the_import(server):
    first = await server.table()
    rolled = await first.send("roll", {"dice": "1d1000000"}, id="once")
    gm = await uploaded(server, await downloaded(first))
    assert await gm.send("roll", {"dice": "1d1000000"}, id="once") == rolled


async def test_withdrawn_text_stays_withdrawn(server):
    gm = await uploaded(server, export_of(campaign().gm))
    log = await gm.query("log", {"after": campaign().at["withdrawn"] - 1})
    assert log["commits"][0]["events"][0]["withdrawn"]
    assert WITHDRAWN not in str(log) + (await downloaded(gm)).decode()


async def test_how_the_file_was_saved_changes_nothing(server):
    for data in saved_again(export_of(campaign().gm)).values():
        gm = await uploaded(server, data)
        assert (await gm.query("log", {"before": gm.seq}))["commits"][-1][
            "hash"
        ] == campaign().table.state.hash


def edited(edit):
    lines = lines_in(export_of(campaign().gm))
    edit(lines, campaign().at)
    return rechained(lines)


def with_another_system(lines, at):
    lines[0]["system"] = lines[1]["events"][0]["system"] = "chess"


def with_a_seat_no_token_can_name(lines, at):
    lines[-2]["events"].append({"type": "SeatInvited", "v": 1, "seat": "a.b", "name": "X", "role": "player"})


def with_no_gm_left(lines, at):
    lines[-2]["events"].append({"type": "SeatRevoked", "v": 1, "seat": lines[0]["seat"], "name": "GM"})


REFUSED = {
    "player's export": lambda: export_of(campaign().ann),
    "cut short": lambda: export_of(campaign().gm)[:-2000],
    "damaged at seq 1": lambda: export_of(campaign().gm).replace(b'"name":"GM"', b'"name":"Me"', 1),
    "forged die": lambda: forged(campaign().gm, "a_die")[0],
    "newer Rollbook: its format": lambda: file_of([{"format": "rollbook-export", "version": 2}]),
    "newer Rollbook: it plays chess": lambda: edited(with_another_system),
    "newer Rollbook: at seq": lambda: edited(
        lambda lines, _: lines[-2]["events"].append({"type": "Levitated", "v": 1})
    ),
    "empty": lambda: b"",
    "strikes or restores": lambda: edited(
        lambda lines, at: event_in(lines[at["undone"] + 1], "HistoryChanged").update(struck=[0])
    ),
    "subjects": lambda: edited(lambda lines, at: lines[at["undone"]]["subjects"].update(read=7)),
    "make no sense .KeyError": lambda: edited(lambda lines, _: lines[-3]["author"].update(seat="nobody")),
    "make no sense .AssertionError": lambda: edited(
        lambda lines, _: lines[-2]["events"].append(
            {"type": "CombatantLeft", "v": 1, "character": "x", "name": "X", "encounter": "none"}
        )
    ),
    "no token could name": lambda: edited(with_a_seat_no_token_can_name),
    "no GM": lambda: edited(with_no_gm_left),
}


@pytest.mark.parametrize("cause", REFUSED)
async def test_a_bad_file_is_refused_by_name_and_leaves_nothing(server, new_keys, cause):
    with pytest.raises(Refused, match=cause) as refused:
        await uploaded(server, REFUSED[cause]())
    assert refused.value.code == "invalid"
    assert not await new_keys()


async def test_an_import_needs_the_host_key_and_a_size_within_the_limit(server):
    async with Host(server.url, "a guess") as host:
        with pytest.raises(Refused, match="host key"):
            await host.call("import.start", {"size": 10})
    async with Host(server.url, HOST_KEY) as host:
        with pytest.raises(Refused, match="512 MiB"):
            await host.call("import.start", {"size": IMPORT_BYTES + 1})
        for data, cause in (("AAAAAAAA", "longer"), ("", "cut short"), ("é!", "base64")):
            await host.call("import.start", {"size": 4})
            with pytest.raises(Refused, match=cause):
                await host.call("import.next", {"data": data})
        with pytest.raises(Refused, match="No import is under way"):
            await host.call("import.next")


async def test_a_lost_connection_leaves_nothing_of_what_was_staged(server, new_keys, monkeypatch):
    abandoned, abandon = [], provisioning.StagedTable.abandon

    async def load_for_ever(copy):
        await until(lambda: False)

    async def noting(copy):
        abandoned.append(await abandon(copy))

    monkeypatch.setattr(provisioning.StagedTable, "load", load_for_ever)
    monkeypatch.setattr(provisioning.StagedTable, "abandon", noting)
    monkeypatch.setattr(transfer, "PROGRESS_EVERY_S", 0.01)
    data = export_of(campaign().gm)
    async with Host(server.url, HOST_KEY) as host:
        await host.call("import.start", {"size": len(data)})
        await host.call("import.next", {"data": b64encode(data).decode()})
        while not await new_keys():
            await host.call("import.next")
    await until(lambda: abandoned)
    assert not await new_keys()
