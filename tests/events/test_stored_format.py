"""What is stored today must mean the same for ever.

stored.jsonl pins each event twice: with every field set, and with only what it needs, since a field
left at its default is not stored. To pin a new event or field, which never rewrites a line:

    ROLLBOOK_RECORD=1 ./run test tests/events/test_stored_format.py

If a pinned line fails, raise that event's version and give it an upcast.
"""

import json
import os
import types
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Union, get_args, get_origin

import attrs
import pytest

from rollbook_domain.assemble import REGISTRY
from rollbook_events.chain import canonical
from rollbook_events.event import store_event
from support.recorded import holds

PINS = Path(__file__).with_name("stored.jsonl")


def has_record(annotation):
    return attrs.has(annotation) or any(has_record(each) for each in get_args(annotation))


def samples(annotation, name, full, default=attrs.NOTHING):
    """Values of a type: one, or one for each kind of content that it may hold."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin in (Union, types.UnionType):
        return samples(inner[0], name, full, default)
    if origin is Annotated:
        if inner[0] is int:
            return [next(n for n in (7, inner[1].lowest, inner[1].highest) if _fits(n, inner[1], default))]
        return samples(inner[0], name, full, default)
    if origin is Literal:
        return [[each for each in inner if each != default][-1 if full else 0]]
    if origin is tuple:
        return [(each,) for each in samples(inner[0], name, full)]
    if origin is Mapping:
        return [
            {key: each} for key in samples(inner[0], "key", full) for each in samples(inner[1], name, full)
        ]
    if attrs.has(annotation):
        return [
            each
            for cls in REGISTRY.events.decoder.kinds_of(annotation).values() or [annotation]
            for each in records(cls, full)
        ]
    return [{bool: default is not True, int: 7 + (default == 7)}.get(annotation, name)]


def _fits(number, bound, default):
    return bound.lowest <= number <= bound.highest and number != default


def records(cls, full):
    fields = attrs.fields(attrs.resolve_types(cls, include_extras=True))
    wanted = [each for each in fields if full or each.default is attrs.NOTHING or has_record(each.type)]
    choices = {each.name: samples(each.type, each.name, full, each.default) for each in wanted}
    count = max(map(len, choices.values()), default=1)
    return [cls(**{name: each[n % len(each)] for name, each in choices.items()}) for n in range(count)]


def meaning(happened):
    return json.loads(json.dumps(attrs.asdict(happened)))


def read(stored):
    return REGISTRY.events.read(
        {**stored, "words": {"text": stored["words"]}} if "words" in stored else stored
    )


def pins():
    return [json.loads(line) for line in PINS.read_text().splitlines()]


TODAY = {
    canonical(store_event(each)): each
    for cls in REGISTRY.events.classes.values()
    for full in (1, 0)
    for each in records(cls, full)
}


def test_every_event_and_field_is_pinned():
    pinned = {canonical(each["stored"]) for each in pins()}
    missing = {stored: each for stored, each in TODAY.items() if stored not in pinned}
    if os.environ.get("ROLLBOOK_RECORD"):
        with PINS.open("a") as file:
            for stored, each in missing.items():
                print(canonical({"stored": json.loads(stored), "means": meaning(each)}).decode(), file=file)
    else:
        assert not {each.TYPE for each in missing.values()}, "see the top of this file"


def test_every_pinned_event_still_means_what_it_did():
    for pin in pins():
        happened = read(pin["stored"])
        if pin["stored"]["v"] == happened.VERSION:
            assert store_event(happened) == pin["stored"]
            assert holds(meaning(happened), pin["means"]), pin["stored"]["type"]


@pytest.mark.parametrize("name", REGISTRY.events.classes)
def test_every_event_has_a_line(name):
    assert all(each.line("Ann").strip() for each in TODAY.values() if name == each.TYPE)
