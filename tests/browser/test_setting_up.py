import pytest
from playwright.sync_api import expect

from support.browsers import Remote

PACK = 'name = "Café kit"\n[[items]]\nname = "Épée"\nskill = "Pistols"\ndamage = "1d6"\n'


@pytest.mark.sends("pack.load")
def test_a_pack_loads_however_it_was_saved_and_a_bad_one_is_refused_in_words(gm, visitors):
    table = visitors.sit(gm).panel("Table")

    def load(name, data):
        table.get_by_label("Load a pack").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": data}
        )

    load("typo.toml", PACK.replace("items", "itmes").encode())
    expect(table.get_by_role("alert")).to_contain_text("no section called itmes")
    load("huge.toml", b"#" * 1_100_000)
    expect(table.get_by_role("alert")).to_contain_text("too large")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        load(f"{encoding}.toml", PACK.replace("\n", "\r\n").encode(encoding))
        expect(table.get_by_role("status")).to_contain_text(f"{encoding}.toml: 1 entry loaded")
    assert list(gm.query("view")["homebrew"]["items"]) == ["Épée"]


@pytest.mark.sends("option.set", "session.end", "session.start")
def test_the_gm_makes_a_weapon_changes_house_rules_and_runs_a_session(gm, visitors):
    ann, master = visitors.sit(gm.invite("Ann"), phone=True), visitors.sit(gm)
    table = master.panel("Table")
    master.press("Make one")
    master.dialog.get_by_label("Kind").select_option("items")
    master.dialog.get_by_label("Start from").select_option("Revolver")
    master.dialog.get_by_label("Name").fill("Hand Cannon")
    master.dialog.get_by_label("Damage").fill("3d4")
    master.press("Add it")
    expect(table).to_contain_text("Hand Cannon")
    rules = gm.query("rules")
    made = next(each for each in rules["content"]["items"] if each["name"] == "Hand Cannon")
    assert (made["skill"], made["damage"]) == ("Pistols", "3d4")

    ann.press("Roll dice")
    expect(ann.dialog.get_by_text("Who sees it")).to_be_visible()
    expect(ann.dialog.get_by_text("Type in real dice")).to_have_count(0)
    table.get_by_label("Players may type in").click()
    expect(ann.dialog.get_by_text("Type in real dice")).to_be_visible()
    figure = next(each for each in rules["options"] if type(each["default"]) is int)
    master.press(f"Raise {figure['text']}")
    master.press("Save")
    expect(table).to_contain_text(f"Usually {figure['default']}")
    assert gm.query("view")["options"][figure["name"]] == figure["default"] + 1

    master.press("Start a session")
    master.press("Start")
    expect(master.entry("Game session 1 begins")).to_be_visible()
    gm.command("say", {"text": "Night falls."})
    gm.command("say", {"text": "The butler did it.", "to": []})
    table.get_by_role("button", name="End the session").click()
    master.press("End it")
    expect(master.dialog).to_contain_text("Night falls.")
    expect(master.dialog).not_to_contain_text("butler")


def test_a_fallout_weapon_is_made_from_another_with_its_inner_figures_changed(server, visitors):
    gm = Remote.new_table(server, "fallout")
    master = visitors.sit(gm, phone=True)
    master.panel("Table")
    master.press("Make one")
    master.dialog.get_by_label("Kind", exact=True).first.select_option("items")
    master.dialog.get_by_label("Start from").select_option("Colt 6520")
    master.dialog.get_by_label("Name", exact=True).first.fill("Old Faithful")
    master.dialog.get_by_label("Damage", exact=True).fill("3d4+1")
    master.press("Add it")
    expect(master.dialog).to_have_count(0)
    items = {each["name"]: each for each in gm.query("rules")["content"]["items"]}
    assert items["Old Faithful"]["weapon"] == items["Colt 6520"]["weapon"] | {"damage": "3d4+1"}
