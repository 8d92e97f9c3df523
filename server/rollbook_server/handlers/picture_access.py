"""Who may see a picture: the GMs, whoever uploaded it, and any seat whose view or pages refer to it.

To anyone else it answers like one that does not exist.
"""

from base64 import b64encode

from rollbook_domain.engine.commands import Nothing
from rollbook_domain.engine.table import Seat
from rollbook_domain.journal.reading import pages_for
from rollbook_domain.journal.writing import WritePage
from rollbook_domain.pictures.queries import (
    ListPictures,
    PictureList,
    PictureListed,
    PicturePiece,
    ReadPicture,
    RemovePicture,
)
from rollbook_domain.views.log_queries import ReadView
from rollbook_events import frames
from rollbook_events.journal import pictures_in_page
from rollbook_events.limits import PAGE_PICTURES
from rollbook_events.pictures import pictures_in
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.picture_quotas import GMS_ACCOUNT, allowance_of
from rollbook_server.handlers.queries import QueryContext, read_view
from rollbook_server.tables.runner import Runner

_NONE_SUCH = "There is no such picture"


async def _shown_to(runner: Runner, seat: Seat) -> set[str]:
    state, projection = runner.state, runner.projection

    def shown() -> set[str]:
        in_pages = (each for page in pages_for(state.table, seat.viewer) for each in page.pictures)
        return pictures_in(projection.at(state).view(seat.viewer)).union(in_pages)

    return await runner.lane.run(shown)


async def _may_see_now(runner: Runner, seat: Seat, picture: str) -> bool:
    if seat.role == "gm" or picture in await _shown_to(runner, seat):
        return True
    return await runner.store.has_picture(runner.id, picture, seat.id)


async def _check_page(runner: Runner, seat: Seat, frame: frames.Command) -> None:
    """A picture that has been removed may stay in a page that showed it, so that the page can be saved."""
    named = pictures_in_page(str(frame.args.get("text")))
    if seat.role == "gm" or not 0 < len(named) <= PAGE_PICTURES:  # with too many, the command is refused
        return
    await runner.refresh()
    for picture in set(named) - await _shown_to(runner, seat):
        if not (
            await runner.store.has_picture(runner.id, picture, seat.id) or await runner.stored(seat.id, frame)
        ):
            raise Refusal("not_found", f"There is no picture {picture[:8]}…: take it out, or upload it again")


async def check_pictures(runner: Runner, seat: Seat, frame: frames.Command) -> None:
    """Refuse a command that names a picture which its sender may not see, since they then would."""
    command = runner.system.commands.get(frame.name)
    if command and seat.role not in command.ROLES:
        return  # deciding refuses it, and says why
    if frame.name == WritePage.NAME:
        await _check_page(runner, seat, frame)
    if named := pictures_in(frame.args):
        await runner.refresh()
    for picture in named:
        if await _may_see_now(runner, seat, picture) and await runner.store.has_picture(runner.id, picture):
            continue
        if await runner.stored(seat.id, frame):  # a repeat gets the first answer, whatever is gone since
            return
        raise Refusal("not_found", _NONE_SUCH)


async def read_picture(context: QueryContext, question: ReadPicture) -> PicturePiece:
    runner, picture = context.runner, question.picture
    allowed = await _may_see_now(runner, context.seat, picture)
    if not allowed and question.at is not None:
        view = await read_view(context, ReadView(at=question.at))
        allowed = picture in await runner.lane.run(lambda: pictures_in(view))
    found = await runner.store.picture_piece(runner.id, picture, question.piece) if allowed else None
    if found is None:
        raise Refusal("not_found", _NONE_SUCH)
    if question.piece >= found.pieces:
        raise Refusal("invalid", f"This picture's pieces run from 0 to {found.pieces - 1}")
    return {"data": b64encode(found.data).decode(), "pieces": found.pieces}


async def list_pictures(context: QueryContext, question: ListPictures) -> PictureList:
    runner, seat, allowance = context.runner, context.seat, allowance_of(context.seat)
    charges = await runner.store.picture_charges(runner.id)
    own = [each for each in charges if each.account == allowance.account]
    shown, listed = await _shown_to(runner, seat), dict[str, PictureListed]()
    for picture, account, cost in charges if seat.role == "gm" else own:
        blank: PictureListed = {"picture": picture, "size": cost, "shown": picture in shown, "players": []}
        entry = listed.setdefault(picture, blank)
        if account != GMS_ACCOUNT:
            entry["players"] = [*entry["players"], account]
    return {
        "pictures": sorted(listed.values(), key=lambda each: (-each["size"], each["picture"])),
        "used": sum(each.cost for each in own),
        "quota": allowance.quota_bytes,
    }


async def remove_picture(context: QueryContext, question: RemovePicture) -> Nothing:
    """Removing what is not there succeeds, so that a repeat does, and so that nothing is given away."""
    account = None if context.seat.role == "gm" else context.seat.id
    await context.runner.store.remove_picture(context.runner.id, question.picture, account)
    return {}
