"""The journal's index. A page's text stays in the log, so that it weighs on no join, command or snapshot."""

from attrs import evolve, frozen

from rollbook_events.audience import GMS, Audience, widest
from rollbook_events.commit import Commit
from rollbook_events.journal import (
    PageAttached,
    PageEvent,
    PageFiled,
    PageShared,
    PageTextSet,
    PageWithdrawn,
    PageWritten,
)


@frozen
class Page:
    id: str
    author: str
    title: str = ""  # empty in a fork made from before the page was withdrawn
    folder: str = ""
    length: int = 0
    pictures: tuple[str, ...] = ()
    encounter: str | None = None
    shared: Audience = GMS
    told: Audience = GMS  # all who could ever read it
    editor: str = ""  # who wrote the newest draft
    drafts: tuple[int, ...] = ()  # the commits that wrote it
    copies: tuple[int, ...] = ()  # those that repeat a draft, to share it

    @property
    def version(self) -> int:
        return self.drafts[-1]

    @property
    def readers(self) -> Audience:
        return widest([(self.author,), self.shared])


def page_after(page: Page | None, happened: PageEvent, commit: Commit) -> Page | None:
    """Nothing in the game depends on a title or a folder, so unlike other `words` these are read."""
    if isinstance(happened, PageWritten):
        page = page or Page(happened.page, commit.seat)
        page = evolve(page, title=happened.words, folder="", editor=commit.seat)
        page = evolve(page, drafts=(*page.drafts, commit.seq))
    if page is None:
        return None
    match happened:
        case PageFiled():
            return evolve(page, folder=happened.words)
        case PageTextSet():
            pictures = tuple(each.picture for each in happened.pictures)
            return evolve(page, length=happened.length, pictures=pictures)
        case PageAttached():
            return evolve(page, encounter=happened.encounter)
        case PageShared():
            page = evolve(page, shared=happened.to, copies=(*page.copies, commit.seq))
        case PageWithdrawn(before=before):
            drafts, copies = (
                tuple(seq for seq in seqs if before and seq >= before) for seqs in (page.drafts, page.copies)
            )
            return evolve(page, drafts=drafts, copies=copies) if drafts else None
    return evolve(page, told=widest([page.told, commit.audience]))


def commits_of(page: Page | None) -> set[int]:
    return {*page.drafts, *page.copies} if page else set()
