import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import type_dice

MARKUP = "<img src=x onerror=alert(1)> O'Flynn & <b>Sons</b>"


def test_markup_in_names_chat_labels_and_reasons_is_shown_as_typed(server, visitors):
    gm = Remote.new_table(server, name=MARKUP)
    player = gm.invite(MARKUP)
    gm.command("session.start", {"title": MARKUP})
    gm.command("npc.add", {"name": MARKUP, "health": 5})
    player.command("roll", {"dice": f"1d6 # {MARKUP}"})
    gm.command("undo", {"reason": MARKUP, "share_reason": True})
    tab = visitors.sit(player)
    tab.chat(f"said {MARKUP}")
    expect(tab.entry("said")).to_contain_text(f"{MARKUP} said {MARKUP}")
    expect(tab.entry("rolls")).to_contain_text(f"{MARKUP} rolls 1d6 {MARKUP}")
    expect(tab.entry("undone by GM")).to_contain_text(f": {MARKUP}")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(tab.panel("Table")).to_contain_text(MARKUP)
    expect(tab.page.locator("img")).to_have_count(0)


def test_a_whisper_reaches_only_its_hearers_and_a_mistyped_one_is_never_sent(gm, visitors):
    ann, bo, cy = gm.invite("Ann"), gm.invite("Bo Peep"), gm.invite("Cy")
    tab = visitors.sit(ann, phone=True)
    for slip in ("/w Bob the butler did it", "/ww Cy the butler did it", "\\w Cy the butler did it"):
        box = tab.chat(slip)
        expect(tab.page.get_by_role("alert")).to_contain_text("othing was sent")
        expect(box).to_have_value(slip)
    tab.chat("/w bo peep the maid did it")
    expect(tab.entry("the maid did it")).to_contain_text("private")
    expect(box).to_have_value("")
    box.press("ArrowUp")
    expect(box).to_have_value("/w bo peep the maid did it")
    heard = [len(seat.query("log", {"search": "did it"})["commits"]) for seat in (gm, bo, cy)]
    assert heard == [1, 1, 0]

    tab.chat("/r 1d0")
    expect(tab.page.get_by_role("alert")).to_contain_text("side")
    expect(box).to_have_value("/r 1d0")


@pytest.mark.sends("check", system="higher-power")
def test_a_roll_shows_its_dice_its_breakdown_and_its_labels(server, visitors):
    gm = Remote.new_table(server, demo=True)
    tab = visitors.sit(gm)
    tab.press("Roll dice")
    tab.dialog.get_by_label("Dice", exact=True).fill("3d6kh2+1")
    type_dice(tab.dialog, "6 one 4")
    tab.press("Roll")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("Mend the real dice")
    expect(tab.dialog).to_contain_text("A d6 shows a whole number from 1 to 6")
    tab.dialog.get_by_label("d6, die 2").fill("1")
    tab.press("Roll")
    roll = tab.entry("3d6kh2")
    expect(roll.locator(".die")).to_have_text(["6", "1", "4"])
    expect(roll.locator(".die s")).to_have_text("1")
    expect(roll.locator(".roll-total")).to_have_text("11")
    expect(roll).to_contain_text("typed in")

    expect(tab.entry("up the mooring mast").locator(".critical")).to_contain_text("critical success")
    tab.chat("/check Vera Stealth -10")
    check = tab.entry("Vera Okafor rolls Stealth")
    expect(check).to_contain_text("GM acting for a player")
    check.get_by_role("button", name="Breakdown").click()
    expect(check.locator(".breakdown")).to_contain_text("−10")
    attack = tab.entry("Vera Okafor attacks")
    attack.get_by_role("button", name="Breakdown").click()
    expect(attack.locator(".breakdown")).to_have_count(1)
    expect(attack.locator(".breakdown")).to_contain_text("Defense")

    tab.press("Filter")
    tab.panel("Log").get_by_label("Character").select_option(label="Marksman")
    tab.panel("Log").get_by_label("Kind").select_option("Rolls")
    expect(tab.page.locator(".entry")).to_have_count(1)
    expect(tab.page.locator(".entry")).to_contain_text("Marksman attacks")


@pytest.mark.sends("text.withdraw")
def test_withdrawn_text_leaves_every_screen(gm, visitors):
    ann = visitors.sit(gm.invite("Ann"))
    master = visitors.sit(gm, phone=True)
    ann.chat("my password is swordfish")
    master.on_entry("swordfish", "Withdraw")
    master.press("Withdraw for good")
    for tab in (ann, master):
        expect(tab.entry("text withdrawn")).to_be_visible()
        assert "swordfish" not in tab.page.content()


def test_a_long_log_is_read_through_a_bounded_window_with_no_gap(gm, visitors):
    def say(numbers):
        gm.send([{"type": "command", "name": "say", "args": {"text": f"line {n}."}} for n in numbers])

    say(range(300))
    tab = visitors.sit(gm)
    log = tab.page.get_by_role("log")

    def scroll_until(text, top):
        while not tab.entry(text).count():
            log.evaluate("(log, top) => { log.scrollTop = 700; log.scrollTop = top }", top)
            tab.page.wait_for_timeout(50)
        seqs = log.evaluate("log => [...log.querySelectorAll('.entry')].map(each => +each.dataset.seq)")
        assert len(seqs) <= 200
        assert seqs == list(range(seqs[0], seqs[-1] + 1))

    expect(tab.entry("line 299.")).to_be_in_viewport()
    scroll_until("opens the table", 0)
    expect(tab.entry("line 299.")).to_have_count(0)
    tab.entry("line 100.").scroll_into_view_if_needed()
    say(range(300, 320))
    expect(tab.page.locator("[data-text*='line 319.']")).to_be_attached()
    expect(tab.entry("line 100.")).to_be_in_viewport()
    scroll_until("line 319.", 10**6)
    expect(tab.entry("opens the table")).to_have_count(0)

    tab.page.get_by_role("searchbox", name="Search the log").fill("LINE 7.")
    expect(log.locator(".entry")).to_have_count(1)
    say([8, 7])
    expect(log.locator(".said")).to_have_text(["GM line 7."] * 2)
    tab.press("Show all")
    say(range(400, 650))
    expect(tab.entry("line 649.")).to_be_in_viewport()
    expect(log.locator(".entry")).to_have_count(200)


def test_a_mistyped_check_suggests_the_skill_or_attribute_meant(server, visitors):
    tab = visitors.sit(Remote.new_table(server, demo=True))
    for typed, meant in (("Clmb", "Climb"), ("Musle", "Muscle")):
        tab.chat(f"/check Vera {typed}")
        expect(tab.page.get_by_role("alert")).to_contain_text(f"Did you mean {meant}?")


def test_whoever_reads_the_damage_is_not_also_told_how_the_wound_looks(server, visitors):
    gm = Remote.new_table(server, demo=True)
    master, onlooker = visitors.sit(gm), visitors.sit(gm.invite("Cy", "spectator"))
    expect(master.entry("Thug 2 attacks")).to_contain_text("takes 4 damage")
    expect(master.entry("Thug 2 attacks")).not_to_contain_text("is hit")
    expect(onlooker.entry("Thug 2 attacks")).to_contain_text("is hit, and looks")


def test_what_a_new_character_carries_is_folded_away(server, visitors):
    gm = Remote.new_table(server, "fallout")
    gm.command("npc.add", {"opponent": "Raider"})
    arrival = visitors.sit(gm).entry("enters the story")
    expect(arrival.locator(".line")).to_have_count(1)
    arrival.get_by_role("button", name="Details").click()
    expect(arrival).to_contain_text("gains Knife")


def test_the_log_shows_a_lone_gm_and_a_new_player_their_first_step(gm, visitors):
    master = visitors.sit(gm)
    master.press("Add a player")
    expect(master.dialog.get_by_label("Their name")).to_be_visible()
    ann = visitors.sit(gm.invite("Ann"), phone=True)
    expect(master.page.get_by_text("Only you are here")).to_have_count(0)
    ann.press("Begin")
    expect(ann.page.get_by_role("button", name="New character")).to_be_visible()
