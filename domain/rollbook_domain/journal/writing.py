"""Writing, sharing and withdrawing pages."""

from typing import Annotated, TypedDict

from attrs import frozen

from rollbook_domain.encounters.order import ENCOUNTERS
from rollbook_domain.engine.commands import PLAYERS, Command, command
from rollbook_domain.engine.pages import Page
from rollbook_domain.engine.scene import Scene
from rollbook_domain.journal.reading import readable_page, texts_of
from rollbook_domain.table.seats import seat_of
from rollbook_events import limits
from rollbook_events.audience import GMS, Audience, widest
from rollbook_events.bounds import Id, Length, Name, Seq
from rollbook_events.journal import (
    PageAttached,
    PageFiled,
    PagePicture,
    PageShared,
    PageTextSet,
    PageUnshared,
    PageWithdrawn,
    PageWritten,
    pictures_in_page,
)
from rollbook_events.names import tidy
from rollbook_events.refusal import Refusal


def _own_page(scene: Scene, page_id: str, verb: str) -> Page:
    page = readable_page(scene, page_id)
    if scene.seat.role != "gm" and page.author != scene.seat.id:
        raise Refusal("forbidden", f"Only its author or the GM may {verb} a page")
    return page


def _is_gm(scene: Scene, seat: str) -> bool:
    return scene.table.seats[seat].role == "gm"


def _audience(scene: Scene, author: str, shared: Audience) -> Audience:
    return widest([GMS if _is_gm(scene, author) else (author,), shared])


def _emit_contents(scene: Scene, page: str, folder: str, text: str, to: Audience) -> None:
    if folder:
        scene.emit(PageFiled(page, folder), to)
    scene.emit(PageTextSet(page, len(text), tuple(map(PagePicture, pictures_in_page(text))), text), to)


def _check_room(scene: Scene, page: Page, text: str) -> None:
    """The GMs have one share and each player another, so no player can use up a GM's room."""
    if _is_gm(scene, page.author):
        whose, most_pages, most_text = "The GMs", limits.GM_PAGES, limits.GM_PAGES_TEXT
        share = [each for each in scene.table.pages.values() if _is_gm(scene, each.author)]
    else:
        whose, most_pages, most_text = "A player", limits.PLAYER_PAGES, limits.PLAYER_PAGES_TEXT
        share = [each for each in scene.table.pages.values() if each.author == page.author]
    others = [each.length for each in share if each.title and each.id != page.id]
    if len(others) >= most_pages:
        raise Refusal("limit", f"{whose} may keep {most_pages:,} pages: withdraw one first")
    if sum(others) + len(text) > most_text:
        raise Refusal("limit", f"{whose} may keep {most_text:,} characters of pages: shorten or withdraw one")
    if len(pictures_in_page(text)) > limits.PAGE_PICTURES:
        raise Refusal("limit", f"A page may show {limits.PAGE_PICTURES} pictures")


def _check_saves(page: Page) -> None:
    if len(page.drafts) + len(page.copies) >= limits.PAGE_SAVES:
        raise Refusal(
            "limit", f"A page may be saved or shared {limits.PAGE_SAVES:,} times: copy it to a new one"
        )


class PageSaved(TypedDict):
    page: str


@command("page.write", PLAYERS)
@frozen
class WritePage(Command):
    """Write a page in Markdown, or rewrite `page`. Until it is shared, it is for its author and the GMs.

    A rewrite is `stale` if the page is no longer at `version`. It stays in its `folder` unless one is given.
    A GM may make it the notes of an `encounter`.
    """

    title: Name
    text: Annotated[str, Length(limits.PAGE_LENGTH)]
    page: Id | None = None
    folder: Annotated[str, Length(limits.NAME_LENGTH)] | None = None
    version: Seq | None = None
    encounter: Id | None = None

    def decide(self, scene: Scene) -> PageSaved:
        if self.page is None:
            page = Page(scene.new_id(), scene.seat.id)
        else:
            page = _own_page(scene, self.page, "rewrite")
            self._check_unchanged(scene, page)
        _check_saves(page)
        _check_room(scene, page, self.text)
        folder = page.folder if self.folder is None else tidy(self.folder)
        readers = _audience(scene, page.author, page.shared)
        scene.emit(PageWritten(page.id, bool(page.drafts), self.title), readers)
        _emit_contents(scene, page.id, folder, self.text, readers)
        if self.encounter not in (None, page.encounter):
            scene.gm_only("give an encounter notes")
            if not (encounter := scene.game.glance(ENCOUNTERS).get(self.encounter or "")):
                raise Refusal("not_found", "There is no such encounter")
            scene.emit(PageAttached(page.id, encounter.id), GMS)
        return {"page": page.id}

    def _check_unchanged(self, scene: Scene, page: Page) -> None:
        seen = scene.authority.seen
        unseen = seen is not None and seen < page.version and page.editor != scene.seat.id
        if unseen if self.version is None else self.version != page.version:
            editor = scene.table.seats[page.editor].name
            raise Refusal(
                "stale", f"{editor} has changed this page meanwhile: read it again", (page.version,)
            )


@command("page.share", PLAYERS)
@frozen
class SharePage(Command):
    """Show a page, as it is now and will be, to just the seats in `to`: by default everyone.

    An empty list makes it private again. This is for its author and the GMs.
    """

    page: Id
    to: tuple[Id, ...] | None = None

    def decide(self, scene: Scene) -> None:
        page = _own_page(scene, self.page, "share")
        to = None if self.to is None else tuple(sorted(set(self.to)))
        names = tuple(sorted(seat_of(scene.table, seat).name for seat in to or ()))
        readers = _audience(scene, page.author, to)
        had = scene.table.seats if page.shared is None else page.shared
        kept = had if to is None else (page.author, *to)
        losing = tuple(sorted(seat for seat in had if seat not in kept and not _is_gm(scene, seat)))
        if not losing:
            _check_saves(page)
        scene.emit(PageShared(page.id, to, names, page.title), readers)
        if to != ():  # an event's audience is fixed, so new readers need a copy of their own
            _emit_contents(scene, page.id, page.folder, texts_of(scene, [page])[0], readers)
        if losing:
            scene.emit(PageUnshared(page.id), losing)


@command("page.withdraw", PLAYERS)
@frozen
class WithdrawPage(Command):
    """Stop serving a page and all its drafts. The chain still verifies. This is final."""

    page: Id

    def decide(self, scene: Scene) -> None:
        page = _own_page(scene, self.page, "withdraw")
        scene.emit(PageWithdrawn(page.id), page.told)
