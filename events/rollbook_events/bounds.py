"""Field types that carry their own bounds, for the codec to enforce and the schema to state."""

import re
from typing import Annotated

from attrs import frozen

from rollbook_events import limits
from rollbook_events.names import tidy
from rollbook_events.refusal import Refusal

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


@frozen
class Between:
    lowest: int
    highest: int

    def __call__(self, number: int) -> int:
        if not self.lowest <= number <= self.highest:
            raise Refusal("invalid", f"must be from {self.lowest:,} to {self.highest:,}, not {number:,}")
        return number


@frozen
class Length:
    most: int

    def __call__(self, text: str) -> str:
        if len(text) > self.most:
            raise Refusal("limit", f"may hold {self.most:,} characters, not {len(text):,}")
        return text


@frozen
class Items:
    fewest: int
    most: int

    def __call__(self, items: tuple[object, ...]) -> tuple[object, ...]:
        if not self.fewest <= len(items) <= self.most:
            span = f"{self.most:,}" if self.fewest == self.most else f"from {self.fewest:,} to {self.most:,}"
            raise Refusal("invalid", f"must list {span}, not {len(items):,}")
        return items


@frozen
class OneLine(Length):
    def __call__(self, text: str) -> str:
        name = tidy(Length.__call__(self, text))
        if not name:
            raise Refusal("invalid", "must not be blank")
        if _CONTROL.search(name):
            raise Refusal("invalid", "must not hold control characters")
        if name.casefold() == "__proto__":
            raise Refusal("invalid", "cannot be __proto__, which breaks browsers")
        return name


Name = Annotated[str, OneLine(limits.NAME_LENGTH)]
Text = Annotated[str, Length(limits.TEXT_LENGTH)]
Notes = Annotated[str, Length(limits.NOTES_LENGTH)]
Id = Annotated[str, Length(limits.ID_LENGTH)]
Amount = Annotated[int, Between(1, limits.AMOUNT)]
Count = Annotated[int, Between(0, limits.AMOUNT)]
Modifier = Annotated[int, Between(-1000, 1000)]
Seq = Annotated[int, Between(0, 2**53 - 1)]
