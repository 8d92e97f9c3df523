"""What a move costs beside an attack, and the worst that the largest map can ask: CPU time, with no I/O."""

import time
from collections import defaultdict
from contextlib import suppress
from itertools import product
from statistics import mean, median

from stages import NoSocket
from workload import Plan, set_up

from rollbook_domain.engine.deciding import decide
from rollbook_events import frames, limits, wire
from rollbook_events.plain import check_plain
from rollbook_events.refusal import Refusal
from rollbook_server.tables.gc_tuning import collect_only_new_objects
from rollbook_server.tables.prepared_commit import prepare
from rollbook_server.tables.subscribers import Subscriber, Subscribers
from support.party import make, npcs
from support.tables import MemoryTable, Sitter

TURNS = 500
SIDE = limits.MAP_SIDE


def command_us(sitter, name, **args):
    """From the frame's bytes to those for the store and for every seat."""
    table, subscribers = sitter.table, Subscribers()
    subscribers.viewers = {Subscriber(s, NoSocket()): s.viewer for s in table.state.table.seats.values()}
    sent, now = (
        wire.pack({"type": "command", "id": f"b{table.sent}", "name": name, "args": args}),
        table.now(),
    )
    past, began = table.past, time.thread_time_ns()
    check_plain(plain := wire.decode(sent, wire.MSGPACK))
    decision = decide(table.state, past, sitter.seat, frames.read_frame(plain), now)
    prepared = prepare(decision, table.screen, subscribers)
    spent = time.thread_time_ns() - began
    table.commits.append(decision.commit)
    table.state, table.screen = decision.state, prepared.projection
    return spent / 1000


def _fallout():
    plan = Plan()
    table = MemoryTable("fallout").run(set_up(plan))
    return (
        Sitter(table, plan.seats[0]),
        plan.attacks[0]["character"],
        [each["target"] for each in plan.attacks],
    )


def _higher_power():
    table = MemoryTable()
    players = [table.invite(f"Player {number}") for number in range(4)]
    party = [make(each, f"Pilot {number}", items=["Revolver"]) for number, each in enumerate(players)]
    foes = npcs(table.gm, opponent="Thug", count=8, health=1_000_000)
    table.gm("encounter.start", characters=[*party, *foes], first=party[0])
    return players[0], party[0], foes


def _fight(player, who, foes):
    """Four against eight. One player goes four cells, round a wall, shoots, and so on back and forth."""
    gm, spent = player.table.gm, defaultdict(list)
    gm("map.quick", distance=12)
    gm("map.place", character=who, at=[6, 1])
    gm("map.paint", cells=[[8, 1]], terrain="wall")
    gm("map.place", character=foes[0], at=[6, 9])
    for turn in range(TURNS):
        spent["move"].append(command_us(player, "move", character=who, to=[6 if turn % 2 else 10, 1]))
        with suppress(Refusal):  # after a fumble
            spent["attack"].append(command_us(player, "attack", character=who, target=foes[0]))
        if gm.table.system.id != "fallout":  # whose gunner has endless AP
            gm("turn.end")
            while gm.table.acting[1] != who:
                gm("turn.end")
    assert len(spent["attack"]) > TURNS * 0.9
    return spent["move"], spent["attack"]


def _ms(work):
    began = time.thread_time_ns()
    with suppress(Refusal):
        work()
    return (time.thread_time_ns() - began) / 1e6


def _worst_cases():
    player, who, foes = _fallout()
    gm, everywhere = player.table.gm, [list(each) for each in product(range(SIDE), repeat=2)]
    gm("map.set", grid="square", columns=SIDE, rows=SIDE)
    gm("map.place", character=who, at=[0, 0])
    for row in range(4):
        for column, each in enumerate(npcs(gm, opponent="Raider", count=50)):
            gm("map.place", character=each, at=[100 + column, 100 + 2 * row])

    def paint(cells, terrain):
        return command_us(gm, "map.paint", cells=cells, terrain=terrain) / 1000

    def move(to):
        return _ms(lambda: command_us(player, "move", character=who, to=to))

    yield "A move of one cell", median(move([1 - turn % 2, 0]) for turn in range(10))
    gm("map.place", character=foes[0], at=[0, 9])
    shots = (command_us(player, "attack", character=who, target=foes[0]) / 1000 for _ in range(10))
    yield "An attack", median(shots)
    yield "A move from corner to corner", move([SIDE - 1, SIDE - 1])
    yield "Reach, with endless AP", _ms(lambda: player.ask("map.reach", character=who))
    yield "Painting every other cell", paint([each for each in everywhere if sum(each) % 2], "mud")
    yield "Painting every cell", paint(everywhere, "open")
    yield "Undoing that", command_us(gm, "undo") / 1000
    paint([[1, 0], [1, 1], [0, 1]], "wall")
    yield "A move to a cell that is walled in, refused", move([0, 0])
    yield (
        "The ruler, from corner to corner",
        _ms(lambda: gm.ask("map.measure", start=[0, 0], to=[SIDE - 1] * 2)),
    )


def on_a_map():
    collect_only_new_objects()
    print("| Game | A move, mean µs | An attack, mean µs |\n|---|--:|--:|")
    for name, game in (("Fallout", _fallout), ("Higher Power", _higher_power)):
        moves, attacks = _fight(*game())
        print(f"| {name} | {mean(moves):,.0f} | {mean(attacks):,.0f} |")
    print(f"\n| On {SIDE} by {SIDE} squares, with 200 foes | ms |\n|---|--:|")
    for what, ms in _worst_cases():
        print(f"| {what} | {ms:,.1f} |")
    print()
