"""Nothing is coerced, no key is ignored, and a refusal gives the path to the fault."""

from collections.abc import Mapping

import jsonpatch
import msgpack
import pytest
from attrs import field, frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook_events import wire
from rollbook_events.bounds import Amount, Name
from rollbook_events.codec import from_file, from_plain, to_plain
from rollbook_events.content import Effect
from rollbook_events.frames import read_frame
from rollbook_events.patch import diff, patched
from rollbook_events.plain import check_plain
from rollbook_events.refusal import Refusal


@frozen
class Potion:
    name: Name
    doses: Amount = 1
    is_cursed: bool = False
    effects: tuple[Effect, ...] = ()
    prices: Mapping[Name, int] = field(factory=dict)
    maker: str | None = None


def refusal_of(work, *args):
    with pytest.raises(Refusal) as caught:
        work(*args)
    return caught.value.code, caught.value.message


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"is_cursed": "false"}, "is_cursed: must be true or false, not text"),
        ({"is_cursed": 1}, "is_cursed: must be true or false, not a whole number"),
        ({"doses": True}, "doses: must be a whole number, not true or false"),
        ({"doses": "3"}, "doses: must be a whole number, not text"),
        ({"doses": 0}, "doses: must be from 1 to 1,000,000, not 0"),
        ({"name": None}, "name: must be text, not nothing"),
        ({"name": " \u200b"}, "name: must not be blank"),
        ({"name": "a\x1b[2J"}, "name: must not hold control characters"),
        ({"name": "__proto__"}, "name: cannot be __proto__, which breaks browsers"),
        ({"maker": 5}, "maker: must be text, not a whole number"),
        ({"effects": "abc"}, "effects: must be a list, not text"),
        ({"effects": [{"target": "MS"}]}, "effects: entry 1: value is missing"),
        (
            {"effects": [{"target": "MS", "value": 1, "op": "Add"}]},
            "effects: entry 1: op: must be add, percent",
        ),
        ({"prices": {"gold": []}}, "prices: gold: must be a whole number, not a list"),
        ({"dose": 2}, "there is no field dose. Did you mean doses?"),
    ],
)
def test_a_wrong_value_is_refused_with_its_path(fields, message):
    code, said = refusal_of(from_plain, {"name": "Tonic"} | fields, Potion, "potion")
    assert (code, said.startswith(f"potion: {message}")) == ("invalid", True), said


def test_text_past_its_length_is_a_limit():
    assert refusal_of(from_plain, {"name": "x" * 81}, Potion) == (
        "limit",
        "name: may hold 80 characters, not 81",
    )


def test_a_file_may_be_typed_loosely_but_not_ambiguously():
    typed = {
        "NAME": 1984,
        "Doses": "+3",
        "Is Cursed": "Yes",
        "effects": {"Target": "MS", "value": 1, "op": "At Least"},
    }
    assert from_file(typed, Potion) == Potion("1984", 3, True, (Effect("MS", 1, "at_least"),))
    assert refusal_of(from_file, {"name": "a", "Name": "b"}, Potion)[1] == "Name is given twice"
    assert "whole number" in refusal_of(from_file, {"name": "a", "doses": "--3"}, Potion)[1]


def test_defaults_are_left_out_and_come_back():
    potion = Potion("Tonic", effects=(Effect("MS", 1),))
    assert to_plain(potion) == {"name": "Tonic", "effects": [{"target": "MS", "value": 1}]}
    assert from_plain(to_plain(potion), Potion) == potion


KEYS = st.sampled_from(["name", "doses", "effects", "prices", "target", "value", "op", "a/b", "~1", ""])
PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(2, 9) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)
MAPS = st.dictionaries(KEYS, PLAIN, max_size=4)


@settings(derandomize=True, deadline=None, database=None)
@given(MAPS)
def test_any_plain_data_is_decoded_or_refused_and_never_crashes(fields):
    for read in (from_plain, from_file):
        try:
            assert isinstance(read({"name": "Tonic"} | fields, Potion), Potion)
        except Refusal as refusal:
            assert refusal.code == "invalid"


@settings(derandomize=True, deadline=None, database=None)
@given(MAPS, MAPS)
def test_a_patch_turns_one_view_into_the_other_for_us_and_for_another_library(old, new):
    patch = diff("", old, new)
    assert patched(old, patch) == jsonpatch.apply_patch(old, patch) == new


@pytest.mark.parametrize(
    "value",
    [2**53, -(2**53), 1.0, float("nan"), b"x", "\ud800", {"__proto__": 1}, {1: 1}, msgpack.ExtType(1, b"")],
    ids=ascii,
)
def test_what_some_client_could_not_hold_is_refused(value):
    assert refusal_of(check_plain, {"args": [value]})[0] == "invalid"


@pytest.mark.parametrize(
    ("data", "subprotocol", "code"),
    [
        ("{", wire.JSON, "invalid"),
        ("[]", wire.JSON, "invalid"),
        ("[" * 100_000, wire.JSON, "limit"),
        ("{}", wire.MSGPACK, "invalid"),
        (b"\xc1", wire.MSGPACK, "invalid"),
        (b"\x91" * 5000, wire.MSGPACK, "limit"),
    ],
    ids=range(6),
)
def test_a_frame_that_is_no_map_is_refused(data, subprotocol, code):
    assert refusal_of(wire.decode, data, subprotocol)[0] == code


@pytest.mark.parametrize(
    "frame",
    [
        {},
        {"type": ["hello"]},
        {"type": "command", "name": "say"},
        {"type": "query", "id": "", "name": "view"},
    ],
)
def test_a_frame_needs_a_known_type_and_an_id(frame):
    assert refusal_of(read_frame, frame)[0] == "invalid"


def test_a_token_is_not_in_a_frames_repr():
    assert "sesame" not in repr(read_frame({"type": "hello", "token": "sesame"}))
