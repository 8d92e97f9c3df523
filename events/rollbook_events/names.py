"""Names as people type them: in any letter case, without their accents, spaced or hyphenated at will.

`clients/web/client/src/names.ts` matches in the same way, and one test holds both to it.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from rollbook_events.refusal import Refusal

T = TypeVar("T")

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
# Only the marks of European alphabets go: in kana or Devanagari, a mark makes another letter.
_PLAIN = str.maketrans(
    {
        **dict.fromkeys(map(chr, range(0x300, 0x370)), ""),
        **dict.fromkeys("'\u2018\u2019\u02bc", ""),
        **dict.fromkeys("-_\u2010\u2012\u2013\u2014", " "),
        "æ": "ae",
        "œ": "oe",
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "þ": "th",
        "\u0131": "i",
    }
)
_GAP = re.compile(r"(?<=[0-9])([ .]+)(?=[0-9])|[ .]+")
_GAP_OR_DIGIT = re.compile("[ 0-9]+")


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).translate(_INVISIBLE).split())


def normalize_name(name: str) -> str:
    """A name as a key. Logs hold these, so it never changes; to find what was typed, use `one_named`."""
    return _normalized(name[:200])


@lru_cache(maxsize=4096)
def _normalized(name: str) -> str:
    return tidy(unicodedata.normalize("NFKC", name)).casefold().replace("\u2019", "'")


def _plain(text: str) -> str:
    return tidy(unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN))


@lru_cache(maxsize=4096)
def loose_name(name: str) -> str:
    """A name without case, accents or gaps. A gap between digits stays, since 5.56 is not 556."""
    return _GAP.sub(lambda gap: " " if gap[1] else "", _plain(name)) or normalize_name(name)


def same_name(one: str, other: str) -> bool:
    return loose_name(one) == loose_name(other)


def best_named(typed: str, among: Iterable[T], name_of: Callable[[T], str] = str) -> list[T]:
    """Those spelt just as typed; or else but for letter case; or else but for accents and gaps too."""
    wanted = loose_name(typed[:200])
    alike = [each for each in among if loose_name(name_of(each)) == wanted]
    for spelling in (tidy, normalize_name):
        if closer := [each for each in alike if spelling(name_of(each)) == spelling(typed)]:
            return closer
    return alike


def one_named(typed: str, among: Iterable[T], name_of: Callable[[T], str] = str) -> T | None:
    """The first with the name that was meant, if any has it. Refuses if two different names fit as well."""
    found = best_named(typed, among, name_of)
    names = {normalize_name(name_of(each)): name_of(each) for each in found}
    if len(names) > 1:
        raise Refusal("invalid", f"{typed} could be {listed(names.values(), 'or')}")
    return found[0] if found else None


def mentions(text: str, search: str) -> bool:
    """Whether a search finds the text. From the start of a word, the search may be spaced differently."""
    if not (wanted := _plain(search)):
        return search.strip() in text
    plain = _plain(text)
    return wanted in plain or bool(_spaced_at_will(wanted).search(plain))


def letters_of(text: str) -> str:
    """Text without case, accents, gaps or digits. What `mentions` a search has its letters in a row."""
    return _GAP_OR_DIGIT.sub("", _plain(text))


@lru_cache(maxsize=16)
def _spaced_at_will(wanted: str) -> re.Pattern[str]:
    letters = map(re.escape, wanted.replace(" ", ""))
    return re.compile(r"(?<!\w)" + r"(?:(?<![0-9]) | (?![0-9]))?".join(letters))


def system_id(name: str) -> str:
    """`Higher Power` is `higher-power`."""
    return normalize_name(name).replace(" ", "-").replace("_", "-")


def near(name: str, known: Iterable[str]) -> str:
    """A sentence to add to a refusal, naming the closest known name; empty if none is close."""
    spellings = {_plain(each): each for each in known}
    wanted = _plain(name[:200])
    close = get_close_matches(wanted, spellings, n=1, cutoff=0.65)
    close = close or [each for each in spellings if len(wanted) > 2 and wanted in each]
    return f" Did you mean {spellings[close[0]]}?" if close else ""


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
