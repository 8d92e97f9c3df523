"""Uploading, fetching and removing pictures. Bytes travel in pieces, as base64."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.engine.commands import ANYONE, PLAYERS, LogQuery, Nothing, query
from rollbook_events.bounds import Count, Seq
from rollbook_events.pictures import PictureId


@query("picture.start", PLAYERS)
@frozen
class StartUpload(LogQuery):
    """Begin to upload a PNG, JPEG or WebP file of `size` bytes. A `portrait` is kept small."""

    RESULT = Nothing
    size: Seq
    portrait: bool = False


class PictureUploaded(TypedDict):
    picture: str
    width: int  # in pixels, as it is stored
    height: int


class Uploading(TypedDict):
    done: NotRequired[PictureUploaded]


@query("picture.next", PLAYERS)
@frozen
class ContinueUpload(LogQuery):
    """Send the file's next bytes as base64 `data`. After the last, send none until it is `done`."""

    RESULT = Uploading
    data: str = ""


class PicturePiece(TypedDict):
    data: str
    pieces: int  # how many there are in all


@query("picture.read", ANYONE)
@frozen
class ReadPicture(LogQuery):
    """One `piece`, from 0, of a WebP that this seat uploaded, or that its view shows now or `at` a commit."""

    RESULT = PicturePiece
    picture: PictureId
    piece: Count = 0
    at: Seq | None = None


class PictureListed(TypedDict):
    picture: str
    size: int  # the bytes that it counts for
    shown: bool  # this seat's view has it now
    players: Sequence[str]  # the players' seats that it counts against


class PictureList(TypedDict):
    pictures: Sequence[PictureListed]
    used: int  # bytes, of this seat's quota
    quota: int


@query("picture.list", PLAYERS)
@frozen
class ListPictures(LogQuery):
    """The pictures that this seat uploaded, or for a GM all of them, largest first."""

    RESULT = PictureList


@query("picture.remove", PLAYERS)
@frozen
class RemovePicture(LogQuery):
    """Free a picture's room, for good. A player removes their own upload, and a GM anyone's."""

    RESULT = Nothing
    picture: PictureId
