"""A game played by a program, through the same commands as a person's. Demos are written this way."""

from collections.abc import Generator
from typing import Any, NamedTuple

from rollbook_events.plain import JsonMap


class Step(NamedTuple):
    """Sent by `seat`, or by the first GM. Only a GM's step should carry `faces`."""

    name: str
    args: JsonMap
    seat: str | None = None
    faces: tuple[int, ...] = ()


# Each step is answered with its command's result.
Script = Generator[Step, Any, None]
