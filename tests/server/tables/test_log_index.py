"""Summaries make a narrowed page of a long log quick, and never change what it finds."""

from random import Random

import pytest

from rollbook_server.handlers import log_pages
from rollbook_server.store.keys import keys_of
from rollbook_server.tables import log_index
from support.servers import in_step, running_server


@pytest.fixture(autouse=True)
def short_stretches(monkeypatch):
    monkeypatch.setattr(log_index, "STRETCH", 5)
    monkeypatch.setattr(log_index, "UNSUMMARIZED", 5)
    monkeypatch.setattr(log_pages, "SUMMARIES_AT_ONCE", 3)
    monkeypatch.setattr(log_pages, "SEARCHED_A_PAGE", 10)


async def summarized(server, gm):
    index = server.services.tables.runners[gm.table].index
    index.extend_if_due()
    await index.extending


async def chatter(gm, commits):
    for _ in range(commits):
        await gm.command("say", {"text": "Time passes."})


async def pages(client, way="after", **narrowing):
    """The commits on each page of a whole search."""
    found, page = [], {"next": 0 if way == "after" else client.seq + 1}
    while "next" in page:
        page = await client.query("log", {**narrowing, way: page["next"]})
        found.append([each["seq"] for each in page["commits"]])
    return found


@pytest.mark.parametrize("system", ["higher-power", "fallout"])
async def test_a_search_finds_the_same_with_summaries_as_without(server, shared_redis, system):
    gm, chance = await server.table(system, demo=True), Random(1)
    ann = await server.invite(gm, "Ann")
    await ann.command("say", {"text": "Déjà-vu at the CAFÉ, with 5.56 mm ½ price"})
    wound = await gm.send("damage", {"character": min(gm.view["characters"]), "amount": 1})
    await chatter(gm, 6)
    await gm.command("amend", {"seq": wound.seq, "args": {"amount": 2}})
    await chatter(gm, 12)
    await in_step(gm, ann)
    events = [e for each in (await gm.query("log", {"limit": 500}))["commits"] for e in each["events"]]
    questions = [{"search": each} for each in ("dejavu", "cafe, with 5.56", "mm 1", "-", "12", "dragon")]
    questions += [{"search": f"#{seq}"} for seq in (3, wound.seq)]
    for event in chance.sample(events, 12):
        start = chance.randrange(len(event["text"]))
        questions += [{"kinds": [event["type"]]}, {"search": event["text"][start : start + 12].upper()}]
    asked = [(seat, way, each) for seat in (gm, ann) for way in ("after", "before") for each in questions]

    await summarized(server, gm)
    quick = [await pages(seat, way, **each) for seat, way, each in asked]
    assert shared_redis.nodes[0].client.delete(keys_of(gm.table).summaries)
    slow = [await pages(seat, way, **each) for seat, way, each in asked]
    for one, other, question in zip(quick, slow, asked, strict=True):
        assert sorted(sum(one, [])) == sorted(sum(other, [])), question  # noqa: RUF017
    assert sum(map(len, quick)) < sum(map(len, slow)) * 0.7


async def test_a_seats_pages_are_the_same_whether_or_not_a_secret_has_the_word(server):
    gm = await server.table()
    ann, bob = await server.invite(gm, "Ann"), await server.invite(gm, "Bob")
    for _ in range(30):
        await gm.command("say", {"text": "The assassin waits", "to": [bob.seat]})
    await chatter(gm, 10)
    await in_step(gm, ann, bob)
    await summarized(server, gm)
    assert await pages(ann, search="assassin") == await pages(ann, search="dragon") == [[]]
    assert len(await pages(bob, search="assassin")) > 2


async def test_words_that_are_withdrawn_after_their_summary_cannot_be_probed_for(server):
    gm = await server.table()
    said = [await gm.send("say", {"text": "The password is swordfish"}) for _ in range(20)]
    await chatter(gm, 10)
    await summarized(server, gm)
    for each in said:
        await gm.command("text.withdraw", {"seq": each.seq})
    await summarized(server, gm)
    probed = await pages(gm, search="swordfish")
    assert probed == await pages(gm, search="dragon") and not any(probed)


@pytest.mark.parametrize("harm", ["other wording", "damage"])
async def test_summaries_that_cannot_be_trusted_are_not(server, shared_redis, monkeypatch, harm):
    gm, redis = await server.table(), shared_redis.nodes[0].client
    said = await gm.send("say", {"text": "A dragon!"})
    await chatter(gm, 40)
    await summarized(server, gm)
    key = keys_of(gm.table).summaries
    redis.hset(key, 0, redis.hget(key, 1) if harm == "damage" else redis.hget(key, 0))
    if harm == "other wording":
        monkeypatch.setattr(log_index, "wording_version", lambda _: b"new")
        assert len(await pages(gm, search="dragon")) > 3
    assert (await pages(gm, search="dragon"))[0] == [said.seq]

    async with running_server(redis=shared_redis.url) as upgraded:
        again = await upgraded.join(gm.token)
        await summarized(upgraded, again)
        assert len(await pages(again, search="dragon")) <= 2
        tables = upgraded.services.tables
        await tables.delete(await tables.store.record(gm.table))
        await tables.store.save_summary(gm.table, 0, b"late")
    assert not redis.exists(key)
