"""Picture files, and exports that hold some."""

import random
from io import BytesIO

from attrs import evolve
from PIL import Image

from rollbook_domain.audit.format import Sealer, read_header
from rollbook_domain.audit.picture_lines import picture_line
from support.exports import export_of, file_of, lines_in
from support.tables import MemoryTable

RED, BLUE = (220, 30, 30), (30, 30, 220)


def saved(image, kind="PNG", **options):
    image.save(into := BytesIO(), kind, **options)
    return into.getvalue()


def flag(size=(120, 60), left=RED):
    """Blue, but for its left half."""
    image = Image.new("RGB", size, BLUE)
    image.paste(left, (0, 0, size[0] // 2, size[1]))
    return image


def plain_file(number):
    """A small PNG, different for each number."""
    return saved(flag((40 + number, 40)))


def noise(side):
    """It hardly compresses, so it takes several pieces."""
    return Image.frombytes("RGB", (side, side), random.Random(side).randbytes(3 * side * side))


def _sealed(lines, pictures):
    """What a forger would do: count the pictures and work out the seal again."""
    header, *commits = (line for line in lines[:-1] if "picture" not in line)
    sealer = Sealer(evolve(read_header(header), pictures=len(pictures)))
    return b"".join([sealer.opening, *map(sealer.line, [*commits, *pictures]), sealer.closing])


def exports_with_pictures():
    """A sound export with two portraits, and unsound ones under what is wrong with each."""
    table = MemoryTable()
    lines = (picture_line(saved(flag((size, size)), "WEBP")) for size in (8, 9, 10))
    first, second, stranger = sorted(lines, key=lambda line: line["picture"])
    (npc,) = table.gm("npc.add", name="Guard", health=5)["characters"]
    for line in (first, second):
        table.gm("character.portrait", character=npc, picture=line["picture"])
    sound = _sealed(lines_in(export_of(table.gm)), [first, second])
    lines = lines_in(sound)
    return sound, {
        "picture 2 does not match its hash": _sealed(lines, [first, {**second, "webp": stranger["webp"]}]),
        "picture 2 is not one that any commit refers to": _sealed(lines, [first, stranger]),
        "picture 2 is out of its place": _sealed(lines, [first, first]),
        "picture 1 is not in base64": _sealed(lines, [{**first, "webp": "é"}, second]),
        "picture 1 is missing, or out of its place": _sealed(lines, [{**first, "note": "x"}, second]),
        "picture 2 is missing, though the header counts it": file_of([*lines[:-2], lines[-1]]),
        "picture 2 is not whole JSON": sound[:-120],
        "seal is broken": file_of([{**lines[0], "pictures": 1}, *lines[1:-2], lines[-1]]),
        "header is damaged": file_of([{**lines[0], "version": 1}, *lines[1:]]),
        "newer Rollbook": file_of([{**lines[0], "version": 3}, *lines[1:]]),
    }
