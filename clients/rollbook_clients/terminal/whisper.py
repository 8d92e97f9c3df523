"""Who a whisper is for. The page reads it in the same way, and one list of cases holds both to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rollbook_clients.terminal.words import InputError, Names
from rollbook_events import limits
from rollbook_events.names import best_named, listed, loose_name, normalize_name, same_name

_GMS = ""  # in place of a seat's id
_TYPED_NAME_LENGTH = 2 * limits.NAME_LENGTH  # for accents typed apart
_JOINER = re.compile(r"(?:\s*[,;&+]|\s+and\s)\s*", re.IGNORECASE)
_QUOTED = re.compile(r'["“]([^"”]*)["”](.*)', re.DOTALL)


class Reading(NamedTuple):
    to: tuple[str, ...]
    words: str
    closed: bool = False  # a colon ends the names, so that nothing after it can be one
    doubt: str = ""  # the first of the words, if it may be a mistyped name


def _words_of(name: str) -> list[str]:
    return re.findall(r"[^\s_-]+", name)


def _resembles(word: str, name: str) -> bool:
    """Whether a word is the name, its beginning, or one slip of the finger away from it."""
    a, b = loose_name(word), loose_name(name)
    if len(a) < 3 or b.startswith(a):
        return len(a) >= 3 or a == b
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    while a and a[-1:] == b[-1:]:
        a, b = a[:-1], b[:-1]
    return max(len(a), len(b)) <= 1 or (len(a) == 2 and a[::-1] == b)


class Hearers:
    def __init__(self, seats: Names) -> None:
        others = {key: name for key, name in seats.names.items() if normalize_name(name) != "gm"}
        self._seats = Names(seats.noun, {**others, _GMS: "GM"})
        self._names = self._seats.names

    def read(self, text: str) -> tuple[list[str], str]:
        """The seats and the words of what follows `/w`. Refuses it if there is any doubt of who they are."""
        readings = self.readings(text)
        if not readings:
            if typed := re.match(r'["“][^"”]+|[^\s,:]+', text):
                self._seats.several(typed[0].lstrip('"“@'))  # for its refusal, which suggests a name
            raise InputError("Use /w NAME TEXT, or /w gm TEXT")
        ways = listed((f"/w {self.names_in(each)}: ..." for each in readings), "or")
        if len(readings) > 1:
            raise InputError(f"Nothing was sent: who is it for? End the names with a colon: {ways}")
        to, words, _, doubt = readings[0]
        if doubt:
            raise InputError(f"Nothing was sent: is {doubt} a name? If not, put a colon before it: {ways}")
        if not words:
            raise InputError("Use /w NAME TEXT, or /w gm TEXT")
        return [each for each in to if each != _GMS], words

    def names_in(self, reading: Reading) -> str:
        return ", ".join(self._names[each] for each in reading.to)

    def readings(self, text: str) -> list[Reading]:
        every = list(self._readings(text, ()))
        return [each for each in every if each.closed] or every

    def _readings(self, text: str, before: tuple[str, ...]) -> Iterator[Reading]:
        for seats, rest in self._leading(text):
            if set(seats) & set(before):
                continue
            to, words = (*before, *seats), re.sub(r"^\s*[,:]", "", rest).strip()
            if re.match(r":(?!\d)", rest):
                yield Reading(to, words, closed=True)
                continue
            joiner = _JOINER.match(rest)
            longer = list(self._readings(rest[joiner.end() :], to)) if joiner else []
            if not (joiner and joiner[0] == "," and longer):
                quoted = not joiner and _QUOTED.match(text)
                yield Reading(to, words, doubt="" if quoted else self._doubt(self._names[to[-1]], rest))
            yield from longer

    def _leading(self, text: str) -> list[tuple[list[str], str]]:
        """Each name that the text begins with, and what follows. Failing that, a first name or an id."""
        if quoted := _QUOTED.fullmatch(text):
            parts = [quoted[1]] if self._seats.matching(quoted[1]) else quoted[1].split(",")
            found = [self._seats.matching(each.strip()) if each.strip() else [] for each in parts]
            return [([each[0] for each in found], quoted[2])] if {*map(len, found)} == {1} else []
        bare = text.removeprefix("@")
        ends = [each.end() for each in re.finditer(r"\S(?=[\s,;:&+]|$)", bare[:_TYPED_NAME_LENGTH])]
        whole = [
            ([seat], bare[end:])
            for end in ends
            for seat in best_named(bare[:end], self._names, self._names.__getitem__)
            # "Ann a guard is here" does not begin with Anna, nor "Ann - run" with anything but Ann.
            if len(bare[:end].split()) <= len(re.split(r"[\s_-]", self._names[seat]))
        ]
        return whole or [
            ([seat], bare[end:]) for end in ends[:1] for seat in self._seats.matching(bare[:end])
        ]

    def _doubt(self, last: str, rest: str) -> str:
        """The word after the last name, if it looks like one more name, or like the rest of a longer one."""
        joiner = _JOINER.match(rest)
        word, mark = re.findall(r"\s*@?([^\s,:]*)([,:]?)", rest[joiner.end() if joiner else 0 :])[0]
        names = [_words_of(each) for each in self._names.values()]
        if not joiner:
            count = len(_words_of(last))
            ends = [each[count] for each in names if each[count:] and same_name(" ".join(each[:count]), last)]
            like = any(
                loose_name(each)[:1] == loose_name(word)[:1] and _resembles(word, each) for each in ends
            )
            return word if like else ""
        capital = word[:1].isupper() and not re.match("I($|['\u2019])", word)
        like = any(_resembles(word, each[0]) for each in names if each)
        return word if joiner[0] == "," or mark == ":" or capital or like else ""
