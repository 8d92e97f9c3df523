"""The GM's commands on a map, and who sees what they do."""

import msgpack
import pytest

from rollbook_domain.engine.scene import Scene
from rollbook_domain.sdk import drop_thing, enrolled, take_thing
from rollbook_domain.views.projection import ViewProjection
from rollbook_events.refusal import Refusal
from support.party import npcs

PICTURE = "ab" * 32


def test_a_fight_has_no_map_until_the_gm_lays_one_out(gm, ann, fight, vera):
    assert ann.view["map"] is None
    assert "no map" in gm.refused("map.place", character=vera, at=[0, 0]).message
    assert "no map" in ann.refused("move", character=vera, to=[0, 0]).message
    assert ann.refused("map.set", grid="hex", columns=5, rows=5).code == "forbidden"
    gm("map.set", grid="hex", columns=5, rows=4)
    shown = ann.view["map"]
    assert [shown[key] for key in ("grid", "columns", "rows", "unit", "positions")] == [
        "hex",
        5,
        4,
        "yard",
        {},
    ]


@pytest.mark.parametrize(
    ("command", "args", "said"),
    [
        ("map.set", {"grid": "hex", "columns": 201, "rows": 1}, "The columns must be from 1 to 200"),
        (
            "map.paint",
            {"cells": [[0, 0], [12, 0]], "terrain": "mud"},
            "12,0 is off the map, which runs from 0,0 to 11,7",
        ),
        ("map.paint", {"cells": [], "terrain": "mud"}, "The cells must list from 1 to"),
        ("map.label", {"at": [1, 2, 3], "text": "Door"}, '"at" must list 2, not 3'),
        ("map.label", {"at": [-1, 2], "text": "Door"}, "must be from 0 to 199"),
        ("map.label", {"at": [1, 2]}, "There is no label"),
        ("map.picture", {}, "no picture to remove"),
        ("map.quick", {}, "has a map already"),
        ("map.remove", {"encounter": "nothing"}, "There is no such encounter"),
    ],
)
def test_bad_input_is_refused_with_its_cause(gm, mapped, command, args, said):
    assert said in gm.refused(command, **args).message


def test_a_prepared_map_is_the_gms_secret_until_the_fight_starts(gm, ann, vera, thug):
    later = gm("encounter.prepare", name="Later", characters=[vera, thug])["encounter"]
    before = ann.view
    for command, args in [
        ("map.set", {"grid": "hex", "columns": 9, "rows": 9}),
        ("map.paint", {"cells": [[3, 3]], "terrain": "wall"}),
        ("map.label", {"at": [2, 2], "text": "Cellar"}),
        ("map.picture", {"picture": PICTURE}),
        ("map.place", {"character": vera, "at": [1, 1]}),
    ]:
        gm(command, encounter=later, **args)
        assert (ann.events(), ann.view) == ([], before)
    with pytest.raises(Refusal, match="no such encounter"):
        ann.ask("map.measure", start=[0, 0], to=[1, 1], encounter=later)
    prepared = gm.view["prepared_maps"][later]
    assert prepared["positions"] == {vera: [1, 1]} and gm.view["map"] is None
    gm("encounter.start", encounter=later)
    assert ann.view["map"] == prepared and gm.view["prepared_maps"] == {}


def test_only_gms_see_a_secret_label_and_it_displaces_no_open_one(gm, ann, mapped):
    gm("map.label", at=[2, 2], text="Rug")
    gm("map.label", at=[2, 2], text="Trapdoor", secret=True)
    assert [each["text"] for each in gm.view["map"]["labels"].values()] == ["Rug", "Trapdoor"]
    assert "Trapdoor" not in ann.everything()
    gm("map.label", at=[2, 2])
    assert ann.view["map"]["labels"] == {} and len(gm.view["map"]["labels"]) == 1


def test_a_picture_covers_the_map_until_it_is_aligned(gm, ann, mapped):
    gm("map.picture", picture=PICTURE)
    assert ann.view["map"]["alignment"] == {"left": 0, "top": 0, "width": 12_000, "height": 8_000}
    gm("map.picture", picture=PICTURE, left=-250, width=12_500)
    assert (ann.view["map"]["picture"], ann.view["map"]["alignment"]["left"]) == (PICTURE, -250)
    gm("map.picture")
    assert ann.view["map"]["picture"] is None


def test_a_smaller_map_keeps_what_fits_and_undo_brings_back_the_rest(gm, mapped, vera):
    gm("map.paint", cells=[[3, 0], [4, 0], [5, 0], [0, 7]], terrain="mud")
    gm("map.label", at=[11, 0], text="Door")
    whole = gm.view["map"]
    gm("map.set", grid="square", columns=5, rows=5)
    gm("map.set", grid="square", columns=12, rows=8)
    assert [gm.view["map"][key] for key in ("terrain", "labels", "positions")] == [
        {"0": "3.2~"},
        {},
        {vera: [1, 1]},
    ]
    gm("undo")
    gm("undo")
    assert gm.view["map"] == whole


def test_undoing_a_stroke_of_paint_leaves_later_strokes(table, gm, mapped):
    gm("map.paint", cells=[[3, 0], [4, 0]], terrain="mud")
    gm("map.paint", cells=[[4, 0]], terrain="wall")
    gm("undo", seq=table.seq - 1)
    assert gm.view["map"]["terrain"] == {"0": "4.#"}


def test_the_lifted_and_the_retired_leave_the_map_and_free_their_cells(gm, ann, mapped, vera, anton, thug):
    gm("map.lift", character=anton)
    gm("character.retire", character=thug)
    ann("move", character=vera, to=[9, 1])
    assert ann.view["map"]["positions"] == {vera: [9, 1]}
    assert gm.refused("map.lift", character=anton).message == "Anton is not on the map"


@pytest.mark.parametrize("ending", ["map.remove", "encounter.end"])
def test_nothing_of_a_map_is_kept_once_it_goes_and_undo_brings_it_back(table, gm, ann, fight, vera, ending):
    without_a_map = {*table.state.game.facets, "aftermath"}
    gm("map.quick")
    gm("map.paint", cells=[[0, 0]], terrain="wall")
    gm("map.label", at=[0, 0], text="Post")
    whole = ann.view["map"]
    gm(ending)
    assert ann.view["map"] is None and set(table.state.game.facets) <= without_a_map
    gm("undo")
    assert ann.view["map"] == whole


@pytest.mark.parametrize("grid", ["hex", "square"])
def test_a_quick_map_lines_the_sides_up_apart(gm, fight, vera, anton, grid):
    gm("encounter.join", characters=npcs(gm, opponent="Thug", count=24))
    gm("map.quick", distance=12, grid=grid)
    positions = dict(gm.view["map"]["positions"])
    assert len({tuple(each) for each in positions.values()}) == 27
    for ours in (positions.pop(vera), positions.pop(anton)):
        assert (
            min(gm.ask("map.measure", start=ours, to=each)["distance"] for each in positions.values()) == 12
        )


def test_a_quick_map_looks_the_same_to_players_whoever_is_hidden(gm, ann, fight):
    gm("map.quick")
    plain = ann.view["map"], ann.lines()
    gm("undo")
    hidden = npcs(gm, opponent="Thug", count=20, hidden=True)
    gm("character.side", characters=hidden[:3], side="ambushers")
    gm("encounter.join", characters=hidden)
    gm("map.quick")
    assert (ann.view["map"], ann.lines()) == plain
    assert len({tuple(each) for each in gm.view["map"]["positions"].values()}) == 23


def test_what_someone_hidden_drops_shows_only_when_they_do(table, gm, ann, mapped, vera, thug):
    def things_after(*steps):
        scene = Scene(table.state, table.state.table.seats[gm.seat])
        for step in steps:
            step(scene, enrolled(scene.game, thug))
        return ViewProjection(table.state._replace(game=scene.game)).view(ann.viewer)["map"]["things"]

    def drop(scene, who):
        drop_thing(scene, who, "w", "Wrench", (2, 3))

    def command(name):
        return lambda scene, who: table.system.commands[name](who.id).decide(scene)

    lying, hide = {"name": "Wrench", "at": [2, 3], "character": thug}, command("character.hide")
    assert things_after(drop) == things_after(hide, drop, command("character.reveal")) == {"w": lying}
    assert things_after(drop, hide) == {"w": lying | {"character": None}}
    assert things_after(hide, drop) == things_after(drop, lambda *given: take_thing(*given, "w")) == {}


def test_a_moves_patch_is_a_few_bytes_on_the_largest_map(table, gm, ann, mapped, vera):
    gm("map.set", grid="square", columns=200, rows=200)
    gm("map.paint", cells=[[x, y] for y in range(10, 200, 2) for x in range(199)], terrain="wall")
    assert len(msgpack.packb(ann.events())) < 3_000 and len(msgpack.packb(ann.view["map"])) < 1_500
    ann("move", character=vera, to=[4, 1])
    assert table.redrawn.patch(ann.viewer)[0] == {
        "op": "replace",
        "path": f"/map/positions/{vera}",
        "value": [4, 1],
    }
    assert len(msgpack.packb(table.redrawn.patch(ann.viewer))) < 200
