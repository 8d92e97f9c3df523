"""A GM's export of any length, written without being held in memory."""

import tempfile

from rollbook_domain.audit.format import Header, Sealer
from rollbook_domain.engine.deciding import decide
from rollbook_domain.engine.log_window import LogWindow
from rollbook_events import frames
from rollbook_events.commit import unpack_record
from support.tables import MemoryTable


def _command(seq, character, talk):
    if seq % 1000 == 0:
        return "dice.reveal", {}
    if seq % 100 == 1 and seq % 1000 != 1:
        return "undo", {"seq": seq - 1}
    return [
        ("roll", {"dice": "4d6kh3"}),
        ("say", {"text": talk}),
        ("check", {"character": character, "skill": "Run"}),
        ("xp.award", {"characters": [character], "amount": 1}),
    ][seq % 4]


def write_long_export(path, commits, talk="We press on."):
    """The demo, then rolls, talk, checks and awards, with an undo in each 100 and new seeds in each 1,000."""
    table = MemoryTable()
    table.run(table.system.demo())
    character, state, past = next(iter(table.gm.view["characters"])), table.state, table.past
    with tempfile.TemporaryFile("w+") as records, path.open("wb") as file:
        records.writelines(commit.pack().hex() + "\n" for commit in table.commits)
        while state.seq < commits:
            frame = frames.Command(f"c{state.seq}", *_command(state.seq + 1, character, talk))
            commit, after, _ = decide(state, past, table.gm.seat, frame, table.now())
            state, past = after, LogWindow(state, [commit])
            records.write(commit.pack().hex() + "\n")
        sealer = Sealer(Header(state.table.name, table.system.id, table.gm.seat, "gm", state.seq, state.hash))
        records.seek(0)
        file.write(sealer.opening)
        file.writelines(sealer.line(unpack_record(bytes.fromhex(each))) for each in records)
        file.write(sealer.closing)
    return path
