"""Sides, and the option that lets allies see each other's health."""

from rollbook_events.patch import patched


def sides(seat):
    return {each["name"]: each["side"] for each in seat.view["characters"].values()}


def test_until_it_is_set_a_side_follows_from_having_an_owner(gm, ann, ben, vera, anton, thug):
    assert sides(ann) == {"Vera": "party", "Anton": "party", "Thug": "foes"}
    gm("character.side", characters=[vera], side=" The  Law ")
    gm("character.assign", character=vera)
    gm("character.assign", character=thug, owner=ben.seat)
    assert sides(ann) == {"Vera": "the law", "Anton": "party", "Thug": "party"}
    assert ann.refused("character.side", characters=[anton], side="foes").code == "forbidden"


def test_allies_see_each_others_health_only_while_the_table_allows_it(table, gm, ann, vera, anton, thug):
    onlooker, followed = table.invite("Onlooker", "spectator"), ann.view

    def healths_after(command, **args):
        nonlocal followed
        gm(command, **args)
        followed = patched(followed, table.redrawn.patch(ann.viewer))
        assert followed == ann.view and "health" not in repr(onlooker.view["characters"])
        return {
            each["name"]: each["health"]["now"]
            for each in followed["characters"].values()
            if "health" in each
        }

    assert healths_after("damage", character=anton, amount=4) == {"Vera": 11}
    assert healths_after("option.set", option="allies_see_health", value=True) == {"Vera": 11, "Anton": 11}
    assert healths_after("character.side", characters=[thug], side="Party")["Thug"] == 12
    assert healths_after("character.hide", character=thug) == {"Vera": 11, "Anton": 11}
    assert healths_after("character.reveal", character=thug)["Thug"] == 12
    assert healths_after("character.side", characters=[vera], side="alone") == {"Vera": 11}
