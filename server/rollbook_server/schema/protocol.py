"""What the schema holds: frames, events, views, content, and under `x-rollbook` an index of every call."""

import logging
from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, get_args, get_type_hints

from rollbook_domain.assemble import BUILT_IN, INSTALLED, Assembly, assemble
from rollbook_domain.engine.commands import Nothing
from rollbook_domain.history.preview import Previewed
from rollbook_domain.interface.system import RuleSystem
from rollbook_domain.table.requests import Waiting
from rollbook_domain.views.shapes import CharacterView, View
from rollbook_events import frames
from rollbook_events.event import Event
from rollbook_events.table import Said
from rollbook_server.handlers.routes import HOST_CALLS
from rollbook_server.schema.definitions import Definitions, Schema, any_of, pascal, ref

log = logging.getLogger(__name__)

_EVENT_LIST = {"type": "array", "items": ref("GameEvent")}
_NARROWED: dict[tuple[type, str], Schema] = {
    (frames.CommitFrame, "events"): _EVENT_LIST,
    (frames.LoggedCommit, "events"): _EVENT_LIST,
    (frames.ShownCommit, "events"): _EVENT_LIST,
    (Previewed, "events"): _EVENT_LIST,
    (frames.Welcome, "view"): ref(f"{View.__module__}.View.View"),
    (CharacterView, "sheet"): ref("Sheet"),
    (CharacterView, "actions"): ref("Actions"),
    (View, "board"): ref("Board"),
}


def served_schema(assembly: Assembly = INSTALLED) -> Schema:
    """Without any outside system whose types cannot be described, so that it spoils nobody else's schema."""
    described, schema = list(BUILT_IN), None
    for system in [type(each) for each in assembly.systems.values()]:
        if system not in described:
            try:
                schema = protocol_schema(assemble([*described, system]))
                described.append(system)
            except Exception as fault:
                log.error("The rule system %s is left out of the schema: %r", system.id, fault)
    return schema or protocol_schema(assemble())


def protocol_schema(assembly: Assembly = INSTALLED) -> Schema:
    events = assembly.registry.events
    modules = {each.id: type(each).__module__ for each in assembly.systems.values()}
    defs = Definitions(assembly.systems, _NARROWED, modules, events.decoder)
    systems = {each.id: _system(defs, each) for each in assembly.systems.values()}
    for part in ("file", "sheet", "actions", "board"):
        defs.add(pascal(part.replace("file", "CharacterFile")), any_of(s[part] for s in systems.values()))
    defs.of(View)
    defs.add("GameEvent", any_of(_event(defs, events.classes[name]) for name in sorted(events.classes)))
    sent = (
        defs.record(cls, pascal(f"{name} frame"), _typed(name)) for name, cls in frames.CLIENT_FRAMES.items()
    )
    heard = (
        defs.record(cls, cls.__name__.removesuffix("Frame") + "Frame") for cls in get_args(frames.ServerFrame)
    )
    return defs.finish(
        {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "The Rollbook protocol, version 1",
            "description": "A frame, from either side. x-rollbook gives each call's args and result.",
            "anyOf": [defs.add("ClientFrame", any_of(sent)), defs.add("ServerFrame", any_of(heard))],
            "x-rollbook": {
                "commands": list(_calls(defs, assembly, attrgetter("commands"), "Args")),
                "queries": list(_calls(defs, assembly, attrgetter("queries"), "Query")),
                "host": [_call(defs, name, HOST_CALLS[name], "HostCall") for name in sorted(HOST_CALLS)],
                "systems": systems,
            },
        }
    )


def _typed(name: str) -> Schema:
    return {"properties": {"type": {"const": name}}, "required": ["type"]}


def _event(defs: Definitions, cls: type[Event]) -> Schema:
    """An event as a commit frame shows it."""
    envelope = _typed(cls.TYPE)
    envelope["required"].append("text")
    envelope["properties"] |= {
        "text": defs.of(str),
        "words": defs.of(str),
        "withdrawn": defs.of(bool),
        "audience": defs.of(list[str]),
        "detail": defs.of(bool),
    }
    if cls is Said:
        envelope["properties"] |= {"seat": defs.of(str), "speaker": defs.of(str)}
    return defs.record(cls, f"{cls.TYPE}Event", envelope)


def _system(defs: Definitions, system: RuleSystem) -> Schema:
    return {
        "title": system.title,
        "file": defs.record(
            system.file, envelope={"properties": {"system": {"const": system.id}}, "required": []}
        ),
        "sheet": defs.of(system.sheet_type),
        "actions": defs.of(system.actions_type),
        "board": defs.of(system.board_type),
        "content": {shelf.name: defs.of(shelf.holds) for shelf in system.shelves},
    }


def _calls(
    defs: Definitions, assembly: Assembly, kind: Callable[[Any], Mapping[str, type]], suffix: str
) -> Iterator[Schema]:
    """The shared calls, then each system's own."""
    shared = kind(assembly.registry)
    for name in sorted(shared):
        yield _call(defs, name, shared[name], suffix)
    for system in assembly.systems.values():
        for name, cls in sorted(kind(system).items()):
            if shared.get(name) is not cls:
                yield _call(defs, name, cls, suffix) | {"system": system.id}


def _call(defs: Definitions, name: str, cls: type, suffix: str) -> Schema:
    results = [Nothing if each is type(None) else each for each in _results(cls)]
    if getattr(cls, "ATTACK", False):
        results.append(Waiting)
    call = {
        "name": name,
        "args": defs.record(cls, pascal(name) + suffix),
        "result": any_of(map(defs.of, results)),
    }
    return call | {"roles": list(cls.ROLES)} if hasattr(cls, "ROLES") else call


def _results(cls: Any) -> tuple[Any, ...]:
    if hasattr(cls, "RESULT"):
        return (cls.RESULT,)
    method = cls.decide if hasattr(cls, "decide") else cls.answer
    # The parameters' types may be imported for type checkers alone, so resolve the return's only.
    returned = SimpleNamespace(__annotations__={"return": method.__annotations__["return"]})
    hint = get_type_hints(returned, method.__globals__, include_extras=True)["return"]
    return get_args(hint) if type(None) in get_args(hint) else (hint,)
