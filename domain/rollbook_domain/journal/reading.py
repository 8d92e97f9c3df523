"""Listing, reading and searching pages."""

import re
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.engine.commands import ANYONE, Query, query
from rollbook_domain.engine.pages import Page
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import Table
from rollbook_domain.views.log_queries import viewer_for
from rollbook_events.audience import Viewer
from rollbook_events.bounds import Count, Id, Name
from rollbook_events.journal import PageTextSet
from rollbook_events.names import mentions
from rollbook_events.refusal import Refusal

_SEARCHED_PAGES = 100  # for one answer, and as many as hold
_SEARCHED_TEXT = 500_000
_EXCERPT = 160
_MARKUP = re.compile(r"\(picture:\w+\)|[#*_>`|!\[\]]")


def pages_for(table: Table, viewer: Viewer) -> list[Page]:
    return [page for page in table.pages.values() if page.title and viewer.sees(page.readers)]


def readable_page(scene: Scene, page_id: str) -> Page:
    page = scene.table.pages.get(page_id)
    if page is None or not (page.title and scene.seat.viewer.sees(page.readers)):
        raise Refusal("not_found", "There is no such page")
    return page


def texts_of(scene: Scene, pages: Sequence[Page]) -> list[str]:
    commits = scene.past.scattered([page.version for page in pages])
    return ["".join(each.words for each in commit.events(PageTextSet)) for commit in commits]


class PageListed(TypedDict):
    page: str
    title: str
    folder: str
    author: str
    shared: Sequence[str] | None  # the seats that it is shared with; null is everyone
    version: int  # the commit that last wrote it
    encounter: NotRequired[str]  # for a GM: the encounter whose notes it holds


def _listed(page: Page, viewer: Viewer) -> PageListed:
    listed: PageListed = {
        "page": page.id,
        "title": page.title,
        "folder": page.folder,
        "author": page.author,
        "shared": None if page.shared is None else list(page.shared),
        "version": page.version,
    }
    if page.encounter and viewer.is_gm:
        listed["encounter"] = page.encounter
    return listed


class PageList(TypedDict):
    pages: Sequence[PageListed]


@query("page.list", ANYONE)
@frozen
class ListPages(Query):
    """The pages that this seat may read, oldest first. A GM may look `as_seat`."""

    as_seat: Id | None = None

    def answer(self, scene: Scene) -> PageList:
        viewer = viewer_for(scene.table, scene.seat, self.as_seat)
        return {"pages": [_listed(page, viewer) for page in pages_for(scene.table, viewer)]}


class PageRead(PageListed):
    text: str


@query("page.read", ANYONE)
@frozen
class ReadPage(Query):
    """A page as it now is. Its `text` is Markdown."""

    page: Id

    def answer(self, scene: Scene) -> PageRead:
        page = readable_page(scene, self.page)
        return {**_listed(page, scene.seat.viewer), "text": texts_of(scene, [page])[0]}


class PageFound(TypedDict):
    page: str
    excerpt: str


class PagesFound(TypedDict):
    found: Sequence[PageFound]
    next: NotRequired[int]  # the `start` of the next answer; absent at the end


def _excerpt(text: str, word: str) -> str:
    line = next((each for each in text.split("\n") if mentions(each, word)), "")
    line = " ".join(_MARKUP.sub("", line).split())
    start = max(0, line.lower().find(word.lower()) - _EXCERPT // 4)
    return "…" * (start > 0) + line[start : start + _EXCERPT] + "…" * (len(line) > start + _EXCERPT)


@query("page.search", ANYONE)
@frozen
class SearchPages(Query):
    """The pages whose title, folder and text hold every word of `search`. Ask until there is no `next`."""

    search: Name
    start: Count = 0

    def answer(self, scene: Scene) -> PagesFound:
        readable, pages, length = pages_for(scene.table, scene.seat.viewer), list[Page](), 0
        for page in readable[self.start : self.start + _SEARCHED_PAGES]:
            pages.append(page)
            if (length := length + page.length) >= _SEARCHED_TEXT:
                break
        words = list(dict.fromkeys(self.search.split()))
        answer: PagesFound = {
            "found": [
                {"page": page.id, "excerpt": _excerpt(text, words[0])}
                for page, text in zip(pages, texts_of(scene, pages), strict=True)
                if all(mentions(f"{page.title} {page.folder} {_MARKUP.sub('', text)}", w) for w in words)
            ]
        }
        if self.start + len(pages) < len(readable):
            answer["next"] = self.start + len(pages)
        return answer
