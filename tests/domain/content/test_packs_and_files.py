"""Options, packs and character files, and the manual's examples of them."""

import re
from pathlib import Path

import pytest

from rollbook_domain.table.options import options_of
from support.party import VERA, make, npcs, sheet

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "homebrew.md").read_text()
PACK, MAP_PACK, CHARACTER, PROGRESS = re.findall(r"```(?:toml|yaml)\n(.*?)```", MANUAL, re.DOTALL)


def test_the_manuals_pack_and_character_load_and_play(table, gm, ann):
    assert gm("pack.load", text=PACK) == {"entries": 6}
    assert gm("pack.load", text=MAP_PACK) == {"entries": 2}
    ines = ann("character.create", text=CHARACTER)["character"]
    made = table.sheet(ines)
    assert (made["attributes"]["QU"], made["max_health"], made["armor"]) == (6, 9, 0)
    assert [made["skills"][name]["percent"] for name in ("Wing Walking", "Juggling")] == [38, 33]
    ann("item.add", character=ines, item="Lucky Scarf", equipped=True)
    (harpooner,) = npcs(gm, opponent="Harpooner")
    assert gm("attack", character=ines, target=harpooner, faces=[1, 6, 6])["damage"] == 11
    aimed = gm("attack", character=harpooner, target=ines, switches=["aiming"], faces=[99])
    assert aimed["target"] == 25 + 8 + 10 - 2 - 5


def test_the_manuals_progress_is_the_gms_to_bring_in(table, gm, ann):
    gm("pack.load", text=PACK)
    assert ann.refused("character.create", text=CHARACTER + PROGRESS).code == "forbidden"
    made = table.sheet(gm("character.create", text=CHARACTER + PROGRESS)["character"])
    assert [made[key] for key in ("xp", "health", "shock", "morale", "heroism", "speed")] == [
        4,
        7,
        1,
        8,
        0,
        40,
    ]


def test_the_manual_gives_the_refusal_that_a_mistyped_pack_gets(gm):
    mistyped = PACK.replace('skill = "Heavy Firearms"', 'skill = "Heavy Firearm"')
    assert f"`{gm.refused('pack.load', text=mistyped).message}`" in MANUAL


def test_the_manual_lists_every_option_with_its_default(table):
    pages = MANUAL + (DOCS / "higher-power.md").read_text()
    for option in options_of(table.system).values():
        assert f"| `{option.name}` | {str(option.default).lower()} |" in pages


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        ({"item": []}, "A pack has no section called item. Did you mean items?"),
        ({"system": "fallout"}, "This is for fallout, and the table plays higher-power"),
        ({"items": "Sword"}, "items must be a list of entries"),
        ({"items": [{"armor": 1}]}, "items: entry 1: name is missing"),
        (
            {"items": [{"name": "Cap", "armour": 1}]},
            "items: Cap: there is no field armour. Did you mean armor?",
        ),
        ({"items": [{"name": "Cap"}, {"name": "CAP"}]}, "items: Cap is given twice"),
        ({"items": [{"name": "Gun", "damage": "1d6"}]}, "items: Gun: A weapon needs both a skill and damage"),
        (
            {"items": [{"name": "Revolver", "damage": "1d0"}]},
            "items: Revolver: A die needs at least one side",
        ),
        ({"skills": [{"name": "Luck", "attributes": ["MS", "BD", "QU"]}]}, "skills: Luck: Luck has 3 attrib"),
        (
            {"skills": [{"name": "Luck", "attributes": ["Muscel"]}]},
            "skills: Luck: There is no attribute called",
        ),
        (
            {"races": [{"name": "Elf", "effects": [{"target": "sped", "value": 5}]}]},
            "races: Elf: No rule reads",
        ),
        ({"opponents": [{"name": "Thug", "items": ["Wrench"]}]}, "opponents: Thug: There is no item called"),
        (
            {"opponents": [{"name": "Thug", "skills": {"Run": 1, "run": 2}}]},
            "opponents: Thug: A skill is given",
        ),
    ],
)
def test_a_bad_pack_names_the_entry_and_the_cause_and_changes_nothing(table, gm, pack, message):
    before = table.state
    refusal = gm.refused("pack.load", pack={"advantages": [{"name": "Sound"}], **pack})
    assert (refusal.code, refusal.message[: len(message)]) == ("invalid", message)
    assert table.state is before
    assert "Sound" not in repr(gm.ask("rules"))


def test_a_pack_applies_from_then_on_and_what_was_granted_stays_as_it_was(gm, ann, vera):
    gm("pack.load", pack={"items": [{"name": "revolver", "damage": "9d9"}]})
    ann("item.add", character=vera, item="Revolver")
    figures = [each["figures"] for each in ann.view["characters"][vera]["inventory"]]
    assert figures == ["Pistols, 2d4", "Pistols, 9d9"]


def test_undoing_a_pack_drags_in_only_what_used_it(table, gm, ann, vera):
    gm("pack.load", text=PACK)
    loaded = table.seq
    ann("check", character=vera, skill="Run")
    ann("check", character=vera, skill="Wing Walking")
    assert gm.refused("undo", seq=loaded).seqs == (table.seq,)


def test_the_bestiary_is_the_gms_secret(gm, ann):
    gm("pack.load", text=PACK)
    told = ann.everything() + repr(ann.ask("rules"))
    assert "Harpoon Gun" in told and "Harpooner" not in told and "Marksman" not in told


def test_effects_add_then_take_percentages_then_set_then_bound(table, gm, vera):
    for op, value, speed in (("percent", -50, 12), ("add", 5, 15), ("at_most", 14, 14), ("set", 40, 14)):
        gm("condition.add", character=vera, name=op, effects=[{"target": "speed", "op": op, "value": value}])
        assert table.sheet(vera)["speed"] == speed


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("typed_dice", 1, "typed_dice is true or false"),
        ("shock_penalty", True, "shock_penalty is a whole number from 0 to 1000"),
        ("death at", 1, "death_at is a whole number from -1000 to 0"),
        ("shock_penalti", 1, "There is no option called shock_penalti. Did you mean shock_penalty?"),
    ],
)
def test_a_bad_option_is_refused(gm, option, value, message):
    assert gm.refused("option.set", option=option, value=value).message == message


def test_an_option_leaves_the_past_as_it_was(table, gm, ann, vera):
    ann("xp.spend", character=vera, skill="Art")
    gm("option.set", option="minimum_skill_cost", value=5)
    table.resume(table.commits)
    assert (table.sheet(vera)["skills"]["Art"]["rating"], table.sheet(vera)["xp"]) == (1, 0)


def as_played(seat, character):
    view = seat.view["characters"][character]
    return view["sheet"], view["notes"], [{**each, "id": None} for each in view["inventory"]]


@pytest.mark.parametrize("format", ["toml", "yaml", "json"])
def test_a_character_who_has_seen_play_goes_out_and_comes_back_the_same(gm, ann, format):
    gm("pack.load", text=PACK)
    ines = ann("character.create", text=CHARACTER)["character"]
    gm("xp.award", characters=[ines], amount=30)
    ann("xp.spend", character=ines, attribute="BD")
    ann("xp.spend", character=ines, skill="Juggling")
    ann("points.spend", character=ines, skill="Drive Car/Truck")
    ann("character.note", character=ines, notes='"No," she said.\n\nyes: #1 & <b>')
    gm("advantage.grant", character=ines, advantage="Strongman")
    gm("damage", character=ines, amount=3)
    gm("correct", character=ines, value="Defense", to=9, reason="Slippery")
    text = ann.ask("character.file", character=ines, format=format)["text"]
    assert as_played(gm, gm("character.create", text=text)["character"]) == as_played(gm, ines)


def test_a_fresh_characters_file_is_one_that_a_player_may_bring_back(ann, vera):
    text = ann.ask("character.file", character=vera)["text"]
    assert as_played(ann, ann("character.create", text=text)["character"]) == as_played(ann, vera)


def test_a_file_still_loads_once_the_table_has_taken_up_its_invented_skill(table, gm, ann):
    juggler = {"skills": {"Juggling": 3}, "more": {"invented_skills": {"Juggling": ["QU", "CH"]}}}
    gm("pack.load", pack={"skills": [{"name": "Juggling", "attributes": ["Charm", "Quickness"]}]})
    assert table.sheet(make(ann, **juggler))["skills"]["Juggling"]["percent"] == 28
    gm("pack.load", pack={"skills": [{"name": "Juggling", "attributes": ["IQ"]}]})
    assert "a skill already" in ann.refused("character.create", sheet=sheet(**juggler)).message


def test_a_file_as_people_save_it_reads_like_a_clean_one(ann, vera):
    text = (
        "\ufeffSystem: Higher Power\r\nNAME: Vera\u00a0\r\nAttributes:\r\n"
        + "".join(f"  {name}: {score}\r\n" for name, score in (("muscle", 3), ("BUILD", "'4'"), ("qu", 5)))
        + "  Intellect: 4\r\n  in: 4\r\n  RS: 3\r\n  pr: 3\r\n  Charm:\u00a04 \r\n"
        + "Notes:\r\nSkills: {ｒｕｎ: 8, ' PISTOLS ': 6}\r\nItems: {Name: revolver, Equipped: yes}\r\n"
    )
    assert as_played(ann, ann("character.create", text=text)["character"]) == as_played(ann, vera)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"skills": {"Pistol": 1}}, "There is no skill called Pistol. Did you mean Pistols?"),
        ({"skills": {"Run": 1, "RUN": 2}}, "Run is given twice"),
        ({"skills": {"Run": "lots"}}, "skills: Run must be a whole number, not text"),
        ({"attributes": {"MS": 3, "Muscle": 3}}, "Muscle is given twice"),
        ({"attributes": {"MS": 3}}, "There is no score for Build, Quickness"),
        ({"items": ["Revolvr"]}, "items: There is no item called Revolvr. Did you mean Revolver?"),
        ({"skils": {}}, "There is no field skils. Did you mean skills?"),
        ({"notez": ""}, "There is no field notez. Did you mean notes?"),
        ({"race": "Elf"}, "There is no race called Elf."),
    ],
)
def test_a_bad_file_names_the_cause_and_makes_nobody(ann, change, message):
    refusal = ann.refused("character.create", sheet=VERA | change)
    assert (refusal.code, refusal.message[: len(message)]) == ("invalid", message)
    assert ann.view["characters"] == {}


def test_at_the_limit_homebrew_can_still_be_edited_but_not_added_to(gm, monkeypatch):
    monkeypatch.setattr("rollbook_events.limits.HOMEBREW_PER_KIND", 2)
    gm("pack.load", pack={"items": [{"name": "Rope"}, {"name": "Chalk"}]})
    assert gm("pack.load", pack={"items": [{"name": "ROPE", "text": "Fifty feet"}]}) == {"entries": 1}
    assert gm.refused("pack.load", pack={"items": [{"name": "Twine"}]}).code == "limit"
