"""Lookups and searches take a name as people type it."""

from rollbook_domain.views.log_queries import ReadLog


def found(sitter, search):
    table, question = sitter.table, ReadLog(search=search).checked(())
    return [each.seq for each in table.commits if question.entry(each, sitter.viewer, table.state.table)]


def test_content_and_possessions_are_found_without_their_accents_or_gaps(table, gm, vera):
    gm("pack.load", pack={"items": [{"name": "Épée de Bois"}]})
    defined = table.seq
    gm("item.add", character=vera, item="epee-de-bois")
    assert gm.events("ItemGained")[0]["item"]["name"] == "Épée de Bois"
    assert gm.refused("undo", seq=defined).code == "has_dependents"
    gm("item.remove", character=vera, item="EPEEDEBOIS")
    assert gm.events("ItemLost")


def test_a_pack_may_define_names_that_differ_only_in_accents_and_each_is_then_asked_for_exactly(gm, vera):
    gm("pack.load", pack={"items": [{"name": "Rosé"}, {"name": "Rosè"}]})
    assert gm.refused("item.add", character=vera, item="rose").message == "rose could be Rosé or Rosè"
    gm("item.add", character=vera, item="rosè")
    assert gm.events("ItemGained")[0]["item"]["name"] == "Rosè"


def test_options_bookmarks_and_values_are_found_as_typed(gm, vera):
    gm("option.set", option="Typed-Dice", value=True)
    assert gm.view["options"]["typed_dice"] is True
    gm("bookmark.set", name="Café fight")
    gm("bookmark.remove", name="cafe-fight")
    assert gm.events("BookmarkRemoved")[0]["name"] == "Café fight"
    gm("correct", character=vera, value="max-health", to=30, reason="A blessing")
    assert gm.events("ValueCorrected")


def test_a_search_finds_words_without_their_accents(table, gm):
    gm("say", text="Ogrémoch rises")
    assert found(gm, "Ogremoch") == [table.seq]


def test_a_number_finds_its_entry_and_its_versions_but_nothing_unseen(table, gm, ann):
    gm("roll", dice="1d6")
    rolled = table.seq
    gm("amend", seq=rolled, args={"dice": "1d6+1"})
    gm("say", text=f"Not #{rolled}0")
    assert found(ann, f"#{rolled}") == [rolled, rolled + 1]
    gm("roll", dice="1d6", audience="gm")
    assert (found(gm, f"#{table.seq}"), found(ann, f"#{table.seq}")) == ([table.seq], [])
