"""Verifying, reporting, importing and forking a game whose past has been revised."""

import csv
import io
import re
import tracemalloc

import pytest

from rollbook_domain.audit.account import as_text
from rollbook_domain.audit.admission import admitted
from rollbook_domain.audit.report import report_of
from rollbook_domain.audit.verdict import BadCommit
from rollbook_domain.views.projection import ViewProjection
from rollbook_events.audience import A_GM
from rollbook_events.dice import RollMade
from rollbook_server.reports.documents import open_export
from support import outside_verifier, party
from support.exports import (
    SECRET,
    counts_of,
    downloaded,
    event_in,
    export_of,
    lines_in,
    made_into,
    rechained,
    uploaded,
    verdict_on,
)
from support.revised_games import revised_exports, revised_game, swapped_dice
from support.tables import MemoryTable
from support.wasteland import make

READERS = ["GM", "player", "player-safe"]


def opened(data):
    return open_export(lambda: [data])


def report_for(reader, session=None):
    return report_of(opened(revised_exports()[reader]), session)


def test_the_game_has_fresh_dice_in_several_versions_and_a_pass_that_keeps_anothers():
    played = revised_game()

    def origins(commit):
        return {die.kept_from for roll in commit.events(RollMade) for die in roll.dice}

    versions = [each for each in played.table.commits if each.pending]
    assert sum(None in origins(each) for each in versions if each.seq < played.at["more dice"]) == 4
    (passed,) = [each for each in versions if each.placed.how == "passed"]
    assert origins(passed) == {played.at["ended"] + 1}


@pytest.mark.parametrize(("reader", "rolls"), [("GM", 18), ("player", 12), ("player-safe", 12)])
def test_both_verifiers_accept_it(reader, rolls):
    data = revised_exports()[reader]
    assert outside_verifier.verify(data) == counts_of(data)
    assert (counts_of(data)["verified"], counts_of(data)["unrevealed"]) == (rolls, 0)


@pytest.mark.parametrize("reader", READERS)
def test_both_verifiers_catch_any_die_swapped_in_a_revision(reader):
    forgeries = swapped_dice(revised_exports()[reader])
    assert {name.split()[0] for name in forgeries} == {"kept", "fresh"}
    for name, (data, seq) in forgeries.items():
        with pytest.raises(BadCommit, match="forged die") as ours:
            verdict_on(data)
        with pytest.raises(outside_verifier.Unsound) as theirs:
            outside_verifier.verify(data)
        assert ours.value.seq == theirs.value.args[0] == seq, name


@pytest.mark.parametrize("reader", ["GM", "player"])
def test_a_ledger_and_a_plot_follow_the_story_from_a_creation_that_is_late_in_the_log(reader):
    at, report = revised_game().at, report_for(reader)
    bob = next(each for each in report.ledgers if each.name == "Bob")
    # Endurance 8 gives 36 health. It is corrected to 25, and then the wounds are 20 and 3.
    assert [(each.seq, each.after and each.after.health) for each in bob.entries] == [
        (at["made"], 36),
        (at["corrected"], 25),
        (at["wounded"], None),
        (at["wounded"], 5),
        (at["last wound"], 2),
    ]
    assert bob.entries[0].revision_note == f"changed by #{at['tougher']}"
    (fight,) = report.fights
    assert [each.label for each in fight.series[revised_game().bob].points] == [
        "25 of 36",
        "5 of 36",
        "2 of 36",
    ]


def test_a_revision_is_one_intervention_with_who_and_why():
    at, found = revised_game().at, report_for("GM").interventions
    assert [(each.seq, each.by, each.kind, each.why, each.struck_by) for each in found] == [
        (at["corrected"], "GM", "Correction", "Miscounted", None),
        (at["more dice"], "GM", "Revision", f"{SECRET} reason", None),
        (at["more dice"] + 1, "GM", "Undo", "", None),
        (at["made again"], "GM", "Revision", "", None),
        (at["revised again"], "GM", "Revision", "", None),
        (at["spared"], "GM", "Revision", "", None),
        (at["tougher"], "GM", "Revision", "A typo", None),
        (at["amended"], "GM", "Amend", "", None),
    ]
    assert found[1].what[1].startswith(f"Changes #{at['anns roll']}: Ann rolls 3d20")
    assert f"Strikes #{at['killed']}: Cy takes 500 damage. Cy: Dead" in found[5].what
    assert {each.why for each in report_for("player-safe").interventions} == {"", "A typo"}


def test_a_revision_lists_what_it_dropped_forced_and_was_typed():
    table = MemoryTable()
    table.run(table.system.demo())
    gm, vera = table.gm, next(key for key, each in table.gm.view["characters"].items() if each["owner"])
    gm("xp.award", characters=[vera], amount=500)
    award = table.seq
    for attribute in ("MS", "BD"):
        gm("xp.spend", character=vera, attribute=attribute)
    roll = {"op": "insert", "before": award, "name": "roll", "args": {"dice": "1d6"}}
    gm("revise", edits=[{"op": "strike", "seq": award}, roll], force=[award + 1], faces=[4])
    (revision,) = [each for each in report_of(opened(export_of(gm))).interventions if each.seq > award]
    for start in (f"Override in #{award + 1}", f"#{award + 2} can no longer happen", "Typed-in roll in"):
        assert any(line.startswith(start) for line in revision.what), (start, revision.what)


def test_an_inserted_equip_and_a_passed_turn_say_what_happened():
    table = MemoryTable()
    gm, ann = table.gm, table.invite("Ann")
    vera = ann("character.create", sheet=party.VERA)["character"]
    (thug,) = party.npcs(gm, opponent="Thug")
    gm("item.add", character=vera, item="Silk Ballistic Vest")
    vest = gm.view["characters"][vera]["inventory"][-1]["id"]
    gm("encounter.start", characters=[vera, thug], first=thug)
    gm("damage", character=vera, amount=40)
    blow = table.seq
    gm("turn.end")
    equip = {"op": "insert", "before": blow, "name": "item.equip", "args": {"character": vera, "item": vest}}
    gm("revise", edits=[equip, {"op": "strike", "seq": blow}], anyway=True)
    for data in map(export_of, (gm, ann)):
        said = [line for each in report_of(opened(data)).interventions for line in each.what]
        assert any(re.match(r"Inserts #\d+: Vera equips Silk Ballistic Vest", line) for line in said), said
        assert any(re.fullmatch(r"Passes a lost turn #\d+: Vera does nothing", line) for line in said), said
        markdown = made_into("markdown", data)
        assert "Vera equips Silk Ballistic Vest" in markdown
        assert "This replaces" not in markdown


def test_a_sessions_report_has_its_revised_story_and_the_later_revisions_of_it():
    first, second = report_for("GM", 1), report_for("GM", 2)
    assert [each.kind for each in first.interventions].count("Revision") == 5
    assert next(each for each in first.ledgers if each.name == "Bob").entries[-1].after.health == 2
    assert second.ledgers == second.fights == []


def test_a_die_counts_once_and_for_the_seat_whose_roll_it_is():
    dice = {(each.by, each.sides): each.dice for each in report_for("GM").spreads}
    assert (dice["Ann", 20], dice["Ben", 12], dice["GM", 8], dice["GM", 100]) == (4, 3, 2, 1)


def test_the_account_and_the_spreadsheet_tell_the_story_and_label_its_revisions():
    at, data = revised_game().at, revised_exports()["GM"]
    markdown = made_into("markdown", data)
    assert markdown.index("Ann rolls 4d20") < markdown.index("The fight begins")
    assert rf"- **{at['made']}** Bob enters the story · (changed by \#{at['tougher']}," in markdown
    (line,) = [each for each in markdown.splitlines() if each.startswith(f"- **{at['tougher']}**")]
    assert "GM revises the past" in line and "Reason: A typo" in line

    rows = list(csv.DictReader(io.StringIO(made_into("csv", data).removeprefix("\ufeff"))))
    roll = next(row for row in rows if row["event"] == "RollMade" and not row["struck_by"])
    assert (roll["by"], roll["entry"], roll["revised_by"]) == (
        "Ann",
        str(at["anns roll"]),
        str(at["revised again"]),
    )
    told = {(row["by"], row["event"]) for row in rows if row["seq"] == str(at["tougher"])}
    assert told >= {("GM", "StoryRevised"), ("GM", "ReasonGiven")}


@pytest.mark.parametrize("reader", READERS[1:])
def test_no_secret_of_a_revision_is_in_a_players_documents(reader):
    data = revised_exports()[reader]
    for text in (data.decode(), *(made_into(kind, data) for kind in ("html", "markdown", "csv"))):
        assert SECRET not in text
        assert " -470" not in text  # the health of a character who is not theirs


def test_a_replay_that_stops_inside_a_revision_is_the_game_before_it():
    played, export = revised_game(), opened(revised_exports()["GM"])
    before, inside = played.at["spared"], played.at["tougher"] - 1
    assert list(as_text(export.story(inside))) == list(as_text(export.story(before)))
    assert export.state_at(inside).game.facets == export.state_at(before).game.facets
    assert ViewProjection(export.state_at()).view(A_GM) == played.gm.view


def test_telling_the_story_holds_only_the_revised_commits():
    table, peaks = MemoryTable("fallout"), []
    make(table.gm)
    for talk in (100, 400):
        for _ in range(talk):
            table.gm("say", text="Words. " * 200)
        table.gm("revise", edits=[{"op": "change", "seq": 2, "args": {"hidden": talk == 100}}])
        lines = export_of(table.gm).splitlines(keepends=True)
        export = open_export(lambda lines=lines: lines)
        tracemalloc.start()
        assert sum(1 for _ in export.story()) == table.seq
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 400 * 200


async def test_an_imported_game_is_the_same_and_its_revisions_can_be_undone(server):
    played = revised_game()
    gm = await uploaded(server, export_of(played.gm))
    assert gm.view == outside_verifier.parse(outside_verifier.C(played.gm.view))
    await gm.command("undo", {"seq": played.at["tougher"], "keep_later": True})
    sheet = gm.view["characters"][played.bob]["sheet"]
    assert (sheet["health"], sheet["max_health"]) == (2, 30)
    data = await downloaded(gm)
    assert outside_verifier.verify(data) == counts_of(data)


@pytest.mark.parametrize(("short_of_the_end", "max_health"), [(2, 30), (1, 30), (0, 36)])
async def test_a_fork_inside_a_revision_is_the_game_before_it(server, short_of_the_end, max_health):
    played = revised_game()
    source = await uploaded(server, export_of(played.gm))
    at = played.at["tougher"] - short_of_the_end
    fork = await server.join((await source.command("fork", {"at": at}))["token"])
    then = await source.query("view", {"at": played.at["spared" if short_of_the_end else "tougher"]})
    assert fork.view["characters"] == then["characters"]
    assert fork.view["characters"][played.bob]["sheet"]["max_health"] == max_health

    await fork.command(
        "revise",
        {
            "edits": [
                {
                    "op": "change",
                    "seq": played.at["made"],
                    "args": {"hidden": False, "owner": played.ben.seat},
                }
            ],
            "force": [played.at["ended"]],
        },
    )
    data = await downloaded(fork)
    assert "</html>" in made_into("html", data)
    assert (await uploaded(server, data)).view["characters"] == fork.view["characters"]


async def test_a_version_that_a_fork_cut_off_is_told_only_once_it_is_restored(server):
    inserted = revised_game().at["more dice"] - 1
    source = await uploaded(server, export_of(revised_game().gm))
    fork = await server.join((await source.command("fork", {"at": inserted}))["token"])
    assert "1d100" not in made_into("markdown", await downloaded(fork))
    await fork.command("revise", {"edits": [{"op": "restore", "seq": inserted}]})
    assert made_into("markdown", await downloaded(fork)).count("1d100") == 1


def placed(**fields):
    return lambda lines, seq: event_in(lines[seq - 1], "EntryPlaced").update(fields)


def change(**fields):
    return lambda lines, seq: event_in(lines[seq], "HistoryChanged").update(fields)


def version(edit):
    return lambda lines, seq: edit(lines[seq - 1], lines[seq])


NONSENSE = [
    ("not an entry", placed(entry=0)),
    ("not an entry", placed(entry=2)),  # a seat's invitation
    ("not an entry", placed(entry=27)),  # an earlier version
    ("not an entry", placed(entry=99)),
    ("two versions", placed(entry=6)),
    ("not in the past", placed(place=[])),
    ("not in the past", placed(place=[0, 1])),
    ("not in the past", placed(place=[99])),
    ("whose act", placed(seat="nobody")),
    ("whose act", version(lambda line, _: line.pop("deed"))),
    ("two versions", placed(pending=False)),
    ("not its last event", version(lambda line, _: line["events"].append(line["events"][-1]))),
    ("not the pending commits", change(versions=[21])),
    ("not the pending commits", change(versions=[32, 32])),
    ("two versions", change(struck=[])),
    ("two versions", change(restored=[8])),
    ("struck already", change(struck=[8, 27])),
    ("a commit twice", change(struck=[27, 27])),
    ("not part of the game", change(struck=[2, 27])),
]


@pytest.mark.parametrize(("cause", "edit"), NONSENSE)
def test_an_import_refuses_versions_that_make_no_story(cause, edit):
    at, lines = revised_game().at, lines_in(revised_exports()["GM"])
    assert (at["anns roll"], at["revised again"]) == (8, 33)  # which replaces #27 by #32
    edit(lines, at["revised again"])
    with pytest.raises(BadCommit, match=cause):
        list(admitted(opened(rechained(lines)).commits()))
