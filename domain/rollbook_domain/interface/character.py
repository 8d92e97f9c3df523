"""A character's entry in the roster, and an item that a character carries."""

from attrs import frozen

from rollbook_events.audience import EVERYONE, Audience
from rollbook_events.content import Item


@frozen
class Character:
    id: str
    name: str
    owner: str | None = None
    borrower: str | None = None
    hidden: bool = False
    retired: bool = False
    archived: bool = False  # retired, and out of every view too

    @property
    def tag(self) -> tuple[str, str]:
        """The id and name, which are the first two fields of every `CharacterEvent`."""
        return self.id, self.name

    @property
    def keepers(self) -> tuple[str, ...]:
        """The audience that may read the sheet: the GMs, the owner and any borrower."""
        owners = (self.owner,) if self.owner else ()
        return (*owners, self.borrower) if self.borrower else owners

    @property
    def witnesses(self) -> Audience:
        """The audience for what can be seen from outside: everyone, unless the character is hidden."""
        return self.keepers if self.hidden else EVERYONE


@frozen
class Possession:
    id: str
    item: Item
    count: int = 1
