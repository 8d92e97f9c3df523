"""A commit's form and hash, and reading events of other versions."""

import json
from hashlib import sha256
from types import ModuleType

import msgpack
import pytest
from attrs import frozen

from rollbook_domain.assemble import REGISTRY
from rollbook_events import table as table_events
from rollbook_events.chain import canonical, commit_hash, withheld
from rollbook_events.characters import DamageTaken
from rollbook_events.commit import AddressedEvent, Deed, read_commit, seal, unpack_commit
from rollbook_events.event import Event, UnreadableLog, event, upcast
from rollbook_events.event_types import EventTypes
from rollbook_events.table import Said


@pytest.fixture
def commit():
    return seal(
        seq=7,
        previous_hash="ab" * 32,
        time_ms=1_700_000_000_000,
        author={"seat": "gm", "id": "c1"},
        command={"name": "amend", "args": {"seq": 5}},
        deed=Deed("ann", "damage", {"amount": 3}, amended=("amount",)),
        subjects={"read": ["roster/v"], "changed": ["wounds/v"]},
        emitted=[
            AddressedEvent(DamageTaken("v", "Véra", 3), None),
            AddressedEvent(Said(words="Psst"), ("ann",)),
        ],
        entropy=b"fixed",
    )


def unsalted(value):
    if isinstance(value, dict):
        return {key: len(each) if key == "salt" else unsalted(each) for key, each in value.items()}
    return list(map(unsalted, value)) if isinstance(value, list) else value


def test_a_commit_is_stored_as_one_msgpack_map_with_a_salt_on_all_that_may_be_withheld(commit):
    assert unsalted(msgpack.unpackb(commit.pack())) == {
        "seq": 7,
        "time": 1_700_000_000_000,
        "author": {"seat": "gm", "id": "c1", "salt": 20},
        "command": {"name": "amend", "args": {"seq": 5}, "salt": 20},
        "deed": {"seat": "ann", "name": "damage", "args": {"amount": 3}, "amended": ["amount"], "salt": 20},
        "subjects": {"read": ["roster/v"], "changed": ["wounds/v"], "salt": 20},
        "events": [
            {"type": "DamageTaken", "v": 1, "character": "v", "name": "Véra", "amount": 3},
            {"type": "Said", "v": 1, "words": {"text": "Psst", "salt": 20}, "audience": ["ann"], "salt": 20},
        ],
        "hash": commit.hash,
    }
    assert unpack_commit(commit.pack(), REGISTRY.events) == commit


def test_the_hash_can_be_worked_out_with_the_standard_library_alone(commit):
    def digest(value):
        text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        return sha256(text.encode()).hexdigest()

    record = commit.record
    damage, said = record["events"]
    body = {name: digest(record[name]) for name in ("author", "command", "deed", "subjects")}
    body["events"] = [digest(damage), digest({**said, "words": {"digest": digest(said["words"])}})]
    body["time"] = record["time"]
    assert commit.hash == digest({"body": digest(body), "previous": "ab" * 32, "seq": 7})


def test_withholding_keeps_the_hash_and_changing_does_not(commit):
    record = commit.record
    damage, said = record["events"]
    hidden = {**record, "command": withheld(record["command"]), "events": [damage, withheld(said)]}
    assert commit_hash("ab" * 32, hidden) == commit.hash
    for changed in (
        {"events": [{**damage, "amount": 2}, said]},
        {"events": [damage]},
        {"time": 1},
        {"seq": 8},
    ):
        assert commit_hash("ab" * 32, record | changed) != commit.hash


def test_the_canonical_encoding_sorts_keys_and_escapes_only_what_it_must():
    assert (
        canonical({"é": '"\n/☃', "b": [1, None], "B": True})
        == '{"B":true,"b":[1,null],"é":"\\"\\n/☃"}'.encode()
    )
    with pytest.raises(TypeError):
        canonical(2**53)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"type": "Teleported"},
            r"commit 7: Teleported \(version 1\) is an event that this Rollbook does not",
        ),
        ({"v": 2}, r"commit 7: DamageTaken \(version 2\) is an event"),
        ({"amount": "3"}, "commit 7: the fields of a DamageTaken are not"),
        ({"poison": 1}, "commit 7: the fields of a DamageTaken are not"),
        ({"v": [1]}, "commit 7 is not whole"),
    ],
)
def test_an_event_that_is_not_understood_stops_the_reading_by_name(commit, change, message):
    with pytest.raises(UnreadableLog, match=message):
        read_commit({**commit.record, "events": [commit.record["events"][0] | change]}, REGISTRY.events)


@pytest.mark.parametrize("data", [b"", b"\xc1", b"\x01", b"\x80", b"\x82\xa3seq\x07"])
def test_bytes_that_are_no_commit_are_unreadable(data):
    with pytest.raises(UnreadableLog):
        unpack_commit(data, REGISTRY.events)


def test_upcasts_go_one_version_at_a_time_and_leave_what_is_stored_alone():
    @event("Walked", version=3)
    @frozen
    class Walked(Event):
        inches: int

    module = ModuleType(__name__)
    module.Walked = Walked
    module.from_feet = upcast("Walked", 2)(lambda fields: {"inches": fields["feet"] * 12})
    stored = {"type": "Walked", "v": 1, "yards": 2, "audience": [], "salt": "s"}
    with pytest.raises(UnreadableLog, match="version 1"):
        EventTypes(module).read(stored)
    module.from_yards = upcast("Walked", 1)(lambda fields: {"feet": fields.pop("yards") * 3})
    assert EventTypes(module).read(stored) == Walked(72)
    assert stored["yards"] == 2


def test_an_event_cannot_take_anothers_name_or_a_field_of_the_envelope():
    @frozen
    class Noted(Event):
        text: str

    @event("Said")
    @frozen
    class Spoken(Event):
        pass

    module = ModuleType(__name__)
    module.Spoken = Spoken
    with pytest.raises(TypeError):
        event("Noted")(Noted)
    with pytest.raises(TypeError):
        EventTypes(table_events, module)
