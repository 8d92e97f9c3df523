"""The workload: a Fallout fight of 5 seats and 12 characters, in which one player's gunner keeps shooting.

So that no attack is refused, the GM has given the gunner endless AP, a vast magazine and no critical misses,
and the armored raiders endless health. Everything else is the real chain, critical hits included.
"""

import asyncio
import secrets
from contextlib import suppress
from functools import partial

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.deciding import decide
from rollbook_domain.engine.demo_script import Step
from rollbook_domain.engine.opening import open_table
from rollbook_events import frames
from rollbook_server.handlers.provisioning import StagedTable
from rollbook_server.store import connect
from rollbook_server.store.keys import keys_of
from rollbook_server.tables.log_index import STRETCH, UNSUMMARIZED
from rollbook_server.tables.prepared_commit import decide_inputs
from rollbook_server.tables.tokens import Claim

SEATS, CHARACTERS = 5, 12
GUNNER = 1  # the seat that attacks; seat 0 is the GM's
MAGAZINE = 10_000
PISTOL = "Colt 6520"

_SHEET = {
    "attributes": {"ST": 5, "PE": 7, "EN": 5, "CH": 4, "IN": 6, "AG": 8, "LK": 5},
    "tags": ["Small Guns", "Doctor", "Speech"],
    "specializations": {"Small Guns": {"area": "Pistols", "points": 10}},
    "items": [
        {"name": PISTOL, "equipped": True},
        {"name": "10mm JHP", "count": 24},
        {"name": "Leather Armor", "equipped": True},
        {"name": "Stimpak", "count": 2},
    ],
}


class Plan:
    def __init__(self):
        self.seats, self.attacks, self.reload = [], [], None


def set_up(plan):
    party = []
    gun = {"skill": "Small Guns", "area": "Pistols", "strength": 3, "damage": "6", "range": 19, "single": 5}
    gun |= {"aimed": 6, "calibers": ["10mm"], "magazine": MAGAZINE}
    yield Step("pack.load", {"pack": {"items": [{"name": PISTOL, "weapon": gun}]}})
    for number in range(1, SEATS):
        seat = (yield Step("seat.invite", {"name": f"Player {number}", "role": "player"}))["seat"]
        made = yield Step("character.create", {"sheet": {**_SHEET, "name": f"Wanderer {number}"}}, seat)
        plan.seats.append(seat)
        party.append(made["character"])
    added = {"opponent": "Raider", "count": CHARACTERS - len(party), "health": 1_000_000}
    raiders, gunner = (yield Step("npc.add", added))["characters"], party[0]
    steady = [{"target": "critical_miss_from", "op": "set", "value": 101}]
    yield Step("condition.add", {"character": gunner, "name": "Steady", "effects": steady})
    yield Step(
        "correct", {"character": gunner, "value": "action_points", "to": 1_000_000, "reason": "Endless"}
    )
    plan.reload = {"character": gunner, "item": PISTOL, "loaded": MAGAZINE}
    yield Step("item.correct", plan.reload)
    yield Step("encounter.start", {"characters": [*party, *raiders], "first": gunner})
    plan.attacks = [{"character": gunner, "target": raider, "distance": 12} for raider in raiders]


def attack_of(table, number):
    return table["attacks"][number % len(table["attacks"])]


def _campaign(commits, plan):
    yield from set_up(plan)
    for number in range(commits):
        if number % (MAGAZINE // 2) == 0:
            yield Step("item.correct", plan.reload)
        else:
            yield Step("attack", plan.attacks[number % len(plan.attacks)], plan.seats[0])


async def seat_table(store, campaign):
    """`campaign` is given a `Plan` to fill, and yields the steps."""
    table, plan = StagedTable(store, SYSTEMS["fallout"]), Plan()
    opening = open_table(SYSTEMS["fallout"], "Benchmark", decide_inputs(table.keyring))
    state, gm, batch = opening.state, opening.commit.seat, [opening.commit]
    script, result = campaign(plan), None
    with suppress(StopIteration):
        while step := script.send(result):
            frame = frames.Command(secrets.token_urlsafe(12), step.name, step.args, state.seq)
            commit, state, _ = decide(state, None, step.seat or gm, frame, decide_inputs(table.keyring))
            result = commit.record["command"].get("result", {})
            batch.append(commit)
            if len(batch) == 250:
                await table.extend(batch)
                batch = []
    await table.extend(batch)
    await table.publish(await table.load() if state.seq > 250 else state)  # loading writes the snapshots
    tokens = [
        Claim(table.id, seat.id, seat.issued).token(table.keyring) for seat in state.table.seats.values()
    ]
    return {"table": table.id, "tokens": tokens, "gunner": GUNNER, "attacks": plan.attacks}


async def seat_tables(redis_url, count, commits=0):
    """Tables written straight to the store by the real commands, each already `commits` attacks old."""
    store = await connect(redis_url)
    try:
        return [await seat_table(store, partial(_campaign, commits)) for _ in range(count)]
    finally:
        await store.close()


async def summarized(redis, seat):
    """Wait for the work that the first opening of a long log starts in the background."""
    async with asyncio.timeout(600):
        while (
            redis.nodes[0].client.hlen(keys_of(seat.table).summaries) < (seat.seq - UNSUMMARIZED) // STRETCH
        ):
            await asyncio.sleep(0.2)
