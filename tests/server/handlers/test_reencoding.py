"""Pictures as phones and map makers save them come out upright, in true colours, and with no metadata."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from rollbook_events.refusal import Refusal
from rollbook_server.handlers.reencoding import reencoded
from support.pictures import BLUE, RED, flag, noise, saved


def stored(data, side=4096, pixels=10**7, most_bytes=2**22):
    webp, size = reencoded(BytesIO(data), side, pixels, most_bytes)
    picture = Image.open(BytesIO(webp), formats=["WEBP"])
    assert picture.size == size
    return picture


def colour(picture, across, down):
    found = picture.convert("RGBA").getpixel((int(picture.width * across), int(picture.height * down)))
    return pytest.approx(found[:3], abs=12) if found[3] else None


def exif(**tags):
    made = Image.Exif()
    made.update({ExifTags.Base[name]: value for name, value in tags.items()})
    return made


FLAGS = {
    "png": lambda: saved(flag()),
    "palette": lambda: saved(flag().quantize(4)),
    "animated png": lambda: saved(flag(), save_all=True, append_images=[flag(left=BLUE)]),
    "progressive": lambda: saved(flag(), "JPEG", progressive=True),
    "cmyk": lambda: saved(flag().convert("CMYK"), "JPEG"),
    "with a depth map": lambda: saved(flag(), "MPO", save_all=True, append_images=[flag(left=BLUE)]),
    "with a film after it": lambda: saved(flag(), "JPEG") + b"\0\0\0\x18ftypmp42" + bytes(5_000),
    "damaged exif": lambda: saved(flag(), "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7f"),
    "damaged profile": lambda: saved(flag(), "JPEG", icc_profile=b"not a profile"),
    "lossless webp": lambda: saved(flag(), "WEBP", lossless=True),
    "animated webp": lambda: saved(flag(), "WEBP", save_all=True, append_images=[flag(left=BLUE)]),
}


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("kind", FLAGS)
def test_every_usual_way_of_saving_gives_the_same_picture(kind):
    picture = stored(FLAGS[kind]())
    assert (picture.size, colour(picture, 0.2, 0.5), colour(picture, 0.8, 0.5)) == ((120, 60), RED, BLUE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "size", "red_at"),
    [
        (2, (60, 30), (0.8, 0.5)),
        (3, (60, 30), (0.8, 0.5)),
        (6, (30, 60), (0.5, 0.2)),
        (8, (30, 60), (0.5, 0.8)),
    ],
)
def test_a_photo_is_turned_as_its_exif_says(kind, orientation, size, red_at):
    picture = stored(saved(flag(), kind, exif=exif(Orientation=orientation)), side=60)
    assert (picture.size, colour(picture, *red_at)) == (size, RED)


def test_no_metadata_is_kept():
    notes, srgb = PngImagePlugin.PngInfo(), ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    notes.add_text("Comment", "Zq7x")
    metadata = {"exif": exif(Make="Zq7x"), "xmp": b"Zq7x", "comment": "Zq7x", "icc_profile": srgb}
    for kind in ("JPEG", "PNG", "WEBP"):
        data = saved(flag(), kind, pnginfo=notes, **metadata)
        assert b"Zq7x" in data
        webp, _ = reencoded(BytesIO(data), 512, 10**6, 2**20)
        assert b"Zq7x" not in webp
        assert webp[12:16] == b"VP8 ", "the form that has no chunk but the picture"


def test_a_colour_profile_is_applied_before_it_is_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert colour(stored(saved(flag(), "JPEG", icc_profile=swapped)), 0.2, 0.5) == BLUE


def test_transparency_and_deep_grey_are_kept():
    cut_out = flag().convert("RGBA")
    cut_out.paste((0, 0, 0, 0), (60, 0, 120, 60))
    for data in (saved(cut_out), saved(cut_out.quantize(2)), saved(flag(), transparency=BLUE)):
        assert (colour(stored(data), 0.2, 0.5), colour(stored(data), 0.8, 0.5)) == (RED, None)
    assert colour(stored(saved(Image.new("I;16", (8, 8), 0x8080))), 0.5, 0.5) == (128, 128, 128)


def test_a_picture_is_shrunk_to_fit_in_pixels_and_in_bytes():
    assert stored(saved(flag((3000, 1))), side=500).size == (500, 1)
    data, size = reencoded(BytesIO(saved(noise(200))), 500, 10**6, 10_000)
    assert len(data) <= 10_000 and size[0] == size[1] < 200


def test_a_jpeg_may_have_more_pixels_since_it_is_decoded_smaller():
    large = flag((2000, 1000))
    assert stored(saved(large, "JPEG"), side=200, pixels=10**6).size == (200, 100)
    for data in (saved(large), saved(large, "JPEG", progressive=True), saved(large, "WEBP", method=0)):
        with pytest.raises(Refusal, match="2,000 by 1,000 pixels"):
            stored(data, side=200, pixels=10**6)


def test_a_jpeg_that_repeats_its_scans_is_refused_before_it_is_decoded():
    data = saved(flag(), "JPEG", progressive=True)
    with pytest.raises(Refusal, match="too many scans"):
        stored(data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 300 + data[-2:])


def test_a_bomb_is_refused_on_its_header():
    data, header = saved(flag()), b"IHDR" + struct.pack(">IIBBBBB", 9_000, 9_000, 8, 2, 0, 0, 0)
    with pytest.raises(Refusal, match="9,000 by 9,000 pixels"):
        stored(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *((saved(noise(64), kind)[:cut], "damaged") for kind in ("PNG", "JPEG", "WEBP") for cut in (20, 900)),
        (saved(flag(), "GIF"), "is GIF"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "is HEIC"),
        (b'<?xml version="1.0"?><svg onload="alert(1)"/>', "is SVG"),
        (saved(flag(), "TIFF"), "not a PNG, JPEG or WebP"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_any_other_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        stored(data)
