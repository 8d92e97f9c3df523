"""Content from a table, and out to one again."""

import csv
from base64 import b64encode
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from rollbook_events.refusal import Refusal
from support.tables import MemoryTable

WEAPONS = (
    'name,skill,damage,melee,text\nCutlass,Axes,1d8,yes,"Old, and ""lucky"""\nFlare Gun,Pistols,1d6+1,,\n'
)
LOADED = [
    {"name": "Cutlass", "text": 'Old, and "lucky"', "skill": "Axes", "damage": "1d8", "melee": True},
    {"name": "Flare Gun", "skill": "Pistols", "damage": "1d6+1"},
]


def homebrew(gm, shelf):
    entries = gm.ask("rules")["content"][shelf]
    own = [each for each in entries if each["name"] in gm.view["homebrew"].get(shelf, ())]
    return [{key: value for key, value in each.items() if key != "kind"} for each in own]


def loaded(text, section="weapons", shelf="items", system="higher-power", **args):
    gm = MemoryTable(system).gm
    assert gm("pack.load", section=section, text=text, **args)["entries"] == len(homebrew(gm, shelf))
    return homebrew(gm, shelf)


def with_separator(separator):
    csv.writer(written := StringIO(), delimiter=separator).writerows(csv.reader(StringIO(WEAPONS)))
    return written.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        *map(with_separator, ",;\t|"),
        "\ufeff"
        + WEAPONS.replace("name,skill,damage,melee", "NAME, Skill ,Dmg,MELEE?").replace("yes", "TRUE"),
        WEAPONS.replace("name", "Weapon").replace("damage", "Damage (dice)").replace(",,", ",—,"),
        "Weapons\nMine, for Friday; a draft\n\n" + WEAPONS.replace("\n", "\n,,,,\n\n"),
        "sep=;\n" + with_separator(";") + "name;skill;damage;melee;text",
        "".join(f"\t{line}\t\n" for line in with_separator("\t").splitlines()),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert loaded(text) == loaded(text, "Items") == LOADED


def test_fallouts_tables_go_by_the_headings_that_its_players_use():
    weapons = "Weapon\tSkill\tDmg\tRng\tAP\tMin. ST\tAmmo\tMag\tCost\n"
    weapons += "Zip Gun\tSmall Guns\t4\t12.0\t5\t3\t10mm\t1\t$1,200"
    weapon = {"skill": "Small Guns", "strength": 3, "damage": "4", "range": 12, "single": 5}
    assert loaded(weapons, system="fallout") == [
        {"name": "Zip Gun", "value": 1200, "weapon": {**weapon, "calibers": ["10mm"], "magazine": 1}}
    ]
    armor = "Armor;AC;DT;DR;DR (laser)\nTire Vest;6;1;15%;5%\nleather jacket;;;;35"
    jacket, vest = loaded(armor, "armour", system="fallout")
    assert vest["armor"] == {"ac": 6, "dt": {"normal": 1}, "dr": {"normal": 15, "laser": 5}}
    assert (jacket["armor"]["ac"], jacket["armor"]["dr"]["normal"], jacket["armor"]["dr"]["laser"]) == (
        8,
        20,
        35,
    )
    assert loaded("Skill,Base,AG\nJuggling,10,2", "skills", "skills", "fallout") == [
        {"name": "Juggling", "base": 10, "stats": {"AG": 2}}
    ]


def test_with_no_column_to_say_so_a_weapons_skill_tells_whether_it_is_swung_thrown_or_fired():
    rows = ["Cutlass,melee weapons", "Bola,Throwing", "Cestus,Unarmed", "Zip Gun,Small Guns"]
    text = "\n".join(["Name,Skill,Damage,AP", *(f"{row},1d6,4" for row in rows)])
    for section in ("weapons", "items"):
        weapons = loaded(text, section, system="fallout")
        styles = {each["name"]: each["weapon"].get("style", "gun") for each in weapons}
        assert styles == {"Cutlass": "melee", "Bola": "thrown", "Cestus": "melee", "Zip Gun": "gun"}
    text = "Name,Skill,Damage\nCutlass,Axes,1d8\nFlare Gun,Pistols,1d6"
    assert [each.get("melee", False) for each in loaded(text)] == [True, False]


@pytest.mark.parametrize("damage", ["1d8+MD", "1d8 + Melee Damage"])
def test_melee_damage_written_with_the_dice_is_sent_to_its_own_column(damage):
    gm, text = MemoryTable("fallout").gm, f"Name,Skill,Damage,AP\nCleaver,Melee Weapons,{damage},3"
    assert "melee_damage" in gm.refused("pack.load", section="weapons", text=text).message
    text = "Name,Skill,Damage,AP,Melee damage\nCleaver,Melee Weapons,1d8,3,yes"
    assert loaded(text, system="fallout")[0]["weapon"]["melee_damage"]


def test_a_style_that_is_stated_outlasts_a_later_table_and_a_trip_through_a_spreadsheet():
    gm, text = MemoryTable("fallout").gm, "Name,Skill,Damage,AP,Style\nKnife Gun,Melee Weapons,1d6,4,gun"
    gm("pack.load", section="weapons", text=text)
    gm("pack.load", section="weapons", text="Name,Skill,AP\nKnife Gun,Melee Weapons,5")
    (gun,) = loaded(gm.ask("pack.table", section="weapons")["text"], system="fallout")
    assert gun["weapon"] == {"skill": "Melee Weapons", "damage": "1d6", "single": 5}


@pytest.mark.parametrize(
    ("system", "headings", "section"),
    [
        ("fallout", "My guns\nName\tSkill\tDmg\tAP\tWeight", "weapons"),
        ("fallout", "Name,AC,DT,DR,Cost", "armor"),
        ("fallout", "Name,Cost,Notes", "items"),
        ("fallout", "Name,HP,AC,To hit,Damage", "opponents"),
        ("fallout", "Skill,Base,AG", "skills"),
        ("higher-power", "Name,Skill,Damage,Melee", "weapons"),
        ("higher-power", "Name,HP,Armor,To hit,Damage", "opponents"),
        ("higher-power", "Name,Colour", None),
    ],
)
def test_the_headings_tell_what_kind_of_table_it_is(system, headings, section):
    answer = MemoryTable(system).gm.ask("pack.sections", text=f"{headings}\nThing")
    assert answer.get("likeliest") == section


def test_lists_and_maps_go_in_one_cell_or_in_a_column_each():
    text = "Name,Muscle,BD,QU,IQ,IN,RS,PR,CH,Skills,Skills: Run,Items\n"
    text += 'Boss,5,4,3,2,1,2,3,4,"Pistols 7; Climb: 8",3,"Revolver, Fire Axe"'
    (boss,) = loaded(text, "opponents", "opponents")
    assert boss["attributes"] == {"MS": 5, "BD": 4, "QU": 3, "IQ": 2, "IN": 1, "RS": 2, "PR": 3, "CH": 4}
    assert (boss["skills"], boss["items"]) == ({"Pistols": 7, "Climb": 8, "Run": 3}, ["Revolver", "Fire Axe"])


def test_every_bad_row_is_named_at_once_and_nothing_is_loaded():
    gm = MemoryTable().gm
    rows = ["Sound,Axes,1d8", "Odd,Axs,1d8", "", "Far,Axes,1d8,1.200,maybe", "sound,Axes,1", ",Axes,1", "Hat"]
    text = "\n".join(["My weapons", "name,skill,damage,reach,melee", *rows, "Long,Axes,1,2,no,oops"])
    faults = gm.refused("pack.load", section="weapons", text=text).message.splitlines()[1:]
    assert faults == [
        "Row 4 (Odd): There is no skill called Axs. Did you mean Axes?",
        "Row 6 (Far): reach must be a whole number, not 1.200; melee must be yes or no, not maybe",
        "Row 7 (sound): It is in row 3 too",
        "Row 8: The name is missing",
        "Row 9 (Hat): It has no figures for its damage",
        "Row 10 (Long): It has a cell with no heading above it: oops",
    ]
    tried = gm.ask("pack.try", section="weapons", text=text)["rows"]
    assert [each["row"] for each in tried if "fault" in each] == [4, 6, 7, 8, 9, 10]
    assert gm.view["homebrew"] == {}


def test_an_unknown_heading_is_refused_until_its_column_is_named_or_left_out():
    gm, text = MemoryTable().gm, "Nom,Skill,Damge,Weight\nSabre,Axes,1d8,3"
    message = gm.refused("pack.load", section="weapons", text=text).message
    assert "Did you mean damage?" in message and "Weight" in message and "must be the name" in message
    assert gm.ask("pack.try", section="weapons", text=text)["columns"] == ["", "skill", "", ""]
    assert (
        "both the skill"
        in gm.refused(
            "pack.load", section="weapons", text=text, columns=["name", "skill", "skill", ""]
        ).message
    )
    assert loaded(text, columns=["name", "skill", "damage", ""]) == [
        {"name": "Sabre", "skill": "Axes", "damage": "1d8", "melee": True}
    ]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"section": "spells", "text": WEAPONS}, "choose"),
        ({"filename": "guns.csv", "text": WEAPONS}, "a section"),
        ({"section": "weapons", "text": "name,skill"}, "a row for each entry"),
        ({"section": "weapons", "text": WEAPONS + '"Open,Axes\n'}, "Row 4: a cell that begins with a quot"),
        ({"section": "weapons", "text": WEAPONS + "x," * 201}, "200 columns"),
        ({"section": "weapons", "text": WEAPONS + "x\n" * 2001}, "2,000 homebrew"),
    ],
)
def test_what_is_no_table_is_refused_with_its_cause(args, cause):
    assert cause in MemoryTable().gm.refused("pack.load", **args).message


@pytest.mark.parametrize("system", ["higher-power", "fallout", "d20"])
def test_all_of_a_games_content_goes_out_and_reads_back_the_same_under_new_names(system):
    gm = MemoryTable(system).gm
    for section in (each["section"] for each in gm.ask("pack.sections")["sections"]):
        header, *rows = csv.reader(StringIO(gm.ask("pack.table", section=section, built_in=True)["text"]))
        if not rows:
            continue
        csv.writer(text := StringIO()).writerows([header, *([f"New {name}", *rest] for name, *rest in rows)])
        gm("pack.load", section=section, text=text.getvalue())
        shelf = "items" if section in ("weapons", "armor") else section
        entries = {each["name"]: each for each in gm.ask("rules")["content"][shelf]}
        for name, *_ in rows:
            assert {**entries[f"New {name}"], "name": name} == entries[name]
        gm("undo")


@pytest.mark.parametrize("kind", ["csv", "tsv"])
def test_a_cell_that_looks_like_a_formula_goes_out_as_text_and_comes_back_as_it_was(kind):
    gm = MemoryTable().gm
    texts = ["=1+1", "+2 to hit", "-", "@home", "'=quoted", "'tis", "-5", "two\nlines,\tand a tab"]
    gm("pack.load", pack={"items": [{"name": f"=Item {n}", "text": each} for n, each in enumerate(texts)]})
    text = gm.ask("pack.table", section="items", format=kind)["text"]
    cells = [
        cell for row in csv.reader(StringIO(text), delimiter="," if kind == "csv" else "\t") for cell in row
    ]
    assert [each for each in cells if each.startswith(tuple("=+-@"))] == ["-5"]
    assert loaded(text, "items") == homebrew(gm, "items")


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def opened(data, **args):
    return MemoryTable().gm.ask("pack.workbook", data=b64encode(data).decode(), **args)


def test_a_workbooks_sheet_is_chosen_by_name_and_read_as_it_is_shown():
    book = Workbook()
    book.active.append(["Read me"])
    foes = book.create_sheet("Opponents")
    for row in (["Bestiary"], [], ["Name", "HP", "Chance", "Damage"], ["Wolf", 12.0, 0.55, 3]):
        foes.append(row)
    foes["C4"].number_format = "0%"
    assert opened(saved(book)) == {"sheets": ["Sheet", "Opponents"], "sheet": "Sheet", "text": "Read me\r\n"}
    assert loaded(opened(saved(book), section="opponents")["text"], "opponents", "opponents") == [
        {"name": "Wolf", "attributes": {}, "health": 12, "chance": 55, "damage": "3"}
    ]


def test_a_workbook_that_would_cost_much_is_refused():
    far, wordy = Workbook(), Workbook()
    far.active["XFD1048576"] = 1
    for _ in range(100):
        wordy.active.append(["word " * 6000])
    with ZipFile(swollen := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(9 * 1024**2))
    for data, cause in (
        (saved(far), "far from its table"),
        (saved(wordy), "256 KiB"),
        (swollen.getvalue(), "unpack to 8 MiB"),
        (bytes(701 * 1024), "700 KiB"),
        (saved(far)[:-40], "not an xlsx"),
    ):
        with pytest.raises(Refusal, match=cause):
            opened(data)
