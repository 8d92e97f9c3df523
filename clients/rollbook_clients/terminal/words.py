"""A typed line as words, and the names of seats and characters among them."""

import re
from collections.abc import Mapping, Sequence

from rollbook_events.names import best_named, listed, near, normalize_name

# Only double quotes group words, so that an apostrophe, as in O'Flynn, needs no escaping.
_WORD = re.compile(r'(?:["“][^"”]*["”]|\S)+')
_QUOTES = re.compile(r'["“]([^"”]*)["”]')
_SETTING = re.compile(r"([A-Za-z_][\w.]*)=(.*)", re.DOTALL)


class InputError(Exception):
    """A line that cannot be sent as it is. Nothing was sent."""


def unquoted(word: str) -> str:
    return _QUOTES.sub(r"\1", word)


def words_and_settings(text: str) -> tuple[list[str], dict[str, str]]:
    """The bare words, and those of the form key=value."""
    words, settings = [], {}
    for word in _WORD.findall(text):
        if setting := _SETTING.fullmatch(word):
            settings[setting[1].lower()] = unquoted(setting[2])
        else:
            words.append(unquoted(word))
    return words, settings


class Names:
    """Ids by name. A whole name will do as people type it, and so will a first name that only one has."""

    def __init__(self, noun: str, names: Mapping[str, str], *, other_ids: bool = False) -> None:
        """With `other_ids`, text that resembles no name is taken as an id, for the server to judge."""
        self.noun, self.names, self._other_ids = noun, names, other_ids

    def matching(self, typed: str) -> list[str]:
        if typed in self.names:
            return [typed]
        whole = best_named(typed, self.names, self.names.__getitem__)
        return whole or best_named(typed, self.names, lambda key: self.names[key].partition(" ")[0])

    def one(self, typed: str) -> str:
        found = self.matching(typed)
        if not found:
            hint = near(typed, self.names.values())
            if self._other_ids and not hint:
                return typed
            raise InputError(f"There is no {self.noun} called {typed}.{hint}")
        if len(found) > 1:
            alike = [self.names[key] for key in found]
            if len(set(map(normalize_name, alike))) < len(alike):
                alike = [f"{self.names[key]} ({key})" for key in found]
            raise InputError(f"{typed} could be {listed(alike, 'or')}")
        return found[0]

    def several(self, typed: str) -> list[str]:
        if self.matching(typed):
            return [self.one(typed)]
        return [self.one(each.strip()) for each in typed.split(",") if each.strip()]

    def span(self, words: Sequence[str]) -> int:
        """The largest number of leading words that make a name, or a list of names joined by commas."""
        for count in range(min(len(words), 40), 0, -1):
            typed = " ".join(words[:count])
            # A comma with a space after it may be part of the words that follow.
            if self.matching(typed) or (", " not in typed and all(map(self.matching, typed.split(",")))):
                return count
        return 0
