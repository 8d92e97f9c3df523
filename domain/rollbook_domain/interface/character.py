"""A character, and a thing that one carries."""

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

    @property
    def tag(self) -> tuple[str, str]:
        """How an event names them."""
        return self.id, self.name

    @property
    def keepers(self) -> tuple[str, ...]:
        """The audience for their numbers: the GMs, and whoever plays them."""
        owners = (self.owner,) if self.owner else ()
        return (*owners, self.borrower) if self.borrower else owners

    @property
    def witnesses(self) -> Audience:
        """The audience for what anyone nearby would see of them."""
        return self.keepers if self.hidden else EVERYONE


@frozen
class Possession:
    id: str
    item: Item
    count: int = 1
