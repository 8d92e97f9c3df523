"""A mixed workload: tables that all differ, each with a fight on a map that is played by the real rules.

A die hangs on the table's secret and the command's id. So a fight is played here first, by the NPCs' tactics,
and the load generator then sends the same commands under the same ids, and none is refused.
New ids are random, so no command names an item that got its id during the fight.
"""

import secrets
from itertools import islice
from random import Random
from typing import NamedTuple

from workload import SEATS

from rollbook_domain.engine.deciding import decide
from rollbook_events import frames
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.provisioning import Fixed, StagedTable
from rollbook_server.store import connect
from rollbook_server.tables.tokens import Claim
from support import party, wasteland
from support.tables import MemoryTable

GUNS = ({"Colt 6520": 1, "10mm JHP": 96}, {"H&K MP-9": 1, "10mm JHP": 150}, {"Spear": 1}, {"Sledgehammer": 1})


def _wanderer(gm, player, name, chance):
    stats = {each: chance.randint(4, 9) for each in wasteland.AVERAGE}
    carrying = {"Leather Jacket": 1, "Stimpak": chance.randint(1, 5)}
    percents = {"Small Guns": chance.randint(50, 90)}
    holding = chance.choice(GUNS)
    return wasteland.make(
        gm, name, owner=player, stats=stats, holding=holding, carrying=carrying, percents=percents
    )


def _pilot(gm, player, name, chance):
    scores = {each: chance.randint(3, 6) for each in party.VERA["attributes"]}
    skills = {each: chance.randint(1, 8) for each in ("Pistols", "Bludgeons", "Run", "Climb")}
    who = party.make(gm, name, skills=skills, items=[chance.choice(["Revolver", "Pipe Wrench"])], **scores)
    gm("character.assign", character=who, owner=player.seat)
    return who


def _fight(seed):
    """Four characters against four to eight opponents of two kinds, on a map with walls and mud."""
    chance = Random(seed)
    system, make = chance.choice([("fallout", _wanderer), ("higher-power", _pilot)])
    table = MemoryTable(system, seed)
    table.sent += seed * 10_000  # so that no two tables share an id
    gm, players = table.gm, [table.invite(f"Player {seed}.{number}") for number in range(1, SEATS)]
    cast = [make(gm, each, f"Hero {seed}.{number}", chance) for number, each in enumerate(players)]
    for opponent in chance.sample(sorted(table.system.built_in["opponents"]), 2):
        cast += party.npcs(gm, opponent=opponent, count=chance.randint(2, 4))
    gm("encounter.start", characters=cast)
    gm("map.quick", distance=chance.randint(8, 20))
    ground = gm.view["map"]
    for terrain in ("wall", "mud"):
        cells = [[chance.randrange(ground["columns"]), chance.randrange(ground["rows"])] for _ in range(25)]
        gm("map.paint", cells=[c for c in cells if c not in ground["positions"].values()], terrain=terrain)
    return table, chance


def _play(table, chance):
    """Each command that is accepted, with its seat's place. A fight that is decided is rewound."""
    seats, start = list(table.state.table.seats), table.seq
    known = repr(table.state.game.facets)

    def send(seat, name, **args):
        frame = frames.Command(f"turn {table.seq}", name, args, table.seq)
        decision = decide(table.state, table.past, seat, frame, table.now())
        table.commits.append(decision.commit)
        table.state = decision.state
        return {"seat": seats.index(seat), "id": frame.id, "name": name, "args": args}

    while True:
        turn = table.gm.ask("turn.propose")
        if "no foe" in turn["words"]:
            yield send(seats[0], "rewind", to=start)
            continue
        who = turn["character"]
        seat = table.state.game.facets["roster"][who].owner or seats[0]
        if chance.random() < 0.3:
            yield send(chance.choice(seats), "say", text=f"Watch the {chance.choice(['left', 'right'])}!")
        for action in turn["actions"]:
            if any(action["args"].get(key, "") not in known for key in ("item", "weapon")):
                break
            try:
                yield send(seat, action["name"], character=who, **action["args"])
            except Refusal:  # the dice have spoilt the plan
                break
            if action["name"] == "attack" and chance.random() < 0.02:
                yield send(seats[0], "undo")
        yield send(seats[0], "turn.end")


class Rehearsed(NamedTuple):
    system: object
    secret: bytes
    commits: list
    state: object
    script: list


def rehearse(tables, commands, first_seed=0):
    for seed in range(first_seed, first_seed + tables):
        table, chance = _fight(seed)
        commits, state = table.commits.copy(), table.state
        yield Rehearsed(
            table.system,
            f"secret {seed}".encode(),
            commits,
            state,
            list(islice(_play(table, chance), commands)),
        )


async def seat_rehearsed(redis_url, rehearsed):
    store, plans = await connect(redis_url), []
    try:
        for each in rehearsed:
            table = StagedTable(store, each.system, Fixed(secrets.token_hex(6), each.secret, 0))
            await table.extend(each.commits)
            await table.publish(each.state)
            seats = each.state.table.seats.values()
            tokens = [Claim(table.id, seat.id, seat.issued).token(table.keyring) for seat in seats]
            plans.append({"tokens": tokens, "script": each.script})
        return plans
    finally:
        await store.close()
