"""`@Agility` in a typed roll, and the rest of the language that game files brought to chat."""

import pytest

from support import outside_verifier
from support.exports import counts_of, export_of
from support.tables import MemoryTable

SCORES = dict(zip(("MS", "BD", "QU", "IQ", "IN", "RS", "PR", "CH"), (3, 4, 6, 4, 4, 3, 3, 3), strict=True))


@pytest.fixture
def table():
    table = MemoryTable()
    table.ann, table.bob = table.invite("Ann"), table.invite("Bob")
    table.gm("option.set", option="typed_dice", value=True)
    sheet = {"name": "Vera Okafor", "attributes": SCORES, "skills": {"Pick Lock": 2}}
    table.vera = table.ann("character.create", sheet=sheet)["character"]
    return table


@pytest.mark.parametrize(
    ("typed", "faces", "formula", "total", "words"),
    [
        ("1d20+@Muscle", [10], "1d20+3", 13, ""),
        ("1d20 + @qu to dodge", [10], "1d20+6", 16, "to dodge"),
        ("d% <= @Pick Lock quietly", [22], "1d100 <= 22", 22, "quietly"),
        ("1d20+(@Muscle-@Quickness)", [10], "1d20-3", 7, ""),
        ("d% <= @{Drive Car/Truck}", [40], "1d100 <= 30", 40, ""),
        ("(@Muscle-1)d6cs>=@Build", [4, 3], "2d6cs>=4", 1, ""),
        ("@Muscle d6kh(@Muscle-1)", [1, 5, 6], "3d6kh2", 11, ""),
        ("1d@Quickness!", [6, 2], "1d6!", 8, ""),
        ("(@Muscle-9)d6+1", [], "1", 1, ""),
        ("4dF+@Vera.Muscle", [1, 1, 2, 3], "4dF+3", 2, ""),
        ("max(1d4, @Muscle) + 2*(1d20 > 15)", [1, 16], "max(1d4,3)+2*(1d20 > 15)", 5, ""),
        ("roundup(1d6/2)", [5], "-(-1d6/2)", 3, ""),
        ("1d20 for @Bob", [5], "1d20", 5, "for @Bob"),
    ],
)
def test_a_name_is_logged_as_its_number_and_the_roll_verifies(table, typed, faces, formula, total, words):
    assert table.ann("roll", dice=typed, faces=faces) == {"total": total}
    (roll,) = table.bob.events("RollMade")
    assert (roll["formula"], roll.get("words", "")) == (formula, words)
    assert outside_verifier.verify(export_of(table.bob)) == counts_of(export_of(table.bob))


def test_the_line_names_the_number_and_shows_fudge_faces(table):
    table.ann("say", text="I shove: [[4dF+@Muscle]]", faces=[1, 2, 3, 3])
    assert table.bob.lines()[1] == "Vera Okafor rolls Muscle (4dF+3): 4 [-, 0, +, +] (typed in)"


def test_nobody_learns_anything_of_a_sheet_that_they_may_not_read(table):
    (thug,) = table.gm("npc.add", opponent="Thug")["characters"]
    table.gm("npc.add", opponent="Marksman", hidden=True)
    for name in ("Vera", "Thug", "Marksman", "Nobody"):
        assert table.bob.refused("roll", dice=f"@{name}.Muscle").message == f"You play nobody called {name}"
    assert table.bob.refused("roll", dice="@Muscle", character=thug).code == "forbidden"
    table.gm("roll", dice="1d20+@Thug.Defense")
    assert table.gm.events("RollMade") and not table.bob.events()


def test_a_refusal_says_what_would_work(table):
    assert "Did you mean Muscle?" in table.ann.refused("roll", dice="1d20+@Muscel").message
    assert "Say whose" in table.gm.refused("roll", dice="1d20+@Muscle").message
    assert "before any words" in table.ann.refused("roll", dice="1d20 shove + @Muscle").message


def test_a_revision_reads_the_number_again(table):
    table.ann("roll", dice="1d20+@Muscle", faces=[10])
    correction = {"character": table.vera, "value": "Muscle", "to": 5, "reason": "typo"}
    table.gm("revise", edits=[{"op": "insert", "before": table.seq, "name": "correct", "args": correction}])
    assert table.gm.events("RollMade", seq=table.seq - 1)[0]["total"] == 15
