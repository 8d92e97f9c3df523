"""NPCs, lending, notes, belongings, conditions and the clock."""

from support.party import npcs


def names(seat, ids):
    return [seat.view["characters"][each]["name"] for each in ids]


def carrying(seat, who):
    return [(each["name"], each["count"]) for each in seat.view["characters"][who]["inventory"]]


def test_npcs_by_the_half_dozen_are_numbered_on_from_the_last(gm):
    assert names(gm, npcs(gm, opponent="thug", count=6)) == [f"Thug {n}" for n in range(1, 7)]
    assert names(gm, npcs(gm, opponent="Thug")) == ["Thug 7"]
    assert "Did you mean Thug?" in gm.refused("npc.add", opponent="Thog").message


def test_numbering_does_not_give_hidden_npcs_away(gm, ann):
    npcs(gm, opponent="Thug", count=3, hidden=True)
    assert names(ann, npcs(gm, opponent="Thug", count=2)) == ["Thug 1", "Thug 2"]


def test_a_name_and_a_health_figure_make_an_npc_who_can_fight(table, gm, vera):
    (barman,) = npcs(gm, name="Barman", health=7)
    assert (table.sheet(barman)["health"], table.sheet(barman)["max_health"]) == (7, 7)
    assert gm("attack", character=barman, target=vera, faces=[1])["success"]


def test_a_bystander_gets_a_name_visible_conditions_and_a_word_for_how_hurt(gm, ben, vera):
    gm("condition.add", character=vera, name="On fire")
    gm("condition.add", character=vera, name="Possessed", visible=False)
    gm("damage", character=vera, amount=6)
    seen = ben.view["characters"][vera]
    assert (seen["hurt"], [each["name"] for each in seen["conditions"]]) == ("badly wounded", ["On fire"])
    assert not {"sheet", "inventory", "notes", "actions"} & seen.keys()
    assert "Possessed" not in ben.everything()


def test_a_lent_character_is_played_by_both_until_given_back(ann, ben, vera):
    assert ben.refused("check", character=vera, skill="Run").code == "forbidden"
    ann("character.lend", character=vera, to=ben.seat)
    assert ben.view["characters"][vera]["sheet"] == ann.view["characters"][vera]["sheet"]
    assert ben("check", character=vera, skill="Run")["target"] == 33
    assert ben.refused("character.lend", character=vera, to=ben.seat).code == "forbidden"
    ben("character.lend", character=vera)
    assert "sheet" not in ben.view["characters"][vera]


def test_a_character_given_to_another_seat_leaves_the_first(table, gm, ann, ben, vera):
    onlooker = table.invite("Cy", "spectator")
    assert gm.refused("character.assign", character=vera, owner=onlooker.seat).code == "invalid"
    gm("character.assign", character=vera, owner=ben.seat)
    assert "sheet" in ben.view["characters"][vera] and "sheet" not in ann.view["characters"][vera]


def test_a_retired_character_cannot_act_until_brought_back(gm, ann, vera):
    gm("check.call", characters=[vera], skill="Run")
    gm("character.retire", character=vera)
    assert ann.view["characters"][vera]["calls"] == []
    assert ann.refused("check", character=vera, skill="Run").code == "rule"
    gm("character.retire", character=vera, retired=False)
    assert ann("check", character=vera, skill="Run")["target"] == 33


def test_notes_are_for_the_keepers_and_gm_notes_for_the_gm(gm, ann, ben, vera):
    ann("character.note", character=vera, notes="<b>O'Flynn & Sons</b> owe her")
    gm("character.note", character=vera, notes="A changeling", gm_only=True)
    assert ann.view["characters"][vera]["notes"] == "<b>O'Flynn & Sons</b> owe her"
    assert gm.view["characters"][vera]["gm_notes"] == "A changeling"
    assert "changeling" not in ann.everything() and "Flynn" not in ben.everything()


def test_an_item_handed_over_has_one_owner_and_is_no_longer_equipped(ann, ben, vera, anton):
    ann("item.give", character=vera, to=anton, item="revolver")
    assert carrying(ann, vera) == []
    held = ben.view["characters"][anton]["inventory"][-1]
    assert (held["name"], held["equipped"]) == ("Revolver", False)
    assert ann.refused("item.give", character=vera, to=anton, item="Revolver").code == "not_found"
    assert ann.refused("item.give", character=anton, to=vera, item="Revolver").code == "forbidden"


def test_a_stack_is_split_and_joined_by_count(ann, ben, vera, anton):
    ann("item.add", character=vera, item="Silver dollar", text="", count=10)
    for _ in range(2):
        ann("item.give", character=vera, to=anton, item="Silver dollar", count=3)
    assert (carrying(ann, vera)[-1], carrying(ben, anton)[-1]) == (("Silver dollar", 4), ("Silver dollar", 6))
    assert "only 4" in ann.refused("item.remove", character=vera, item="Silver dollar", count=5).message


def test_an_unknown_item_suggests_the_near_name_and_a_vast_pile_is_refused(ann, vera):
    assert "Did you mean Revolver?" in ann.refused("item.add", character=vera, item="Revolvr").message
    assert ann.refused("item.add", character=vera, item="Revolver", count=1_000_000).code == "limit"


def test_a_free_text_condition_changes_numbers_until_its_minutes_run_out(table, gm, vera):
    drunk = [{"target": "checks", "value": -10}, {"target": "Quickness", "value": -1}]
    gm("condition.add", character=vera, name="Three gins in", minutes=90, effects=drunk)
    gm("clock.advance", minutes=89)
    assert gm("check", character=vera, skill="Run")["target"] == 20 + 8 - 10
    gm("clock.advance", minutes=1)
    assert (table.conditions(vera), gm.view["clock"]["text"]) == ([], "Day 1, 09:30")


def test_a_condition_with_a_mistyped_effect_is_refused(gm, vera):
    typo = [{"target": "Pistol", "value": 5}]
    refusal = gm.refused("condition.add", character=vera, name="Steady", effects=typo)
    assert refusal.message == "No rule reads an effect on Pistol. Did you mean Pistols?"


def test_a_condition_is_removed_by_its_name_or_its_id(table, gm, vera):
    first = gm("condition.add", character=vera, name="Soaked")["condition"]
    gm("condition.add", character=vera, name="Cold")
    gm("condition.remove", character=vera, condition=first)
    gm("condition.remove", character=vera, condition="cold")
    assert table.conditions(vera) == []


def test_setting_the_clock_passes_no_time(table, gm, vera):
    gm("condition.add", character=vera, name="Drunk", minutes=10)
    gm("clock.set", minute=24 * 60 + 5)
    assert (gm.view["clock"]["text"], table.conditions(vera)) == ("Day 2, 00:05", ["Drunk"])
