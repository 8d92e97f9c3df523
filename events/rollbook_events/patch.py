"""JSON Patch (RFC 6902), as far as views need it: add, remove and replace, with lists replaced whole."""

from collections.abc import Iterable
from typing import Any

from rollbook_events.frames import PatchStep

ABSENT = object()


def diff(path: str, old: Any, new: Any) -> list[PatchStep]:
    """The patch from `old` to `new`. Values that are the same object are skipped without comparing."""
    if old is new:
        return []
    if new is ABSENT:
        return [{"op": "remove", "path": path}]
    if old is ABSENT:
        return [{"op": "add", "path": path, "value": new}]
    if type(old) is not dict or type(new) is not dict:
        return [] if old == new else [{"op": "replace", "path": path, "value": new}]
    steps: list[PatchStep] = []
    for key, value in new.items():
        before = old.get(key, ABSENT)
        if before is not value and before != value:
            steps += diff(_within(path, key), before, value)
    if not old.keys() <= new.keys():
        steps += [{"op": "remove", "path": _within(path, key)} for key in old if key not in new]
    return steps


def _within(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"


def keys_of(path: str) -> list[str]:
    return [key.replace("~1", "/").replace("~0", "~") for key in path.split("/")[1:]]


def patched(view: Any, patch: Iterable[PatchStep]) -> Any:
    """Apply a patch to make a new view. The old one is unchanged, and shares all that did not change."""
    for step in patch:
        view = _stepped(view, keys_of(step["path"]), step)
    return view


def _stepped(value: Any, keys: list[str], step: PatchStep) -> Any:
    if not keys:
        return step["value"]
    copy = dict(value)
    if len(keys) == 1 and step["op"] == "remove":
        del copy[keys[0]]
    else:
        copy[keys[0]] = _stepped(copy.get(keys[0]), keys[1:], step)
    return copy
