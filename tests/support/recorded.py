"""Comparing with what an earlier Rollbook recorded."""

import asyncio
import json
import lzma
import os
import shutil
from pathlib import Path

from rollbook_domain.assemble import REGISTRY, SYSTEMS
from rollbook_events.commit import read_commit
from support.servers import rollbook

FIXTURES = Path(__file__).parents[1] / "fixtures"


def holds(today, recorded):
    """Equal, except that a map may have gained keys since."""
    if isinstance(recorded, dict) and isinstance(today, dict):
        return all(key in today and holds(today[key], each) for key, each in recorded.items())
    if isinstance(recorded, list) and isinstance(today, list):
        return len(today) == len(recorded) and all(map(holds, today, recorded))
    return today == recorded


def replayed(export):
    done = rollbook("replay", export, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


async def replay_of(server, gm, export):
    """The GM's view, by way of an export. ROLLBOOK_RECORD=FOLDER freezes both there, for a new format."""
    await asyncio.to_thread(rollbook, "export", "--url", server.url, "--token", gm.token, "--out", export)
    view = replayed(export)
    if folder := os.environ.get("ROLLBOOK_RECORD"):
        frozen = FIXTURES / folder / f"{view['table']['system']}.jsonl"
        assert not frozen.exists(), "a frozen game is never recorded over"
        frozen.parent.mkdir(exist_ok=True)
        shutil.copy(export, frozen)
        frozen.with_suffix(".view.json").write_text(json.dumps(view, indent=1, sort_keys=True) + "\n")
    return view


def commits_in(path):
    """The system and the commits of a GM's export that was compressed."""
    header, *lines, _ = map(json.loads, lzma.decompress(path.read_bytes()).splitlines())
    return SYSTEMS[header["system"]], [read_commit(each, REGISTRY.events) for each in lines if "seq" in each]


class FrozenGame:
    """A GM's export of format 1, and the view that it came to."""

    def __init__(self, system, folder="v1"):
        self.export = FIXTURES / folder / f"{system}.jsonl"
        self.view = json.loads(self.export.with_suffix(".view.json").read_text())

    def commits(self):
        return [
            read_commit(json.loads(line), REGISTRY.events)
            for line in self.export.read_text().splitlines()[1:-1]
        ]

    def checked_replay(self):
        assert rollbook("verify", self.export).returncode == 0
        view = replayed(self.export)
        assert holds(view, self.view)
        return view
