import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person, fill


def entry(gm, shelf, name):
    return next(each for each in gm.query("rules")["content"][shelf] if each["name"] == name)


def make_one(master, kind):
    master.panel("Table")
    master.press("Make one")
    expect(master.dialog.get_by_label("Description")).to_be_visible()
    fill(master.dialog, {"Kind": kind})


def test_a_name_that_exists_changes_only_what_was_typed_and_a_draft_outlives_a_reload(gm, visitors):
    revolver, fists = entry(gm, "items", "Revolver"), entry(gm, "items", "Fists")
    master = Person(visitors.sit(gm))
    make_one(master, "Items")
    fill(master.dialog, {"Damage": "3d4", "Name": "revolver"})
    master.page.reload()
    master.wait_until_seated().panel("Table")
    master.press("Make one")
    expect(master.dialog.get_by_label("Skill")).to_have_value("Pistols")
    master.inspect("homebrew-revolver")
    master.submit("Change it")
    assert entry(gm, "items", "Revolver") == revolver | {"damage": "3d4"}

    make_one(master, "Items")
    master.submit("Change it", {"Start from": "Revolver", "Name": "Fists"})
    assert fists["melee"] and "melee" not in entry(gm, "items", "Fists")

    make_one(master, "Races")
    master.press("Add to Effects")
    master.submit("Add it", {"Name": "Skyborn", "Description": "Born aloft", "Target": "QU", "Value": 1})
    made = entry(gm, "races", "Skyborn")
    assert (made["text"], made["effects"]) == ("Born aloft", [{"target": "QU", "value": 1}])


def test_every_field_is_offered_though_the_entry_started_from_lacks_it(server, visitors):
    gm = Remote.new_table(server, "fallout")
    master = Person(visitors.sit(gm, phone=True))
    make_one(master, "Perks")
    for row in ("Stats", "Stats", "Races"):
        master.press(f"Add to {row}")
    stats = {"Stats 1": "AG", "Value of Stats 1": 6, "Stats 2": "LK", "Value of Stats 2": 7}
    fill(master.dialog, {"Name": "Old Hand", "Races 1": "Ghoul", **stats})
    master.inspect("homebrew-perk")
    master.submit("Add it")
    assert entry(gm, "perks", "Old Hand")["needs"] == {"stats": {"AG": 6, "LK": 7}, "races": ["Ghoul"]}

    make_one(master, "Items")
    fill(master.dialog, {"Name": "Pool Cue", "Weapon": True, "Style": "Melee", "Skill": "Melee Weapons"})
    fill(master.dialog, {"Damage": "1d6", "Single": 4})
    master.inspect("homebrew-weapon")
    master.submit("Add it")
    weapon = {"style": "melee", "skill": "Melee Weapons", "damage": "1d6", "single": 4}
    assert entry(gm, "items", "Pool Cue")["weapon"] == weapon


@pytest.mark.parametrize("system", ["higher-power", "fallout"])
def test_the_fullest_entry_of_every_kind_comes_through_the_form_unchanged(server, visitors, system):
    gm = Remote.new_table(server, system)
    master = Person(visitors.sit(gm))
    content = gm.query("rules")["content"]
    stocked = {shelf: entries for shelf, entries in content.items() if entries}
    for shelf, entries in stocked.items():
        make_one(master, shelf.title())
        master.submit("Change it", {"Name": max(entries, key=lambda each: len(str(each)))["name"]})
    assert gm.query("view")["homebrew"].keys() == stocked.keys()
    assert gm.query("rules")["content"] == content
