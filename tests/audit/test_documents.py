import csv
import io
import re

import pytest

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.audit.report import report_of
from rollbook_events.refusal import Refusal
from rollbook_server.reports.documents import open_export
from support.exports import ANNS, SECRET, WITHDRAWN, campaign, export_of, made_into, verdict_on
from support.tables import MemoryTable, Sitter

KINDS = ["html", "markdown", "csv"]


def opened(sitter):
    data = export_of(sitter)
    return open_export(lambda: [data])


def every_form(data):
    return (
        {"jsonl": data.decode()}
        | {kind: made_into(kind, data) for kind in KINDS}
        | {"a game session's report": made_into("html", data, 1)}
    )


def public_form(sitter):
    return b"".join(opened(sitter).public())


def test_the_gms_export_holds_every_planted_secret():
    planted = set(re.findall(rf"(?:{SECRET}|{ANNS}) [\w' ]+", export_of(campaign().gm).decode()))
    assert len(planted) == 15
    assert all(SECRET in text for text in every_form(export_of(campaign().gm)).values())


def test_no_secret_is_in_any_form_of_a_players_export():
    played = campaign()
    others = [
        export_of(played.ben),
        export_of(played.watcher),
        public_form(played.gm),
        public_form(played.ann),
    ]
    for data, markers in [(export_of(played.ann), [SECRET]), *((each, [SECRET, ANNS]) for each in others)]:
        for form, text in every_form(data).items():
            assert not [marker for marker in (*markers, "Marksman") if marker in text], form
            assert not re.search(r"\b7,?77[12]\b", text), f"an NPC's health is in {form}"


def test_a_player_is_never_given_the_secret_seed_or_a_blind_die():
    played = campaign()
    assert played.table.keyring.seed(1, "secret").hex().encode() in export_of(played.gm)
    assert played.table.keyring.seed(1, "secret").hex().encode() not in export_of(played.ann)
    assert b'"sides":8,"source":"secret"' in export_of(played.gm)
    assert b'"sides":8,"source":"secret"' not in export_of(played.ann)


def test_the_player_safe_form_is_the_same_from_any_export():
    played = campaign()
    assert public_form(played.gm) == public_form(played.ann) == public_form(played.watcher)
    assert verdict_on(public_form(played.gm)).header.head == played.table.state.hash


def test_withdrawn_text_is_in_nobodys_export():
    for sitter in (campaign().gm, campaign().ann):
        assert not [form for form, text in every_form(export_of(sitter)).items() if WITHDRAWN in text]
        assert "Player One: [text withdrawn]" in made_into("csv", export_of(sitter))


def test_a_ledger_follows_health_and_xp_and_shows_what_was_struck():
    table = MemoryTable()
    (rat,) = table.gm("npc.add", name="Rat", health=10)["characters"]
    table.gm("damage", character=rat, amount=4)
    table.gm("damage", character=rat, amount=5)
    table.gm("undo")
    table.gm("heal", character=rat, amount=1)
    table.gm("xp.award", characters=[rat], amount=7)
    table.gm("correct", character=rat, value="health", to=2, reason="Miscounted")
    (ledger,) = report_of(opened(table.gm)).ledgers
    assert [(entry.seq, entry.after, entry.struck_by) for entry in ledger.entries] == [
        (2, (10, 10, 0), None),
        (3, (6, 10, 0), None),
        (4, None, 5),
        (6, (7, 10, 0), None),
        (7, (7, 10, 7), None),
        (8, (2, 10, 7), None),
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_ledger_ends_at_the_sheet_that_its_seat_can_read(system):
    table = MemoryTable(system)
    table.run(table.system.demo())
    for key, each in table.gm.view["characters"].items():
        if each["owner"]:
            table.gm("damage", character=key, amount=1)
    for seat in table.state.table.seats:
        sitter = Sitter(table, seat)
        report = report_of(opened(sitter))
        sheets = {
            each["name"]: each["sheet"] for each in sitter.view["characters"].values() if "sheet" in each
        }
        assert {ledger.name: ledger.balance for ledger in report.ledgers if ledger.balance}.items() <= {
            name: (sheet["health"], sheet["max_health"], sheet["xp"]) for name, sheet in sheets.items()
        }.items()
        played = {each["name"] for each in sitter.view["characters"].values() if each["owner"]}
        assert {ledger.name for ledger in report.ledgers if ledger.balance} >= played & sheets.keys()
        assert report.fights[0].series
        assert "<svg" in made_into("html", export_of(sitter))


def test_a_player_stops_getting_figures_for_a_character_given_away():
    table = MemoryTable()
    table.run(table.system.demo())
    ann = Sitter(table, list(table.state.table.seats)[1])
    (vera,) = [key for key, each in ann.view["characters"].items() if "sheet" in each]
    table.gm("character.assign", character=vera)
    table.gm("damage", character=vera, amount=1)
    ledger = next(each for each in report_of(opened(ann)).ledgers if each.name == "Vera Okafor")
    assert ledger.entries[0].after and ledger.entries[-1].after is ledger.balance is None


def test_every_intervention_is_listed_with_who_and_why():
    played = campaign()
    found = {(each.seq, each.kind): each for each in report_of(opened(played.gm)).interventions}
    undo = found[played.at["undone"] + 1, "Undo"]
    assert (undo.by, undo.why) == ("GM", f"{SECRET} undo")
    assert undo.what[0].startswith(f"Strikes #{played.at['undone']}: Vera Okafor takes 3 damage")
    assert found[played.at["undone"] + 2, "Correction"].why == f"{SECRET} correction"
    assert "Done anyway" in found[played.at["override"], "Override"].what[-1]
    assert {kind for _, kind in found} >= {"Amend", "Typed-in roll", "Text withdrawn"}
    whys = {each.why for each in report_of(opened(played.ben)).interventions}
    assert whys == {"", "One more"}


def test_a_fight_has_each_combatants_health_or_failing_that_their_looks():
    table = MemoryTable()
    table.run(table.system.demo())
    anton = next(key for key, each in table.gm.view["characters"].items() if each["name"] == "Anton Reyes")
    (fight,) = report_of(opened(table.gm)).fights
    assert [each.label for each in fight.series[anton].points] == ["16 of 16", "12 of 16", "8 of 16"]
    (fight,) = report_of(opened(table.invite("Cy", "spectator"))).fights
    assert not fight.series[anton].exact
    assert fight.series[anton].points[-1].label == "badly wounded"


def test_a_spread_counts_only_dice_that_were_freshly_drawn():
    table = MemoryTable()
    table.gm("roll", dice="30d6", faces=[6] * 6)
    table.gm("amend", seq=table.seq, args={"dice": "36d6"})
    (spread,) = report_of(opened(table.gm)).spreads
    assert spread.dice == sum(bar.fell for bar in spread.bars) == 30
    assert [bar.expected for bar in spread.bars] == pytest.approx([5] * 6)
    # Of 30 fair dice, none shows a given face 0.4% of the time, and more than 9 do 2.0% of the time.
    assert (spread.bars[0].fewest, spread.bars[0].most) == (1, 9)


def test_a_game_sessions_report_holds_that_session_alone_with_balances_carried_in():
    report = report_of(opened(campaign().gm), 2)
    assert report.fights == report.interventions == []
    anton = next(each for each in report.ledgers if each.name == "Anton Reyes")
    assert [(entry.before.health, entry.after.health) for entry in anton.entries] == [(9, 11)]
    with pytest.raises(Refusal, match="no game session 3"):
        report_of(opened(campaign().gm), 3)


@pytest.fixture
def rowdy():
    table = MemoryTable()
    for name in ("=cmd|' /C calc'!A0", "+1", "-1", "@SUM(A1)", "\uff1d1", "<script>alert(1)</script>"):
        table.invite(name)("say", text="\x1b[2J\n# Hi <img src=x> [a](http://b) **c**\r\n=1+1")
    table.gm("npc.add", name='"><b onclick=x>', health=5)
    table.gm("roll", dice="0d6-5")
    return export_of(table.gm)


def test_a_cell_that_starts_like_a_formula_stays_text(rowdy):
    rows = list(csv.DictReader(io.StringIO(made_into("csv", rowdy).removeprefix("\ufeff"))))
    assert "'=cmd|' /C calc'!A0" in {row["by"] for row in rows}
    assert [int(number) for row in rows if (number := row.pop("number"))][-1] == -5
    assert not [cell for row in rows for cell in row.values() if cell.lstrip()[:1] in tuple("=+-@\uff1d")]


def test_players_text_stays_text_in_markdown_and_in_the_report(rowdy):
    markdown, page = made_into("markdown", rowdy), made_into("html", rowdy)
    assert r"\# Hi \<img src=x\> \[a\](http://b) \*\*c\*\* =1+1" in markdown
    assert all(line[:4] in ("", "# Te", "- **") for line in markdown.split("\n"))
    assert "&lt;script&gt;" in page and "&#34;&gt;&lt;b onclick" in page
    assert not re.search(r"<script|<b onclick|\x1b|\bsrc=\"|href=\"[^#]|url\(", page)


def test_a_players_report_says_that_it_holds_whispers_only_if_it_does():
    table = MemoryTable()
    ann = table.invite("Ann")
    table.gm("session.start", title="One")
    table.gm("say", text="The key is fake", to=[ann.seat])
    for session, holds in ((None, False), (1, True)):
        report = made_into("html", export_of(ann), session)
        assert ("The key is fake" in report, "whispers included" in report) == (holds, holds)
