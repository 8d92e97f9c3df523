"""Styled lines of output. Everything printed goes through `sanitized`, since most is other people's text."""

import re
from collections.abc import Sequence
from typing import Literal

from rollbook_clients.terminal.printable import printable

Style = Literal["", "faint", "strong", "secret", "good", "bad", "struck"]
StyledLine = Sequence[tuple[Style, str]]

_BREAKS = re.compile("\r\n|[\n\r\u2028\u2029]")
_CONTINUED = "\n      | "


def sanitized(text: str) -> str:
    """A line break is marked, so that nobody can type what looks like the next entry of the log."""
    return _CONTINUED.join(printable(each).replace("\t", " ") for each in _BREAKS.split(text))


def plain(line: StyledLine) -> str:
    return "".join(sanitized(text) for _, text in line)


def note(text: str, style: Style = "") -> StyledLine:
    return [(style, text)]
