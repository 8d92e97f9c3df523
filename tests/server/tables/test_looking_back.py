"""Resuming, the log, past views, snapshots and forks, against a log long enough to need its checkpoints."""

import msgpack
import pytest

from rollbook_clients.client import Refused
from rollbook_events.commit import unpack_record
from rollbook_server.store import Entry
from rollbook_server.tables import table_log
from support.servers import in_step, running_server


@pytest.fixture(autouse=True)
def frequent_snapshots(monkeypatch):
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 20)


def named(client, name):
    return next(key for key, each in client.view["characters"].items() if each["name"].startswith(name))


async def play_on(gm, commits):
    for number in range(commits):
        await gm.command("xp.award", {"characters": [named(gm, "Anton")], "amount": number + 1})


async def test_a_returning_client_is_reset_only_if_the_log_lacks_what_it_saw(server):
    gm = await server.table()
    after = {"seq": gm.seq, "hash": gm.hash}
    await gm.command("say", {"text": "While you were away"})
    for position, reset in ((after, False), ({**after, "hash": "0" * 64}, True), ({**after, "seq": 9}, True)):
        welcome = await (await server.socket()).ask({"type": "hello", "token": gm.token, "after": position})
        assert (welcome["seq"], welcome.get("reset", False)) == (2, reset)


async def test_the_log_pages_both_ways_and_marks_what_is_struck(server):
    gm = await server.table(demo=True)
    await play_on(gm, 120)
    undo = await gm.send("undo")

    forward, page = [], {"next": 0}
    while "next" in page:
        page = await gm.query("log", {"after": page["next"], "limit": 60})
        forward += page["commits"]
    backward, page = [], {"next": gm.seq + 1}
    while "next" in page:
        page = await gm.query("log", {"before": page["next"], "limit": 60})
        backward = page["commits"] + backward

    assert [each["seq"] for each in forward] == list(range(1, gm.seq + 1))
    assert backward == forward
    assert [(each["seq"], each["struck_by"]) for each in forward if each["struck"]] == [
        (undo.seq - 1, undo.seq)
    ]


async def test_the_log_is_narrowed_by_what_the_seat_may_see(server):
    gm = await server.table(demo=True)
    ann = await server.invite(gm, "Ann")
    await gm.command("session.end")
    await gm.command("session.start", {"title": "The next week"})
    said = await ann.send("say", {"text": "Was that a MARKSMAN?"})

    async def found(client, **narrowing):
        return [each["seq"] for each in (await client.query("log", narrowing))["commits"]]

    hidden = named(gm, "Marksman")
    assert len(await found(gm, character=hidden)) > 2
    assert await found(ann, character=hidden) == []
    assert await found(ann, search="marksman") == [said.seq]
    assert await found(gm, search="marksman", as_seat=ann.seat) == [said.seq]
    assert await found(gm, seat=ann.seat) == [said.seq]
    assert await found(gm, session=2) == [said.seq - 1, said.seq]
    assert len(await found(gm, kinds=["RoundStarted"], session=1)) == 2


async def test_a_past_view_is_the_view_that_the_seat_had_then(server):
    gm = await server.table(demo=True)
    ann = await server.invite(gm, "Ann")
    views = {}
    first = await gm.send("damage", {"character": named(gm, "Vera"), "amount": 2})
    for name, args in (
        ("character.reveal", {"character": named(gm, "Marksman")}),
        ("character.lend", {"character": named(gm, "Anton"), "to": ann.seat}),
        ("undo", {"seq": first.seq}),
        ("rewind", {"to": first.seq}),
        ("redo", {}),
    ):
        if name != "redo":
            await play_on(gm, 30)
        await gm.command(name, args)
        await in_step(gm, ann)
        views[gm.seq] = gm.view, ann.view
    await play_on(gm, 110)

    for at, (gms, anns) in views.items():
        assert await gm.query("view", {"at": at}) == gms
        assert await ann.query("view", {"at": at}) == anns
        assert await gm.query("view", {"at": at, "as_seat": ann.seat}) == anns
    with pytest.raises(Refused, match="Only the GM"):
        await ann.query("view", {"as_seat": gm.seat})


@pytest.mark.parametrize("harm", ["none", "deleted", "damaged"])
async def test_a_table_opens_the_same_whatever_became_of_its_snapshots(server, shared_redis, harm):
    gm = await server.table(demo=True)
    wound = await gm.send("damage", {"character": named(gm, "Vera"), "amount": 2})
    await play_on(gm, 70)
    await gm.command("undo", {"seq": wound.seq})
    await play_on(gm, 30)

    store, seq, kept = server.services.store, gm.seq, 0
    while found := await store.snapshot_at_or_before(gm.table, seq):
        seq, kept = found[0] - 1, kept + 1
        if harm == "deleted":
            await store.drop_snapshot(gm.table, found[0])
        elif harm == "damaged":
            await store.save_snapshot(gm.table, found[0], found[1][:-9] + b"scribbles")
    assert kept >= 4

    async with running_server(redis=shared_redis.url) as fresh:
        again = await fresh.join(gm.token)
        assert again.view == gm.view
        assert (
            fresh.services.tables.runners[gm.table].state.table
            == server.services.tables.runners[gm.table].state.table
        )
        assert (await again.command("redo"))["seqs"] == [wound.seq]


@pytest.mark.parametrize(
    ("novelty", "cause", "later_commits"),
    [
        ({"type": "DragonSummoned"}, r"DragonSummoned \(version 1\)", 0),
        ({"type": "DragonSummoned"}, r"DragonSummoned \(version 1\)", 30),
        ({"sung": True}, "the fields of a Said", 0),
    ],
    ids=["an event at the head", "an event in the part that is skimmed", "a field"],
)
async def test_what_a_later_release_stored_stops_that_table_alone(
    server, shared_redis, later_commits, novelty, cause
):
    gm, healthy = await server.table(), await server.create()
    await gm.command("say", {"text": "Hello"})
    store = server.services.store
    record = unpack_record((await store.read(gm.table, 1, 1))[0]) | {"seq": 3, "hash": "f" * 64}
    record["events"][0] |= novelty
    await store.append(gm.table, Entry(3, "f" * 64, "", msgpack.packb(record)), gm.hash)
    for seq in range(4, 4 + later_commits):
        later = unpack_record((await store.read(gm.table, 1, 1))[0]) | {"seq": seq, "hash": "f" * 64}
        await store.append(gm.table, Entry(seq, "f" * 64, "", msgpack.packb(later)), "f" * 64)

    async with running_server(redis=shared_redis.url) as fresh:
        with pytest.raises(Refused, match=f"commit 3: {cause}"):
            await fresh.join(gm.token)
        assert (await (await fresh.join(healthy)).send("say", {"text": "Fine here"})).seq == 2
    assert (await store.probe(gm.table))[0].seq == 3 + later_commits


async def test_a_fork_is_the_game_as_it_stood_with_its_own_tokens_and_dice(server):
    gm = await server.table(demo=True)
    await gm.command("roll", {"dice": "1d20"})
    at, then = gm.seq, gm.view
    await play_on(gm, 3)
    now = gm.view

    forked = await gm.send("fork", {"at": at, "name": "What if"}, id="fork")
    twin = await server.join(forked.result["token"])
    assert twin.view == {**then, "table": {**then["table"], "name": "What if"}}
    assert await gm.send("fork", {"at": at, "name": "What if"}, id="fork") == forked
    await twin.command("damage", {"character": named(twin, "Vera"), "amount": 1})
    assert await gm.query("view") == now

    with pytest.raises(Refused):
        await server.join(gm.token.replace(gm.table, twin.table))

    async def seeds(client, kind, key):
        commits = (await client.query("log", {"kinds": [kind]}))["commits"]
        return [event[key] for commit in commits for event in commit["events"] if event["type"] == kind]

    assert (await seeds(gm, "SeedsCommitted", "open"))[-1] != (await seeds(twin, "SeedsCommitted", "open"))[
        -1
    ]
    assert await seeds(twin, "SeedRevealed", "seed") == await seeds(gm, "SeedRevealed", "seed") != []


async def test_a_long_commit_is_stored_deflated_and_reads_like_any_other(server):
    gm = await server.table()
    said = await gm.send("say", {"text": "A long story. " * 200})
    (stored,) = await server.services.store.read(gm.table, said.seq - 1, 1)
    assert len(stored) < 1000
    (found,) = (await gm.query("log", {"kinds": ["Said"], "seat": gm.seat}))["commits"]
    assert found["events"][0]["words"] == "A long story. " * 200
