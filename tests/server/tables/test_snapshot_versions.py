"""A snapshot outlives an upgrade, unless the state has another form or a log folds to another state.

folds.json pins what the frozen games fold to. To pin them again after the version has changed:

    ROLLBOOK_RECORD=1 ./run test tests/server/tables/test_snapshot_versions.py
"""

import json
import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from types import ModuleType

import pytest
from attrs import frozen

import rollbook_domain
from rollbook_domain.assemble import REGISTRY, SYSTEMS
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.state import State, replay, toggled
from rollbook_domain.engine.table import changes_table
from rollbook_domain.systems.fallout.system import Fallout
from rollbook_server.tables import snapshots
from rollbook_server.tables.cache_versions import events_known, state_version
from rollbook_server.tables.snapshots import pack_state, unpack_state
from support.recorded import FIXTURES, commits_in
from support.tables import MemoryTable

PINS = Path(__file__).with_name("folds.json")
GAMES = sorted(FIXTURES.glob("*/*.jsonl.xz"))


def digest_of_every_state(system, commits):
    state, digest = State.blank(system), sha256()
    for commit in commits:
        so_far = commits[: commit.seq]
        state = replay(system, so_far.copy) if toggled(commit) else state.after(commit)
        digest.update(zlib.decompress(pack_state(state)[32:]))
    return digest.hexdigest()


def test_a_log_folds_to_the_same_state_while_the_version_is_the_same(monkeypatch):
    monkeypatch.setattr(snapshots, "events_known", lambda _: 0)
    pins, today = json.loads(PINS.read_text()), {}
    for path in GAMES:
        name, (system, commits) = f"{path.parent.name}/{path.name}", commits_in(path)
        today[name] = [state_version(system).hex()[:16], digest_of_every_state(system, commits)[:16]]
        if pins.get(name, [None])[0] == today[name][0]:
            assert pins[name] == today[name], "snapshots that users hold are now wrong: raise FOLD_VERSION"
    if os.environ.get("ROLLBOOK_RECORD"):
        PINS.write_text(json.dumps(pins := today, indent=1) + "\n")
    assert pins == today, "see the top of this file"


def test_the_frozen_games_have_every_event_that_changes_the_state():
    held = {type(event) for path in GAMES for commit in commits_in(path)[1] for event, _ in commit.emitted}
    changing = {
        cls for cls in REGISTRY.events.classes.values() if cls in REGISTRY.evolvers or changes_table(cls)
    }
    assert {cls.TYPE for cls in changing - held} == set(), "freeze a game that has them"


def test_a_change_of_code_alone_keeps_the_version(tmp_path):
    copy = shutil.copytree(rollbook_domain.__path__[0], tmp_path / "rollbook_domain")
    with (copy / "systems/fallout/combat/attacks.py").open("a") as source:
        source.write("MENDED = True\n")
    program = """
from rollbook_domain import assemble
from rollbook_server.tables.cache_versions import state_version
print(assemble.__file__, state_version(assemble.SYSTEMS["fallout"]).hex())"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.split() == [str(copy / "assemble.py"), state_version(SYSTEMS["fallout"]).hex()]


def grudge(kind=int, default=0):
    @frozen
    class Grudge:
        depth: kind = default

    return Mapping[str, tuple[Grudge, ...]]


def version_with(*facet):
    system, module = Fallout(REGISTRY), ModuleType("more")
    module.FACET = Facet(*facet)
    system.modules += (module,)
    return state_version(system)


@pytest.mark.parametrize(
    "changed",
    [
        ("feuds", grudge(), {}),
        ("grudges", grudge(), None),
        ("grudges", grudge(str), {}),
        ("grudges", grudge(default=1), {}),
    ],
    ids=["a facet's name", "its default", "a field's type", "a field's default"],
)
def test_any_change_of_form_changes_the_version(changed):
    assert version_with("grudges", grudge(), {}) == version_with("grudges", grudge(), {})
    assert version_with("grudges", grudge(), {}) != version_with(*changed)


def test_a_snapshot_is_trusted_by_a_release_that_knows_more_events_and_not_fewer(monkeypatch):
    table = MemoryTable("fallout")
    snapshot, known = pack_state(table.state), events_known(table.system)
    monkeypatch.setattr(snapshots, "events_known", lambda _: known + 1)
    assert unpack_state(table.system, snapshot).table == table.state.table
    monkeypatch.setattr(snapshots, "events_known", lambda _: known - 1)
    assert unpack_state(table.system, snapshot) is None
