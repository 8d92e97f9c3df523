"""Picture files for tests."""

import random
from io import BytesIO

from PIL import Image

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
