"""The browser's verifier is held to the same files in tests/browser/test_audit.py."""

import pytest

from rollbook_events.refusal import Refusal
from support import outside_verifier
from support.exports import counts_of, made_into, uploaded
from support.forgeries import saved_again
from support.pictures import exports_with_pictures


def test_an_export_with_pictures_verifies_however_it_is_saved():
    sound, _ = exports_with_pictures()
    for data in (sound, *saved_again(sound).values()):
        assert counts_of(data) == outside_verifier.verify(data)
    assert "Guard has a new portrait" in made_into("markdown", sound)


def test_a_swapped_added_or_missing_picture_is_caught_even_under_a_new_seal():
    for cause, data in exports_with_pictures()[1].items():
        with pytest.raises(Refusal, match=cause):
            counts_of(data)
        with pytest.raises(outside_verifier.Unsound):
            outside_verifier.verify(data)


async def test_an_import_takes_pictures_from_a_file_that_was_saved_again(server):
    sound, _ = exports_with_pictures()
    gm = await uploaded(server, sound.decode().replace("\n", "\r\n\r\n").encode("utf-16"))
    assert len((await gm.query("picture.list"))["pictures"]) == 2
