"""Other people's text, made safe for a terminal."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Escape sequences and direction overrides are shown as a replacement character, and do nothing."""
    return _CONTROLS.sub("\ufffd", text)
