"""Archived characters leave every view and come back whole; no player can fill the table."""

from rollbook_domain.views.cards import Card
from rollbook_domain.views.projection import ViewProjection
from rollbook_events import limits
from support.party import VERA, npcs


def test_archived_characters_leave_every_view_and_come_back_as_they_were(gm, ann, vera, thug):
    gm("damage", character=thug, amount=3)
    before = gm.view, ann.view
    gm("character.archive", characters=[thug, vera])
    assert gm.view["characters"] == ann.view["characters"] == {}
    assert [each["name"] for each in gm.ask("archive")["characters"]] == ["Thug", VERA["name"]]
    assert "archive" in gm.refused("damage", character=thug, amount=1, anyway=True).message
    gm("character.archive", characters=[thug], archived=False)
    gm("character.retire", character=vera, retired=False)
    assert (gm.view, ann.view) == before


def test_one_undo_brings_them_all_back_and_the_retired_stay_in_view_until_archived(gm, ann):
    thugs = npcs(gm, opponent="Thug", count=3)
    gm("character.retire", character=thugs[0])
    before = ann.view
    assert before["characters"][thugs[0]]["retired"]
    gm("character.archive", characters=thugs)
    gm("undo")
    assert ann.view == before


def test_the_turn_passes_straight_to_someone_who_stays(table, gm, vera, anton, thug, fight):
    gm("character.archive", characters=[vera, anton])
    assert (gm.view["encounter"]["order"], gm.view["encounter"]["acting"]) == ([thug], thug)
    assert not any("Anton" in line and "turn" in line for line in gm.lines())


def test_archiving_the_hidden_tells_a_player_nothing(gm, ann):
    (lurker,) = npcs(gm, name="Lurker", hidden=True)
    gm("character.archive", characters=[lurker])
    assert ann.lines() == []
    assert ann.refused("character.rename", character=lurker, name="Found").code == "not_found"


def test_a_command_and_its_preview_draw_only_the_cards_that_they_touch(table, gm, vera, monkeypatch):
    thugs = npcs(gm, opponent="Thug", count=30)
    for each in thugs[:10]:
        gm("character.retire", character=each)
    drawn, draw = set(), Card.draw
    monkeypatch.setattr(Card, "draw", lambda card, *more: drawn.add(card.who.id) or draw(card, *more))
    gm("damage", character=vera, amount=1)
    gm("damage", character=thugs[0], amount=11, anyway=True)
    assert drawn == {vera, thugs[0]}
    assert gm.view == ViewProjection(table.state).view(gm.viewer)


def test_a_player_has_a_share_of_the_tables_characters(gm, ann, ben, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_PLAYER", 2)
    monkeypatch.setattr(limits, "PLAYERS_CHARACTERS", 3)
    for seat in (ann, ann, ben):
        seat("character.create", sheet=VERA)
    assert "A player may make 2" in ann.refused("character.create", sheet=VERA).message
    assert "3 characters in all" in ben.refused("character.create", sheet=VERA).message
    gm("character.create", sheet=VERA, owner=ann.seat)


def test_a_player_cannot_load_a_character_with_text_without_end(gm, ann, vera, anton):
    long = "x" * limits.TEXT_LENGTH
    for number in range(limits.CARRIED_TEXT // limits.TEXT_LENGTH):
        ann("item.add", character=vera, item=f"Tome {number}", text=long)
    assert ann.refused("item.add", character=vera, item="One more", text=long).code == "limit"
    ann("item.add", character=vera, item="Tome 0", text=long)
    gm("item.add", character=vera, item="One more", text=long)
