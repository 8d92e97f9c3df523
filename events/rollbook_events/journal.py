"""The journal's pages. They belong to the table, so no history tool strikes them.

A page's title, folder and text are each the `words` of an event, so that all three can be withdrawn.
"""

import re

from attrs import frozen

from rollbook_events.event import PermanentEvent, event
from rollbook_events.names import listed

_PICTURE = re.compile(r"\bpicture:([0-9a-f]{64})")


def pictures_in_page(text: str) -> list[str]:
    """The pictures that a page's Markdown shows, as `![A map](picture:HASH)`."""
    return list(dict.fromkeys(_PICTURE.findall(text)))


@frozen
class PageEvent(PermanentEvent):
    page: str


@event("PageWritten")
@frozen
class PageWritten(PageEvent):
    """`words` is its title."""

    again: bool = False
    words: str = ""

    def line(self, by: str) -> str:
        return f"{by} {'rewrites' if self.again else 'writes'} a page{self.words and ': '}{self.words}"


@event("PageShared")
@frozen
class PageShared(PageEvent):
    """From now on its readers are its author, the GMs and the seats in `to`; with None, everyone."""

    to: tuple[str, ...] | None = None
    names: tuple[str, ...] = ()
    words: str = ""

    def line(self, by: str) -> str:
        readers = "everyone" if self.to is None else listed(self.names)
        deed = f"shares a page with {readers}" if readers else "makes a page private"
        return f"{by} {deed}{self.words and ': '}{self.words}"


@event("PageUnshared")
@frozen
class PageUnshared(PageEvent):
    """For those who could read it until now."""

    def line(self, by: str) -> str:
        return f"{by} takes back a page"


@event("PageFiled")
@frozen
class PageFiled(PageEvent):
    """`words` is its folder."""

    DETAIL = True

    words: str = ""

    def line(self, by: str) -> str:
        return f"Folder: {self.words}"


@frozen
class PagePicture:
    picture: str


@event("PageTextSet")
@frozen
class PageTextSet(PageEvent):
    """Its `words` are left out of live commits and of the log's pages: ask `page.read`."""

    DETAIL = True
    BULKY = True

    length: int = 0
    pictures: tuple[PagePicture, ...] = ()
    words: str = ""

    def line(self, by: str) -> str:
        return f"Characters of text: {self.length:,}"


@event("PageAttached")
@frozen
class PageAttached(PageEvent):
    DETAIL = True

    encounter: str

    def line(self, by: str) -> str:
        return "The page holds an encounter's notes"


@event("PageWithdrawn")
@frozen
class PageWithdrawn(PageEvent):
    """The text of all its commits is withdrawn; or with `before`, of those before that one."""

    before: int | None = None

    def line(self, by: str) -> str:
        return f"{by} withdraws {'earlier drafts of ' if self.before else ''}a page"
