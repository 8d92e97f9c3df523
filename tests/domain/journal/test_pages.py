"""Who may read a page, what they are sent of it, and what becomes of it."""

from types import SimpleNamespace

import pytest

from rollbook_events import limits
from rollbook_events.refusal import Refusal
from rollbook_server.tables.snapshots import pack_state, unpack_state
from support import outside_verifier
from support.exports import counts_of, export_of, made_into
from support.tables import MemoryTable


@pytest.fixture
def at():
    table = MemoryTable()
    return SimpleNamespace(table=table, gm=table.gm, ann=table.invite("Ann"), bob=table.invite("Bob"))


def write(seat, title, text, **more):
    return seat("page.write", title=title, text=text, **more)["page"]


def text_for(seat, page):
    try:
        return seat.ask("page.read", page=page)["text"]
    except Refusal as refusal:
        assert (refusal.code, refusal.message) == ("not_found", "There is no such page")
        return None


def all_of(seat):
    """Everything that this seat can get, from an export that verifies."""
    export = export_of(seat)
    assert counts_of(export) == outside_verifier.verify(export)
    return export.decode() + seat.everything() + repr(seat.ask("page.list")) + made_into("markdown", export)


def test_sharing_shows_the_page_as_it_is_and_will_be_to_those_seats_and_no_earlier_draft(at):
    page = write(at.gm, "Draft title", "The butler did it", folder="Spoilers")
    write(at.gm, "A letter", "Meet at dawn", page=page, folder="Handouts")
    assert text_for(at.ann, page) is None
    at.gm("page.share", page=page, to=[at.ann.seat])
    assert at.ann.lines()[0].endswith("shares a page with Ann: A letter")
    assert (text_for(at.ann, page), text_for(at.bob, page)) == ("Meet at dawn", None)
    write(at.gm, "A letter", "Meet at dusk", page=page)
    assert at.ann.ask("page.read", page=page)["folder"] == "Handouts"
    assert "at dawn" in all_of(at.ann) and "at dusk" in all_of(at.ann) and "butler" in all_of(at.gm)
    assert not [each for each in ("butler", "Draft title", "Spoilers") if each in all_of(at.ann)]
    assert not [each for each in (page, "letter", "Meet", "Handouts") if each in all_of(at.bob)]


def test_sharing_again_replaces_the_readers_and_everyone_includes_later_seats(at):
    page = write(at.gm, "Map", "One")
    at.gm("page.share", page=page)
    assert text_for(at.table.invite("Late", "spectator"), page) == "One"
    at.gm("page.share", page=page, to=[at.bob.seat])
    assert [each["type"] for each in at.ann.events()] == ["PageUnshared"]
    write(at.gm, "Map", "Second thoughts", page=page)
    assert (text_for(at.ann, page), text_for(at.bob, page)) == (None, "Second thoughts")
    assert "Second thoughts" not in all_of(at.ann)
    at.gm("page.share", page=page, to=[])
    assert text_for(at.bob, page) is None


def test_a_players_page_is_theirs_and_the_gms_and_a_reader_cannot_change_it(at):
    page = write(at.ann, "Diary", "Dear diary")
    assert [text_for(each, page) for each in (at.ann, at.gm, at.bob)] == ["Dear diary", "Dear diary", None]
    calls = {"page.write": {"title": "Mine", "text": ""}, "page.share": {}, "page.withdraw": {}}
    assert {at.bob.refused(name, page=page, **args).code for name, args in calls.items()} == {"not_found"}
    at.ann("page.share", page=page)
    assert {at.bob.refused(name, page=page, **args).code for name, args in calls.items()} == {"forbidden"}


def test_a_rewrite_of_a_page_that_someone_else_has_changed_is_refused(at):
    page = write(at.ann, "Loot", "A rope")
    began = at.table.seq
    write(at.gm, "Loot", "A rope and a lamp", page=page)
    for known in ({"version": began}, {"seen": began}):
        assert at.ann.refused("page.write", page=page, title="Loot", text="", **known).code == "stale"
    write(at.ann, "Loot", "Two ropes and a lamp", page=page, version=at.table.seq)
    assert text_for(at.gm, page) == "Two ropes and a lamp"


def test_pages_and_an_encounters_notes_outlast_a_rewind(at):
    start = at.table.seq
    encounter = at.gm("encounter.prepare", name="Ambush", characters=[])["encounter"]
    page = write(at.gm, "Ambush", "They flee at half health", encounter=encounter)
    at.gm("page.share", page=page)
    assert encounter not in all_of(at.ann)
    at.gm("rewind", to=start)
    assert at.gm.view["prepared"] == {} and text_for(at.ann, page) == "They flee at half health"
    at.gm("redo")
    assert at.gm.ask("page.read", page=page)["encounter"] == encounter
    assert at.ann.refused("page.write", title="Mine", text="", encounter=encounter).code == "forbidden"


@pytest.mark.parametrize("how", ["the page", "its newest draft", "its copy"])
def test_a_withdrawn_page_leaves_no_words_and_the_chain_verifies(at, how):
    page = write(at.ann, "Regret one", "Regret two", folder="Regret three")
    write(at.ann, "Regret four", "Regret five", page=page)
    at.ann("page.share", page=page)
    if how == "the page":
        at.ann("page.withdraw", page=page)
    else:
        at.gm("text.withdraw", seq=at.table.seq - (how == "its newest draft"))
    for seat in (at.gm, at.ann, at.bob):
        assert text_for(seat, page) is None and "Regret" not in all_of(seat)


def test_withdrawing_an_old_draft_takes_its_copies_and_leaves_the_page(at):
    page = write(at.gm, "Notes", "Regret")
    first = at.table.seq
    at.gm("page.share", page=page)
    write(at.gm, "Notes", "Better", page=page)
    at.gm("text.withdraw", seq=first)
    assert text_for(at.ann, page) == "Better" and "Regret" not in all_of(at.ann) + all_of(at.gm)


def test_a_search_finds_every_word_in_what_the_seat_may_read_over_several_answers(at):
    for number in range(101):
        write(at.gm, f"Filler {number}", "Nothing here")
    write(at.gm, "Secret", "The café key")
    page = write(at.ann, "Clues", "# Monday\nThe **Café** has a key")
    assert at.ann.ask("page.search", search="KEY cafe") == {
        "found": [{"page": page, "excerpt": "The Café has a key"}]
    }
    assert at.ann.ask("page.search", search="cafe door")["found"] == []
    assert at.gm.ask("page.search", search="cafe") == {"found": [], "next": 100}
    assert len(at.gm.ask("page.search", search="cafe", start=100)["found"]) == 2


def test_a_pages_text_is_in_no_view_commit_frame_or_snapshot(at):
    view, text = at.gm.view, " ".join(map(str, range(15_000)))
    before = len(pack_state(at.table.state))
    at.gm("page.share", page=write(at.gm, "Long", text))
    assert at.gm.view == view and "14999" not in at.gm.everything()
    snapshot = pack_state(at.table.state)
    assert len(snapshot) < before + 200
    assert unpack_state(at.table.system, snapshot).table == at.table.state.table


def test_each_player_has_a_share_of_their_own_which_withdrawing_frees(at, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_PAGES", 2)
    monkeypatch.setattr(limits, "PLAYER_PAGES_TEXT", 10)
    first = write(at.ann, "One", "123456")
    assert "10 characters" in at.ann.refused("page.write", title="Two", text="12345").message
    write(at.ann, "One", "1234567890", page=first)
    write(at.ann, "Two", "")
    assert "2 pages" in at.ann.refused("page.write", title="Three", text="").message
    assert write(at.bob, "His", "1234567890") and write(at.gm, "Theirs", "12345678901")
    at.ann("page.withdraw", page=first)
    assert write(at.ann, "Three", "12345")


def test_sharing_a_page_cannot_be_put_into_the_past(at):
    page = write(at.gm, "Map", "North")
    at.gm("npc.add", name="Guard", health=5)
    edit = {"op": "insert", "before": at.table.seq, "name": "page.share", "args": {"page": page}}
    assert "Only what happens in the game" in at.gm.refused("revise", edits=[edit]).message
