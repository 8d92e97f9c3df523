"""Where an attack's CPU goes: each pure stage of the write path, timed in one process with no I/O."""

import secrets
import time
from collections import Counter

from workload import Plan, set_up

from rollbook_domain.engine.cup import Cup
from rollbook_domain.engine.deciding import conclude, play
from rollbook_domain.engine.ids import Ids
from rollbook_domain.engine.scene import Scene
from rollbook_domain.views.commits import CommitProjection
from rollbook_events import frames, wire
from rollbook_events.plain import check_plain
from rollbook_server.net.frame_writer import encode_message
from rollbook_server.tables.gc_tuning import collect_only_new_objects
from rollbook_server.tables.prepared_commit import decide_inputs, entry_of
from rollbook_server.tables.subscribers import Subscriber, Subscribers
from support.tables import MemoryTable


class NoSocket:
    subprotocol = wire.MSGPACK

    def encode(self, frame):
        return encode_message(frame, self.subprotocol)

    def write(self, message):
        pass


def stage_times(count, *, cold):
    table, plan, subscribers, spent_ns = MemoryTable("fallout"), Plan(), Subscribers(), Counter()
    state, screen = table.run(set_up(plan)).state, table.screen
    subscribers.viewers = {Subscriber(seat, NoSocket()): seat.viewer for seat in state.table.seats.values()}
    gunner = state.table.seats[plan.seats[0]]

    def lap(stage):
        nonlocal since
        spent_ns[stage], since = spent_ns[stage] + time.thread_time_ns() - since, time.thread_time_ns()

    for number in range(count):
        args = plan.attacks[number % len(plan.attacks)]
        sent = wire.pack({"type": "command", "id": secrets.token_hex(16), "name": "attack", "args": args})
        if cold:
            state.game.clear_derived()
        since = time.thread_time_ns()
        check_plain(plain := wire.decode(sent, wire.MSGPACK))
        frame = frames.read_frame(plain)
        lap("Decoding the frame")
        now, cup = decide_inputs(table.keyring), Cup(table.keyring, state.table, gunner.id, frame.id)
        scene = Scene(state, gunner, cup=cup, ids=Ids(now.entropy))
        result = play(scene, frame.name, frame.args)
        lap("The rules and the dice")
        commit, state, _ = conclude(scene, frame, result, now)
        lap("Subjects, salts and hashes")
        entry_of(commit)
        lap("Packing and deflating")
        screen, redrawn = screen.redrawn(state)
        lap("Drawing and comparing what changed")
        showing = CommitProjection(commit, state.table)
        lap("Putting events into words")
        subscribers.encode(commit, showing, redrawn)
        lap("Frames, for three audiences")
    return {stage: ns / count / 1000 for stage, ns in spent_ns.items()}


def stages():
    collect_only_new_objects()
    warm, cold = stage_times(5000, cold=False), stage_times(500, cold=True)
    print("| Stage | µs | With derived numbers dropped |\n|---|--:|--:|")
    for stage, us in warm.items():
        print(f"| {stage} | {us:,.0f} | {cold[stage]:,.0f} |")
    print(f"| In all | {sum(warm.values()):,.0f} | {sum(cold.values()):,.0f} |\n")
