import json
import re
import subprocess
from base64 import b64encode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rollbook_events.refusal import Refusal
from support.browsers import WEB, Remote
from support.exports import (
    campaign,
    counts_of,
    export_of,
    file_of,
    holder_of,
    lines_in,
    places_in,
    verdict_on,
)
from support.forgeries import FORGERIES, damaged, forged, saved_again
from support.pictures import exports_with_pictures
from support.revised_games import revised_exports, swapped_dice
from support.servers import HOST_KEY

VECTORS = (Path(__file__).parents[1] / "audit" / "vectors.json").read_text(encoding="utf-8")
VERIFY = """async (files) => Promise.all(files.map((file) =>
    check.verify(new Blob([Uint8Array.from(atob(file), (each) => each.charCodeAt(0))])).then(
        (verdict) => verdict.rolls,
        (fault) => fault instanceof check.VerificationError ? fault.seq ?? null : fault.stack)))"""


@pytest.fixture(scope="module")
def checker(browser):
    """A blank page that holds the Audit panel's verifier."""
    modules = "".join(f"export * from './{name}.ts';" for name in ("chain", "dice", "formula", "verify"))
    command = [WEB / "node_modules/.bin/esbuild", "--bundle", "--global-name=check"]
    built = subprocess.run(
        command, input=modules.encode(), cwd=WEB / "table/audit/check", capture_output=True, check=True
    )
    page = browser.new_page()
    page.add_script_tag(content=built.stdout.decode())
    yield page
    page.close()


def outcome_of(data):
    try:
        return counts_of(data)
    except Refusal as refusal:
        return next(iter(refusal.seqs), None)


def assert_both_verifiers_agree(checker, files):
    found = checker.evaluate(VERIFY, [b64encode(data).decode() for data in files.values()])
    assert dict(zip(files, found, strict=True)) == {name: outcome_of(data) for name, data in files.items()}


def test_the_pages_own_code_matches_the_vectors(checker):
    found = checker.evaluate(
        """(text) => { const v = JSON.parse(text); return {
            encoding: v.canonical.map((c) => check.canonical(c.value)),
            hash: v.commits.map((c) => check.commitHash(c.previous, c.commit)),
            face: v.draws.map((c) => check.draw(Uint8Array.from(c.seed.match(/../g), (x) => parseInt(x, 16)),
                c.seat, c.rolls, c.id, c.index, c.sides)),
            total: v.totals.map((c) => check.totalOf(c.formula, c.dice)) }; }""",
        VECTORS,
    )
    vectors = json.loads(VECTORS)
    assert found == {
        "encoding": [case["encoding"] for case in vectors["canonical"]],
        "hash": [case["commit"]["hash"] for case in vectors["commits"]],
        "face": [case["face"] for case in vectors["draws"]],
        "total": [case["total"] for case in vectors["totals"]],
    }


def test_the_page_and_the_command_line_agree_on_sound_forged_and_damaged_files(checker):
    played = campaign()
    files = {seat: export_of(getattr(played, seat)) for seat in ("gm", "ann", "ben", "watcher")}
    files |= saved_again(files["ann"]) | {name: data for name, (data, _) in damaged(files["ann"]).items()}
    files |= {"UTF-16": files["ann"].decode().encode("utf-16"), "empty": b"", "a table": b"a,b\n1,2"}
    for seat in ("gm", "ann"):
        files |= {f"{seat} {name}": forged(getattr(played, seat), name)[0] for name in FORGERIES}
    sound, unsound = exports_with_pictures()
    assert_both_verifiers_agree(checker, files | unsound | {"with pictures": sound})


def test_the_page_accepts_a_revised_game_and_catches_a_die_swapped_in_a_revision(checker):
    files, expected = {}, {}
    for seat, data in revised_exports().items():
        files[seat], expected[seat] = data, counts_of(data)
        for name, (forgery, seq) in swapped_dice(data).items():
            files[f"{seat} {name}"], expected[f"{seat} {name}"] = forgery, seq
    found = checker.evaluate(VERIFY, [b64encode(data).decode() for data in files.values()])
    assert dict(zip(files, found, strict=True)) == expected


def test_the_page_catches_a_wrong_value_anywhere(checker):
    data, files = export_of(campaign().ann), {}
    places = [path for path in places_in(lines_in(data)) if len(path) > 1]
    for n, path in enumerate([*places[:8], *places[8::25], *places[-2:]]):
        lines = lines_in(data)
        holder_of(lines, path)[path[-1]] = (None, "wrong", [[]], {"digest": 1})[n % 4]
        files[str(path)] = file_of(lines)
    assert_both_verifiers_agree(checker, files)


def count_of(panel, name):
    return panel.locator(".tally > div").filter(has_text=name).locator("dd")


def test_a_player_on_a_phone_checks_the_table_and_then_a_forged_file(visitors, gm):
    ann = gm.invite("Ann")
    ann.command("roll", {"dice": "4d6kh3"})
    ann.command("roll", {"dice": "1d20", "audience": "blind"})
    gm.command("roll", {"dice": "1d20"}, faces=[20])
    tab = visitors.sit(ann, phone=True)
    audit = tab.panel("Audit")
    expect(audit.locator(".kept-hash")).to_contain_text("5:")
    tab.press("Check this table")
    expect(audit).to_contain_text("This table is sound, from #1 to #6. It has the hash that was kept for #5.")
    for name, count in (("verified", "1"), ("Typed in", "1"), ("Withheld", "1"), ("Not yet revealed", "0")):
        expect(count_of(audit, name)).to_have_text(count)
    assert tab.accessibility_faults() == []

    data, seq = forged(campaign().ann, "a_die")
    audit.get_by_label("Check a file").set_input_files(
        {"name": "x.jsonl", "mimeType": "text/plain", "buffer": data}
    )
    expect(audit.get_by_role("alert")).to_contain_text(f"#{seq}: that commit has a forged die")
    expect(audit.locator(".tally")).to_have_count(0)

    audit.get_by_label("a hash from earlier").fill("3:" + "0" * 16)
    tab.press("Check this table")
    expect(audit.get_by_role("alert")).to_contain_text("#3: that commit does not have the hash that was kept")


def test_every_format_downloads_and_a_player_safe_one_has_no_secrets(visitors, server):
    tab = visitors.sit(Remote.new_table(server, demo=True, name="Zeppelin"))
    audit = tab.panel("Audit")

    def saved(kind):
        audit.get_by_label("Format").select_option(kind)
        with tab.page.expect_download() as download:
            tab.press("Download")
        return download.value.suggested_filename, download.value.path().read_bytes()

    name, data = saved("jsonl")
    assert name == f"zeppelin-{verdict_on(data).header.commits}-gm.jsonl"
    assert all(b"Marksman" in saved(kind)[1] for kind in ("markdown", "csv", "html"))
    audit.get_by_label("Player-safe").check()
    audit.get_by_label("Covering").select_option("1")
    name, page = saved("html")
    assert name == "zeppelin-session-1-player-safe.html"
    assert b"Ambush in the hangar" in page and b"Marksman" not in page


def test_the_page_warns_when_history_is_not_what_it_saw_until_that_is_accepted(visitors, gm):
    tab = visitors.sit(gm)
    kept, warning = tab.panel("Audit").locator(".kept-hash"), tab.page.get_by_text("History has changed")
    expect(kept).to_contain_text("1:")
    gm.command("say", {"text": "Remember this"})
    expect(kept).to_contain_text("2:")
    tab.page.reload()
    expect(tab.wait_until_seated().panel("Audit").locator(".kept-hash")).to_contain_text("2:")
    expect(warning).to_have_count(0)

    # To the page, a log with another #2 is the same as having seen another #2.
    tab.page.evaluate(
        """() => { const key = Object.keys(localStorage).find((each) => each.includes("hashes"));
        localStorage[key] = localStorage[key].replace(/2:\\w{64}$/, "2:" + "0".repeat(64)); }"""
    )
    for _ in range(2):
        tab.page.reload()
        expect(tab.dialog).to_contain_text("no longer holds the #2")
        gm.command("say", {"text": "Play goes on"})
    tab.press("See more")
    expect(tab.panel("Audit")).to_contain_text("It still agrees up to #1")
    tab.press("Accept the new history")
    expect(warning).to_have_count(0)
    expect(kept).to_have_text(re.compile("^4:"))


def test_the_host_imports_a_table_in_the_lobby(visitors, server):
    tab = visitors.visit(server, f"#key={HOST_KEY}")

    def choose(sitter):
        file = {"name": "game.jsonl", "mimeType": "text/plain", "buffer": export_of(sitter)}
        tab.page.get_by_label("Import a table").set_input_files(file)

    choose(campaign().ann)
    expect(tab.page.get_by_role("alert")).to_contain_text("This is a player's export")
    choose(campaign().gm)
    expect(tab.wait_until_seated().entry("begins here, as an import")).to_be_visible()
