"""A cursor over a roll as it was typed or pasted."""

import re

from rollbook_events.refusal import Refusal

# One character for one, so that a place in the plain text is the same place in what was typed.
_PLAIN = {
    **{wide: chr(wide - 0xFEE0).lower() for wide in range(0xFF01, 0xFF5F)},
    **{capital: chr(capital).lower() for capital in range(ord("A"), ord("Z") + 1)},
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f"), " "),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212\u2796"), "-"),
    **dict.fromkeys(map(ord, "\u00d7\u00b7\u2217\u22c5\u2715\u2716"), "*"),
    **dict.fromkeys(map(ord, "\u00f7\u2044\u2215\u2797"), "/"),
    0x2795: "+",
}
_LABEL = r"\s*(\[[^\[\]]*\])"


class Scanner:
    """Matches patterns against the text in lower case with plain signs, and sets labels aside as typed."""

    def __init__(self, typed: str, *, strict: bool, bare: bool = False) -> None:
        """It is `bare` in a game file, where a name needs no @ and no words follow the formula."""
        self.typed, self.strict, self.bare = typed, strict, bare
        self.plain = typed.translate(_PLAIN)
        self.at = 0
        self.labels: list[str] = []

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.plain, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.at = found.end()
        return found

    def take_labels(self) -> None:
        while label := self.take(_LABEL):
            self.labels.append(self.typed[label.start(1) : label.end(1)])

    def rest(self) -> str:
        self.take(r"\s*")
        return self.typed[self.at :].rstrip()

    def stuck(self, advice: str) -> Refusal:
        rest = self.rest()
        noun = "formula" if self.bare else "roll"
        place = f"Cannot read the {noun} at {rest[:20]!r}" if rest else f"The {noun} ends too soon"
        return Refusal("invalid", f"{place}: {advice}")
