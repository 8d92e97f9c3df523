"""A fight on a map that was prepared in secret, in each seat's export and in what is made from it."""

import pytest

from support.exports import export_of, made_into, verdict_on
from support.party import make, npcs
from support.tables import MemoryTable


@pytest.fixture(scope="module")
def seats():
    table = MemoryTable()
    gm, ann = table.gm, table.invite("Ann")
    gm("session.start", title="One")
    vera, (lurker,) = make(ann), npcs(gm, name="Lurker", health=5, hidden=True)
    fight = gm("encounter.prepare", name="Cellar", characters=[vera, lurker])["encounter"]
    gm("map.quick", encounter=fight)
    gm("map.label", at=[5, 7], text="Pit trap", secret=True, encounter=fight)
    gm("encounter.start", encounter=fight)
    gm("map.paint", cells=[[5, 7]], terrain="mud")
    gm("map.place", character=lurker, at=[6, 7])
    ann("move", character=vera, to=[6, 7])
    ann("map.ping", at=[9, 9])
    return gm, ann


@pytest.mark.parametrize("kind", ["html", "markdown", "csv"])
def test_a_document_says_where_everyone_went_and_keeps_the_maps_secrets(seats, kind):
    exports = [export_of(each) for each in seats]
    assert all(map(verdict_on, exports))
    gms, anns = (made_into(kind, each, 1) for each in exports)
    assert "Vera goes from 4,7 to 6,7" in anns and "Ann points at 9,9" in anns
    for secret in ("Pit trap", "Lurker is placed at 6,7"):
        assert secret in gms and secret.split()[0] not in anns
