"""What a typed roll leaves in the log."""

import pytest

from rollbook_domain.engine.notation import parse
from rollbook_domain.table import rolls


def test_the_log_says_that_a_pools_total_was_compared_and_how_to_count_instead(gm):
    gm("roll", dice="3d10>=8", faces=[3, 4, 5])
    assert gm.lines()[0].startswith(
        "GM rolls 3d10 >= 8: 12 [3, 4, 5], success (the total was compared; 3d10cs>=8 "
    )
    gm("roll", dice="3d6<=12", faces=[3, 4, 5])
    assert "success (the total was compared) " in gm.lines()[0]
    assert gm("roll", dice="3d10cs>=8", faces=[8, 4, 10]) == {"total": 2}


def test_a_line_of_chat_is_as_strict_as_a_roll_and_throws_no_more_dice_than_one(gm):
    gm("say", text="Take [[/r 1d4+1]] and [[4d6-L]]")
    assert [each["formula"] for each in gm.events("RollMade")] == ["1d4+1", "4d6dl1"]
    assert gm.refused("say", text="[[6d10 t7]]").code == gm.refused("roll", dice="6d10 t7").code == "invalid"
    gm("say", text="[[100d6!]] [[100d6rr]]")
    assert gm.refused("say", text="[[100d6!]] [[100d6rr]] [[1d6]]").code == "limit"


@pytest.mark.parametrize("typed", ["3#1d20+5", "3#1d20[axe]", "6d10 t7", "1d20 ! testing"])
def test_a_roll_that_was_logged_before_its_text_was_refused_is_still_amended_and_moved(
    table, gm, monkeypatch, typed
):
    gm("roll", dice="1d4")
    with monkeypatch.context() as released:
        released.setattr(rolls, "parse", lambda text, strict: parse(text))
        total = gm("roll", dice=typed)["total"]
    seq, (first,) = table.seq, gm.events("RollMade")
    assert gm("amend", seq=seq, args={"audience": "gm"}) == {"total": total}
    assert gm.events("RollMade")[0]["formula"] == first["formula"]
    gm("revise", edits=[{"op": "move", "seq": seq, "before": seq - 1}])
    assert gm.refused("amend", seq=seq, args={"dice": "1d6 t3"}).code == "invalid"
