"""The manual's tutorial, typed in piece by piece and then played."""

import re
from itertools import accumulate
from pathlib import Path

from typer.testing import CliRunner

from rollbook_clients.cli.app import app
from support.tables import MemoryTable

TUTORIAL = (Path(__file__).parents[4] / "docs" / "your-own-game.md").read_text()
STAGES = list(accumulate(re.findall(r"```toml\n(.*?)```", TUTORIAL, re.DOTALL)))


def checked(tmp_path, text):
    (tmp_path / "mice.toml").write_text(text)
    return CliRunner().invoke(app, ["game", "check", str(tmp_path / "mice.toml")])


def test_the_file_is_sound_after_every_piece_and_the_mistake_reads_as_shown(tmp_path):
    for stage in STAGES:
        assert checked(tmp_path, stage).output.startswith("Mice at Midnight is sound")
    assert "Dodge 9   Health 6/6   Crumbs 2/5" in checked(tmp_path, STAGES[-1]).output
    mistake = checked(tmp_path, STAGES[1].replace("6 + Scurry", "6 + Scury"))
    assert f"`{str(mistake.exception).partition('mice.toml: ')[2]}`" in TUTORIAL


def test_a_printed_starter_is_a_sound_file(tmp_path):
    text = CliRunner().invoke(app, ["game", "starter", "two-d6"]).output
    assert checked(tmp_path, text).output.startswith("2d6 adventure is sound")


def test_a_character_file_is_checked_against_a_game_file(tmp_path):
    (tmp_path / "mice.toml").write_text(STAGES[-1])
    (tmp_path / "pip.yaml").write_text("name: Pip\nfields:\n  scurry: 2\n")
    shown = CliRunner().invoke(
        app, ["sheet", str(tmp_path / "pip.yaml"), "--game", str(tmp_path / "mice.toml")]
    )
    assert "Dodge 8" in shown.output


def test_the_game_plays():
    table = MemoryTable("custom")
    gm = table.gm
    gm("game.load", text=STAGES[-1], filename="mice.toml")
    pip = table.invite("Ann")("character.create", sheet=gm.ask("rules")["screens"]["ready_made"][0])[
        "character"
    ]
    (rat,) = gm("npc.add", opponent="Rat")["characters"]
    gm("encounter.start", characters=[pip, rat], faces=[6, 1])
    assert gm("attack", character=pip, target=rat, faces=[3, 3, 3])["outcome"] == "Marvel"
    assert (table.sheet(pip)["values"]["Crumbs"], table.sheet(rat)["health"]) == (3, 1)
    gm("turn.end")
    gm("turn.play", faces=[6, 2, 4])
    assert (table.acting, table.sheet(pip)["health"]) == ((2, pip), 2)
    gm("act", character=pip, action="Snack", faces=[3])
    assert (table.sheet(pip)["values"]["Crumbs"], table.sheet(pip)["health"]) == (2, 5)
