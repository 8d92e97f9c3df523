"""Five mistakes that a GM finds late. Each comes right in at most six taps, and what followed is kept."""

import re

import pytest
from playwright.sync_api import expect

from support.playing import button
from support.remote_stories import QUICK, Story, three_hits_on_brick
from support.revising import in_taps, on_entry, outcome, sit
from support.wasteland import make


def test_a_hit_early_in_a_gunfight_is_undone_and_every_later_attack_stays(server, visitors):
    story = Story(server)
    party = [story.gunman(name, stats={"EN": 10}) for name in ("Ada", "Brick", "Cass", "Doc")]
    raiders = [story.gunman(f"Raider {n}", stats={"EN": 10}) for n in range(1, 6)]
    story("encounter.start", characters=party + raiders)
    for turn in range(18):
        acting = story.view["encounter"]["acting"]
        foes = raiders if acting in party else party
        story.shoot(acting, foes[turn % len(foes)], faces=[20, 1])
        story("turn.end")
    attacks, turn = story.standing("AttackDeclared"), story.view["encounter"]
    (hit,) = (each for each in attacks[1]["events"] if each["type"] == "DamageTaken")
    health = story.sheet(hit["character"])["health"]
    gm = sit(visitors, story)

    with in_taps(gm, 3):
        on_entry(gm, attacks[1]["seq"], "Undo…")
        expect(outcome(gm)).to_contain_text(f"{health} → {health + hit['amount']} health")
        expect(outcome(gm)).to_be_in_viewport(ratio=1)
        expect(gm.dialog.get_by_label("Keep it")).to_be_checked()
        gm.inspect("revise-undo")
        gm.submit("Undo")

    assert len(story.standing("AttackDeclared")) == 17
    assert story.sheet(hit["character"])["health"] == health + hit["amount"]
    assert story.view["encounter"] == turn
    expect(gm.sees("revises the past")).to_contain_text(f"undo of #{attacks[1]['seq']} by GM")
    shown = gm.panel("Log").locator(".entry:not(.struck)").filter(has_text=" attacks ")
    numbers = [f"#{each['seq']}" for each in attacks if each is not attacks[1]]
    expect(shown.locator("time")).to_have_text(numbers)
    gm.inspect("revise-undone")


@pytest.mark.sends("revise")
def test_armor_that_was_never_equipped_was_in_use_since_the_fight_began(server, visitors):
    story = Story(server)
    brick, _ = three_hits_on_brick(story)
    health = story.sheet(brick)["health"]
    gm = sit(visitors, story)

    with in_taps(gm, 5):
        gm.menu(gm.sheet("Brick", "Gear"), "Options for Leather Armor", "In use since")
        expect(gm.dialog.get_by_label("The start of this fight")).to_be_checked()
        expect(outcome(gm)).to_contain_text(re.compile(f"Brick: {health} → .* Three hits do less"))
        gm.inspect("revise-in-use-since")
        gm.submit("Revise")

    assert story.sheet(brick)["health"] > health
    assert len(story.standing("AttackDeclared")) == 3


@pytest.mark.sends("revise")
def test_on_a_phone_an_equip_that_came_late_was_true_since_he_was_made(server, visitors):
    story = Story(server)
    brick, _ = three_hits_on_brick(story)
    story("encounter.end")
    story("item.equip", character=brick, item="Leather Armor")
    (equip,) = story.standing("ItemEquipped")[-1:]
    health = story.sheet(brick)["health"]
    gm = sit(visitors, story, phone=True, dark=True)
    gm.panel("Log")

    with in_taps(gm, 4):
        on_entry(gm, equip["seq"], "This was true since")
        gm.dialog.get_by_label("When Brick was made").check()
        expect(outcome(gm)).to_contain_text("Three hits do less")
        expect(outcome(gm)).to_be_in_viewport(ratio=1)
        gm.inspect("revise-since")
        gm.submit("Revise")

    assert story.sheet(brick)["health"] > health
    made = gm.panel("Log").locator(f".entry:has(+ [data-seq='{equip['seq']}'])")
    expect(made).to_contain_text("Brick")
    expect(made).to_have_attribute("data-seq", str(story.standing("CharacterCreated")[0]["seq"]))
    expect(gm.entry("moved here")).to_contain_text("Leather Armor")
    gm.inspect("revise-moved")


def two_sessions_of_levels(story, stats):
    who = make(story, "Brick", stats=stats)
    for _ in range(2):
        story("session.start", title="Onward")
        story("xp.award", characters=[who], amount=3000)
        story("damage", character=who, amount=3)
        story("session.end")
    return who


@pytest.mark.sends("revise")
def test_a_wrong_starting_stat_is_edited_two_sessions_later_and_the_levels_follow(server, visitors):
    story, fresh = Story(server), Story(server)
    brick = two_sessions_of_levels(story, {"EN": 5, "IN": 8})
    meant = fresh.sheet(two_sessions_of_levels(fresh, {"EN": 6, "IN": 7}))
    gm = sit(visitors, story)

    with in_taps(gm, 5):
        button(gm.sheet("Brick"), "Edit how they were made").click()
        gm.press("Raise Endurance")
        gm.press("Lower Intelligence")
        expect(outcome(gm)).to_contain_text(f"→ {meant['health']} health")
        expect(outcome(gm)).to_be_in_viewport(ratio=1)
        gm.inspect("revise-how-made")
        gm.submit("Revise")

    assert story.sheet(brick) == meant


@pytest.mark.sends("amend")
def test_a_forgotten_bonus_is_added_to_the_number_of_then_and_not_of_now(server, visitors):
    story = Story(server, "higher-power")
    vera, thug = (
        story("npc.add", name="Vera", health=30)["characters"]
        + story("npc.add", name="Thug", health=30)["characters"]
    )
    story("attack", character=vera, target=thug, faces=[90])
    (shot,) = story.standing("AttackMade")
    then = [each["total"] for each in shot["events"] if each["type"] == "TargetReckoned"][-1]
    story("attack", character=thug, target=vera, modifier=60, faces=[20, 2, 2])
    story("condition.add", character=vera, name="Shaken", effects=[{"target": "attacks", "value": -2}])
    gm = sit(visitors, story)

    with in_taps(gm, 5):
        on_entry(gm, shot["seq"], "Amend")
        gm.press("Raise Modifier")
        gm.press("Raise Modifier")
        expect(gm.dialog).to_contain_text(f"needs {then + 10} or under")
        gm.inspect("revise-amend")
        gm.submit("Amend")

    amended = gm.panel("Log").locator(f".entry[data-seq='{shot['seq']}']")
    expect(amended).to_contain_text(f"needs {then + 10} or under")
    expect(amended).to_contain_text("amended")
    assert len(story.standing("AttackMade")) == 2
    gm.inspect("revise-amended")


@pytest.mark.sends("redo")
def test_an_old_attack_is_redone_after_turns_have_ended(server, visitors):
    story = Story(server)
    brick, raider = make(story, "Brick"), story.gunman("Raider", stats=QUICK)
    story("encounter.start", characters=[raider, brick], first=raider)
    story.shoot(raider, brick)
    health = story.sheet(brick)["health"]
    story("undo")
    for _ in range(3):
        story("turn.end")
    turn = story.view["encounter"]
    gm = sit(visitors, story)

    with in_taps(gm, 2):
        gm.press("Redo (Ctrl+Shift+Z)")
        expect(outcome(gm)).to_contain_text(f"Brick: 30 → {health} health")
        gm.inspect("revise-redo")
        gm.submit("Redo")

    assert (story.sheet(brick)["health"], story.view["encounter"]) == (health, turn)
    expect(gm.entry("Raider attacks")).not_to_have_class(re.compile("struck"))
