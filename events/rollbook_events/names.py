"""Names as people type them: in any letter case, with stray spaces, and sometimes misspelt."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).translate(_INVISIBLE).split())


def normalize_name(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return _normalized(name[:200])


@lru_cache(maxsize=4096)
def _normalized(name: str) -> str:
    return tidy(unicodedata.normalize("NFKC", name)).casefold().replace("\u2019", "'")


def system_id(name: str) -> str:
    """`Higher Power` is `higher-power`."""
    return normalize_name(name).replace(" ", "-").replace("_", "-")


def near(name: str, known: Iterable[str]) -> str:
    """A sentence to add to a refusal, naming the closest known name; empty if none is close."""
    spellings = {normalize_name(each): each for each in known}
    wanted = normalize_name(name)
    close = get_close_matches(wanted, spellings, n=1, cutoff=0.65)
    close = close or [each for each in spellings if len(wanted) > 2 and wanted in each]
    return f" Did you mean {spellings[close[0]]}?" if close else ""


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
