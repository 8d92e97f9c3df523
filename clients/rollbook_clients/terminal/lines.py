"""Lines for the terminal. All that is printed goes through `harmless`: most of it is other people's text."""

import re
from collections.abc import Sequence
from typing import Literal

from rollbook_clients.printable import printable

Style = Literal["", "faint", "strong", "secret", "good", "bad", "struck"]
Line = Sequence[tuple[Style, str]]

_BREAKS = re.compile("\r\n|[\n\r\u2028\u2029]")
_CONTINUED = "\n      | "


def harmless(text: str) -> str:
    """A line break is marked, so that nobody can type what looks like the next entry of the log."""
    return _CONTINUED.join(printable(each).replace("\t", " ") for each in _BREAKS.split(text))


def plain(line: Line) -> str:
    return "".join(harmless(text) for _, text in line)


def note(text: str, style: Style = "") -> Line:
    return [(style, text)]
