"""Turns an uploaded file into an upright sRGB WebP with no metadata.

It runs as a process of its own, so that a decoder which crashes, hangs or eats memory costs one upload:
`python -m rollbook_server.handlers.reencoding SIDE PIXELS BYTES < file`. It prints a line of JSON, with the
size or with a refusal, and then the picture.
"""

import json
import os
import sys
import warnings
from contextlib import suppress
from io import BytesIO
from typing import IO

from PIL import Image, ImageCms, ImageOps, PngImagePlugin, UnidentifiedImageError

from rollbook_events.refusal import Refusal

_FORMATS = ("PNG", "JPEG", "WEBP")
_QUALITY = 85
_SHRINK = 0.75  # of each side, for as long as the result is too large to store
_LONGEST_SIDE = 65_535
# A JPEG is decoded at a half or less of each side where that is enough, which takes less memory.
_JPEG_ALLOWANCE = 8
# Each scan of a progressive JPEG is a pass over all its pixels, however few bytes it takes. Ten is usual.
_MOST_SCANS = 200
_START_OF_SCAN = b"\xff\xda"
_DAMAGED = "This picture is damaged or cut short: save it again"
_OTHER_KINDS = {
    b"ftyphei": "HEIC",
    b"ftypmif1": "HEIC",
    b"ftypavi": "AVIF",
    b"GIF8": "GIF",
    b"%PDF": "PDF",
    b"<svg": "SVG",
}


def reencoded(file: IO[bytes], side: int, most_pixels: int, most_bytes: int) -> tuple[bytes, tuple[int, int]]:
    """The picture, shrunk to fit `side` and `most_bytes`, and its width and height."""
    try:
        picture = _decoded(file, side, most_pixels)
    except UnidentifiedImageError:
        raise Refusal("invalid", _what_it_is(file)) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("invalid", _DAMAGED) from None
    while len(data := _encoded(picture)) > most_bytes:
        side = int(max(picture.size) * _SHRINK)
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    return data, picture.size


def _what_it_is(file: IO[bytes]) -> str:
    file.seek(0)
    start = file.read(512)
    if start.startswith((b"\x89PNG", b"\xff\xd8")) or start[8:12] == b"WEBP":
        return _DAMAGED
    if kind := next((kind for mark, kind in _OTHER_KINDS.items() if mark in start), None):
        return f"This file is {kind}: save it as PNG, JPEG or WebP"
    return "This file is not a PNG, JPEG or WebP picture"


def _decoded(file: IO[bytes], side: int, most_pixels: int) -> Image.Image:
    picture: Image.Image = Image.open(file, formats=_FORMATS)
    width, height = picture.size
    if width * height <= most_pixels * _JPEG_ALLOWANCE and not picture.info.get("progressive"):
        longest = max(width, height)
        picture.draft(None, (max(1, width * side // longest), max(1, height * side // longest)))
    if picture.width * picture.height > most_pixels or max(width, height) > _LONGEST_SIDE:
        raise Refusal(
            "limit",
            f"This picture is {width:,} by {height:,} pixels: "
            f"make it smaller than {most_pixels // 10**6} million in all, and {_LONGEST_SIDE:,} on a side",
        )
    if picture.info.get("progressive") and file.read().count(_START_OF_SCAN) > _MOST_SCANS:
        raise Refusal("limit", "This JPEG has too many scans: save it again, not as progressive")
    picture.load()
    picture = _in_eight_bits(picture)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    with suppress(Exception):  # EXIF that cannot be read is no reason to refuse the picture
        ImageOps.exif_transpose(picture, in_place=True)
    return _in_srgb(picture)


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """In a mode that can be resized smoothly."""
    if picture.mode.startswith("I"):  # 16-bit grey, which converting alone would clip to white
        return picture.point(lambda value: value / 257).convert("L")
    if picture.has_transparency_data:
        return picture if picture.mode == "RGBA" else picture.convert("RGBA")
    return picture if picture.mode in ("RGB", "L", "CMYK") else picture.convert("RGB")


def _in_srgb(picture: Image.Image) -> Image.Image:
    """Phones save in wider colour spaces, which would look dull without their profile."""
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile := picture.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or picture
    return picture.convert(mode)


def _encoded(picture: Image.Image) -> bytes:
    picture.info.clear()
    picture.save(into := BytesIO(), "WEBP", quality=_QUALITY, method=2)
    return into.getvalue()


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)  # play comes first
    warnings.simplefilter("ignore")
    Image.MAX_IMAGE_PIXELS = None  # `_decoded` has a limit of its own, which allows for a phone's JPEG
    PngImagePlugin.MAX_TEXT_CHUNK = 16 * 2**20  # image editors keep their whole history there
    side, most_pixels, most_bytes = map(int, sys.argv[1:])
    outcome: dict[str, object]
    try:
        data, (width, height) = reencoded(sys.stdin.buffer, side, most_pixels, most_bytes)
        outcome = {"width": width, "height": height}
    except Refusal as refusal:
        data, outcome = b"", {"code": refusal.code, "message": refusal.message}
    sys.stdout.buffer.write(json.dumps(outcome).encode() + b"\n" + data)


if __name__ == "__main__":
    main()
