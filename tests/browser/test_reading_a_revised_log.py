"""A new version of an old entry is read in its place, and is never taken for new play."""

import re

from playwright.sync_api import expect

from support.playing import button
from support.remote_stories import QUICK, Story, three_hits_on_brick
from support.revising import on_entry, outcome, sit
from support.wasteland import make, npc

LONG_WORK_MS = 120_000
HEARD = """() => {
    window.heard = [];
    const banner = document.querySelector("[aria-live=polite]:has([data-text])");
    const note = () => window.heard.push(banner.querySelector("[data-text]").dataset.text);
    new MutationObserver(note).observe(banner, { childList: true, subtree: true, attributes: true });
}"""


def wear_armor(story, brick, **more):
    before = story.standing("EncounterStarted")[0]["seq"]
    args = {"character": brick, "item": "Leather Armor"}
    story("revise", edits=[{"op": "insert", "before": before, "name": "item.equip", "args": args}], **more)


def attacks(person, which=".entry"):
    return person.panel("Log").locator(which).filter(has_text="Raider attacks").locator("time")


def test_a_player_is_told_in_one_line_and_reads_the_log_either_way(server, visitors):
    story = Story(server)
    seat = story.remote.invite("Ann")
    brick, _ = three_hits_on_brick(story, owner=seat)
    numbers = [f"#{each['seq']}" for each in story.standing("AttackDeclared")]
    ann = sit(visitors, seat, phone=True)
    ann.panel("Characters")
    ann.page.evaluate(HEARD)
    wear_armor(story, brick, reason="a secret slip")

    told = re.compile(r"The past has changed\. Brick: .*6 → \d+")
    expect(ann.page.locator(".latest [data-text]")).to_have_attribute("data-text", told)
    assert all(told.match(each) for each in ann.page.evaluate("window.heard"))
    ann.inspect("revised-banner")
    for _ in ("live", "loaded"):
        expect(ann.entry("revision by GM").locator(".entry-lines > *")).to_have_text([told])
        expect(attacks(ann)).to_have_text(numbers)
        expect(ann.panel("Log").locator(".struck")).to_have_count(0)
        expect(ann.entry("Raider attacks")).to_contain_text("revised")
        ann.inspect("revised-stands")
        ann.page.get_by_label("As it was played").check()
        expect(attacks(ann)).to_have_text(numbers)
        expect(attacks(ann, ".struck")).to_have_text(numbers)
        expect(ann.entry("Raider attacks")).to_contain_text("revised by GM")
        ann.inspect("revised-played")
        assert "secret slip" not in ann.page.content()
        ann.page.reload()
        ann.wait_until_seated()

    story("undo")
    expect(ann.sees("undo by GM")).to_contain_text("Brick: health 18 → 6")
    expect(ann.entry("Raider attacks")).not_to_contain_text("revised")
    expect(attacks(ann, ".entry:not(.struck)")).to_have_text(numbers)


def test_filters_the_timeline_and_the_past_follow_the_story(server, visitors):
    story = Story(server)
    brick, _ = three_hits_on_brick(story, owner=story.remote.invite("Ann"))
    numbers = [f"#{each['seq']}" for each in story.standing("AttackDeclared")]
    story("session.end")
    story("session.start", title="Afterwards")
    gm = sit(visitors, story)
    history = gm.panel("History")
    history.get_by_label("Game session").select_option(label="1. The pumping station")
    expect(history.get_by_role("listitem")).to_have_count(5)
    marks = history.get_by_role("listitem").all_text_contents()
    fight = story.standing("EncounterStarted")[0]["seq"]
    story("amend", seq=fight, args={"name": "Ambush"}, keep_later=True)
    wear_armor(story, brick, reason="he wore it")

    expect(gm.sees("revises the past")).to_contain_text("he wore it")
    expect(gm.entry("revises the past").locator(".entry-lines")).not_to_contain_text("The past has changed")
    expect(history.get_by_role("listitem")).to_have_text([marks[0], f"Ambush#{fight}", *marks[2:]])
    gm.inspect("revised-gm")

    log = gm.panel("Log")
    button(log, "Filter").click()
    log.get_by_label("Game session").select_option(label="2. Afterwards")
    expect(attacks(gm)).to_have_count(0)
    log.get_by_label("Game session").select_option(label="1. The pumping station")
    expect(attacks(gm, ".entry:not(.struck)")).to_have_text(numbers)
    button(log, "Show all").click()

    history.get_by_role("slider").fill(numbers[1][1:])
    expect(attacks(gm, ".entry:not(.struck)")).to_have_text(numbers[:2])
    expect(log).not_to_contain_text("revised")
    gm.press("Back to now")
    gm.panel("Table")
    gm.press("Actions for Ann")
    gm.choose("See the table as Ann")
    expect(gm.sees("The past has changed")).not_to_contain_text("he wore it")
    story("undo")
    expect(gm.entry("Raider attacks")).not_to_contain_text("revised")
    expect(attacks(gm, ".entry:not(.struck)")).to_have_text(numbers)


def test_a_revision_of_hundreds_of_entries_leaves_the_log_readable(server, visitors):
    story = Story(server)
    ogre = npc(story, name="Ogre", health=5000)
    story("character.rename", character=ogre, name="Troll")  # every later entry has the name in it
    first = story.standing("CharacterRenamed")[0]["seq"]
    blow = {"type": "command", "name": "damage", "args": {"character": ogre, "amount": 1}}
    story.remote.send([blow] * 600)  # more than a page of the log
    gm = sit(visitors, story)
    gm.panel("Log").get_by_role("searchbox").fill("now called")
    on_entry(gm, first, "Undo…")
    expect(outcome(gm)).to_contain_text("600 later entries", timeout=LONG_WORK_MS)
    expect(gm.dialog.get_by_label("Strike 600 entries")).not_to_be_checked()
    gm.press("Undo")
    expect(gm.dialog).to_have_count(0, timeout=LONG_WORK_MS)
    button(gm.panel("Log"), "Show all").click()
    for _ in ("live", "loaded"):
        entries = gm.panel("Log").locator(".entry")
        expect(entries.last).to_contain_text("revises the past")
        expect(entries.nth(-2)).to_have_attribute("data-seq", str(first + 600))
        expect(entries.nth(-2)).to_contain_text("Ogre takes")
        assert entries.count() <= 200
        expect(gm.panel("Log").locator(".struck")).to_have_count(0)
        gm.page.reload()
        gm.wait_until_seated()


def test_the_recap_tells_a_revised_session_in_its_order(server, visitors):
    story = Story(server)
    brick, _ = three_hits_on_brick(story)
    story("encounter.end")
    story("session.end")
    wear_armor(story, brick)
    gm = sit(visitors, story)
    gm.press("Recap")
    expect(gm.dialog.locator(".recap")).to_have_text(
        re.compile(r"^The fightBrick is hit, and looks (badly )?wounded\. The fight is over\. $")
    )


def test_an_amended_old_failure_is_not_offered_heroism_again(server, visitors):
    story = Story(server, "higher-power")
    seat = story.remote.invite("Ann")
    (vera,) = story("npc.add", name="Vera", health=30)["characters"]
    story("character.assign", character=vera, owner=seat.seat)
    for _ in range(2):
        story("check", character=vera, skill="Climb", faces=[35])  # Climb 20, in reach of a point
    old, new = (each["seq"] for each in story.standing("RollMade"))
    ann = sit(visitors, seat)
    story("amend", seq=old, args={"modifier": 10}, keep_later=True)
    expect(ann.sees("amended")).to_have_attribute("data-seq", str(old))
    offered = ann.page.locator(".entry").filter(has=button(ann.page, "Spend a Heroism Point"))
    expect(offered).to_have_attribute("data-seq", str(new))


def test_a_revised_end_of_turn_does_not_mark_a_hidden_combatants_place(server, visitors):
    story = Story(server)
    seat = story.remote.invite("Ann")
    brick = make(story, "Brick", carrying=["Leather Armor"], owner=seat, stats=QUICK)
    lurker = npc(story, name="Lurker", health=9, hidden=True)
    story("character.rename", character=brick, name="Block")  # every later entry has the name in it
    story("encounter.start", characters=[brick, lurker], first=brick)
    story("turn.end")
    ended = story.standing("TurnEnded")[0]["seq"]
    story("damage", character=brick, amount=1)
    ann = sit(visitors, seat, phone=True)
    row = ann.panel("Log").locator(f".entry[data-seq='{ended}']")
    expect(row).to_have_count(0)

    story("revise", edits=[{"op": "strike", "seq": story.standing("CharacterRenamed")[0]["seq"]}])
    assert story.standing("TurnEnded")[0]["seq"] != ended
    for _ in ("live", "loaded"):
        expect(ann.sees("Brick takes 1")).to_contain_text("revised")
        expect(row).to_have_count(0)
        expect(ann.panel("Log")).not_to_contain_text("This replaces")
        ann.inspect("revised-hidden-turn")
        ann.page.reload()
        ann.wait_until_seated()


def test_a_version_made_of_details_is_told_by_what_happened_in_it(server, visitors):
    story = Story(server)
    brick = make(story, "Brick", carrying=["Leather Armor"])
    story("character.rename", character=brick, name="Block")
    story("encounter.start", characters=[brick])
    gm = sit(visitors, story)
    wear_armor(story, brick)
    expect(gm.sees("inserted").locator(".entry-lines")).to_contain_text("Block equips Leather Armor")
    story("revise", edits=[{"op": "strike", "seq": story.standing("CharacterRenamed")[0]["seq"]}])
    expect(gm.sees("Brick equips Leather Armor")).not_to_contain_text("This replaces")


def test_a_gm_reads_what_undoing_and_redoing_a_revision_did_and_a_player_what_it_did_to_them(
    server, visitors
):
    story = Story(server)
    seat = story.remote.invite("Ann")
    brick, _ = three_hits_on_brick(story, owner=seat)
    story("map.quick")
    wear_armor(story, brick)
    gm, ann = sit(visitors, story), sit(visitors, seat, phone=True)
    for tool, done, felt in (
        ("undo", r"GM undoes #\d+ and takes back the changes to #", "Brick: health 18 → 6"),
        ("redo", r"GM restores #\d+ and redoes the changes to #", "Brick: health 6 → 18"),
    ):
        story(tool)
        row = gm.sees(f"{tool} by GM")
        expect(row.locator(".entry-lines > *")).to_have_text([re.compile(done)])
        button(row, "Details").click()
        expect(row.locator(".entry-details")).to_contain_text(felt)
        expect(gm.panel("Map").get_by_role("button", name=re.compile("past has|strikes"))).to_have_count(0)
        expect(ann.sees(f"{tool} by GM").locator(".entry-lines > *")).to_contain_text([felt])
    gm.inspect("revision-undone-and-redone")
