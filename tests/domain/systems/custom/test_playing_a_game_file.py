"""The constructs of a game file in play. Expected values are worked out by hand from the starters' files."""

import icepool
import pytest

from rollbook_domain.systems.custom.state import packaged
from rollbook_domain.tactics.simulation import Matchup
from rollbook_server.handlers.simulator import outcomes
from support import outside_verifier
from support.exports import counts_of, export_of
from support.tables import MemoryTable


class Table(MemoryTable):
    """The first two of a starter's characters, and one of its opponents, in no fight."""

    def __init__(self, system, opponent):
        super().__init__(system)
        self.run(self.system.setup())
        self.gm("option.set", option="typed_dice", value=True)
        self.ann, self.bob = self.invite("Ann"), self.invite("Bob")
        sheets = self.gm.ask("rules")["screens"]["ready_made"]
        self.first = self.ann("character.create", sheet=sheets[0])["character"]
        self.second = self.bob("character.create", sheet=sheets[1])["character"]
        (self.foe,) = self.gm("npc.add", opponent=opponent)["characters"]

    def value(self, character, name):
        return self.sheet(character)["values"][name]

    def working(self, character, name):
        (value,) = (
            v for v in self.gm.ask("character.values", character=character)["values"] if v["name"] == name
        )
        return [(part["label"], part["value"]) for part in value["parts"]]

    def edited(self, old, new):
        text = self.gm.ask("game.file")["text"]
        assert old in text
        return text.replace(old, new)


@pytest.fixture
def d20():
    return Table("d20", "Goblin")


def test_every_number_explains_itself_and_can_be_corrected(d20):
    assert d20.working(d20.first, "Defense") == [
        ("Base", 10),
        ("Bonus(Agility)", 1),
        ("Mail", 4),
        ("Shield", 1),
    ]
    assert d20.working(d20.first, "Athletics") == [("Bonus(Might)", 2), ("Rank", 2)]
    d20.gm("correct", character=d20.first, value="Might", to=18, reason="a belt")
    assert (d20.value(d20.first, "Athletics"), d20.sheet(d20.first)["max_health"]) == (6, 4 + 7 + 4 + 4)
    assert d20.ann("roll", dice="1d20+@Athletics", faces=[1]) == {"total": 7}


def test_creation_holds_to_budgets_ranges_choices_and_needs(d20):
    sheet = {"name": "Al", "fields": {"Might": 16, "Wits": 15, "Lore": 2}, "feats": ["Deep Well", "Tough"]}
    assert d20.ann.ask("character.appraise", sheet=sheet)["faults"] == [
        "Might must be from 8 to 15, not 16",
        "Calling is not chosen: it may be Warrior, Scout, Priest or Mage",
        "Deep Well needs Calling.mana > 0",
        "Ability points: 24 are spent, of 20",
        "Talents: 2 are spent, of 1",
    ]
    assert d20.ann.refused("character.create", sheet=sheet).code == "rule"


def test_a_character_comes_back_from_their_file_and_only_the_gm_brings_in_progress(d20):
    d20.gm("xp.award", characters=[d20.second], amount=300)
    d20.bob("advance", character=d20.second, field="Lore")
    d20.bob("pool.change", character=d20.second, pool="Mana", by=-2)
    d20.gm("feat.grant", character=d20.second, feat="Fleet")
    d20.gm("damage", character=d20.second, amount=3)
    text = d20.bob.ask("character.file", character=d20.second)["text"]
    assert d20.bob.refused("character.create", text=text).code == "forbidden"
    assert d20.sheet(d20.gm("character.create", text=text, owner=d20.bob.seat)["character"]) == d20.sheet(
        d20.second
    )


def test_levels_follow_xp_and_bring_points(d20):
    assert d20.ann.refused("advance", character=d20.first, field="Stealth").code == "rule"
    d20.gm("xp.award", characters=[d20.first], amount=300)
    assert [each["left"] for each in d20.sheet(d20.first)["points"]] == [1, 2, 1]
    d20.ann("advance", character=d20.first, field="Athletics")
    assert "to 3" in d20.ann.refused("advance", character=d20.first, field="Athletics").message
    d20.ann("advance", character=d20.first, feat="Fleet")
    assert [d20.value(d20.first, name) for name in ("Level", "Athletics", "Speed")] == [3, 5, 40]


def test_an_attack_keeps_an_npcs_numbers_from_the_players(d20):
    assert d20.ann.ask("action.odds", character=d20.first, target=d20.foe)["outcomes"] == []
    assert d20.ann("attack", character=d20.first, target=d20.foe, faces=[8])["outcome"] == "Miss"
    assert d20.ann("attack", character=d20.first, target=d20.foe, faces=[9, 4])["outcome"] == "Hit"
    assert (d20.sheet(d20.foe)["health"], d20.conditions(d20.foe)) == (0, ["Down"])
    d20.gm("heal", character=d20.foe, amount=1)
    d20.gm("attack", character=d20.foe, target=d20.first, faces=[20, 3])
    assert d20.ann.lines()[1:3] == ["Goblin's Attack: Critical hit", "Brenna takes 6 damage (in full)"]
    told = d20.ann.everything()
    assert not [secret for secret in ("Goblin's Defense", "Barrow Knight") if secret in told]
    assert d20.gm.events("RollMade") and not d20.ann.events("RollMade")
    assert outside_verifier.verify(export_of(d20.ann)) == counts_of(export_of(d20.ann))


def test_a_players_damage_die_can_be_typed_in_by_purpose(d20):
    args = {"character": d20.first, "target": d20.foe}
    wanted = d20.ann.ask("dice.needed", name="attack", args=args)["dice"]
    assert [(each["purpose"], each["sides"]) for each in wanted] == [("check", 20), ("damage", 8)]


def test_an_action_costs_its_pool_and_its_turn_and_steps_run_as_turns_start(d20):
    everyone = [d20.first, d20.second, d20.foe]
    (ogre,) = d20.gm("npc.add", opponent="Ogre")["characters"]
    d20.gm("encounter.start", characters=[*everyone, ogre], faces=[1, 20, 2, 15])
    assert d20.gm.view["encounter"]["order"] == [d20.second, ogre, d20.foe, d20.first]
    dart = {"character": d20.second, "action": "Fire Dart", "target": ogre}
    d20.bob("attack", **dart, faces=[20, 5, 5])
    assert (d20.value(d20.second, "Mana"), d20.sheet(ogre)["health"]) == (5, 24)
    assert "has 0 left" in d20.bob.refused("attack", **dart).message
    d20.gm("turn.end", faces=[3])
    assert (d20.sheet(ogre)["health"], d20.conditions(ogre)) == (21, ["Burning"])
    d20.gm("encounter.end")
    d20.gm("rest", characters=[d20.second], hours=5)
    assert d20.value(d20.second, "Mana") == 5
    d20.gm("rest", characters=[d20.second], hours=6)
    assert d20.value(d20.second, "Mana") == 6


def test_range_and_movement_are_in_the_games_own_unit(d20):
    d20.gm("encounter.start", characters=[d20.first, d20.foe], faces=[20, 1])
    d20.gm("map.set", grid="square", columns=12, rows=1)
    for character, column in ((d20.first, 0), (d20.foe, 8)):
        d20.gm("map.place", character=character, at=[column, 0])
    assert (
        "30 more feet, and that takes 35" in d20.ann.refused("move", character=d20.first, to=[7, 0]).message
    )
    d20.ann("move", character=d20.first, to=[6, 0])
    refusal = d20.ann.refused("attack", character=d20.first, target=d20.foe)
    assert refusal.message == "Goblin is 10 feet away, and the range is 5"


def test_called_opposed_and_switched_checks(d20):
    call = d20.gm("check.call", characters=[d20.first], skill="notice", target=15, modifier=2)["calls"][
        d20.first
    ]
    assert d20.ann("check", character=d20.first, call=call, faces=[11])["success"]
    contest = {"character": d20.first, "check": "Contest", "field": "Athletics", "target": d20.foe}
    assert d20.ann("check", **contest, faces=[6, 10])["outcome"] == "Tie"
    assert len(d20.ann.events("RollMade")) == 1
    d20.gm("feat.grant", character=d20.first, feat="Delver")
    terms = {"field": "Lore", "switches": ["underground"], "inputs": {"Edge": "Better", "Difficulty": 16}}
    assert d20.ann("check", character=d20.first, **terms, faces=[3, 14])["outcome"] == "Success"
    assert "Lore, Difficulty Hard, Edge Better (2d20kh1+2)" in d20.bob.lines()[0]


def test_sanity_falls_by_a_roll_and_sets_conditions_at_its_thresholds():
    table = Table("percentile", "Devotee")
    dread = {"character": table.first, "check": "Dread", "inputs": {"Horror": "Unspeakable"}}
    table.ann("check", **dread, faces=[50])
    assert (table.value(table.first, "Sanity"), table.conditions(table.first)) == (47, [])
    table.ann("check", **dread, faces=[48, 4])
    table.ann("check", **dread, faces=[90, 18, 2])
    assert (table.value(table.first, "Sanity"), table.conditions(table.first)) == (
        25,
        ["Haunted", "Panicking"],
    )
    assert "Haunted" not in repr([table.bob.view, table.bob.shown()])
    table.gm("undo")
    assert (table.value(table.first, "Sanity"), table.conditions(table.first)) == (43, [])


def test_a_success_marks_a_skill_which_a_roll_may_then_improve_but_a_blind_one_tells_nothing():
    table = Table("percentile", "Devotee")
    skill = {"character": table.first, "field": "Sneaking"}
    table.ann("check", **skill, audience="blind", faces=[20])
    assert table.ann.refused("advance", **skill, pay="roll").message == "Sneaking has not been marked"
    for faces, score in (([55], 55), ([56, 4], 59)):
        table.ann("check", **skill, faces=[20])
        table.ann("advance", **skill, pay="roll", faces=faces)
        assert (table.value(table.first, "Sneaking"), table.sheet(table.first)["marked"]) == (score, [])


def test_armor_comes_off_after_the_roll_which_does_not_show_it():
    table = Table("percentile", "Thing in the Well")
    table.bob("attack", character=table.second, target=table.foe, faces=[40, 7])
    assert [each["formula"] for each in table.bob.events("RollMade")] == ["1d100", "1d8"]
    assert "Thing in the Well takes 4 damage (7 less Thing in the Well's Armor 3)" in table.gm.lines()
    assert "Armor 3" not in " ".join(table.bob.lines())


def test_odds_are_exact_for_a_pool_and_close_for_dice_that_explode():
    table = Table("dice-pool", "Wrecker")
    odds = table.ann.ask("check.odds", character=table.first, field="Fight", inputs={"Needed": 2})
    hits = 5 @ (icepool.d6 >= 5)
    assert odds["exact"] and odds["roll"] == "5d6cs>=5"
    expected = [hits.probability(">=", 4), hits.probability(">=", 2) - hits.probability(">=", 4)]
    assert [each["per_mille"] for each in odds["outcomes"][:2]] == [round(1000 * each) for each in expected]
    table.gm("game.load", text=table.edited("Push))d6cs", "Push))d6!cs"))
    odds = table.ann.ask("check.odds", character=table.first, field="Fight", inputs={"Needed": 1})
    success = sum(each["per_mille"] for each in odds["outcomes"] if each["success"])
    assert not odds["exact"] and abs(success - 1000 * hits.probability(">=", 1)) < 25


def test_a_new_version_says_what_it_changes_and_orphans_applies_to_all_and_can_be_undone(d20):
    d20.gm("pack.load", pack={"feats": [{"name": "Bookish", "effects": [{"target": "Lore", "value": 1}]}]})
    d20.gm("condition.apply", character=d20.first, condition="Poisoned")
    text = (
        d20.edited("Lore", "Legends").replace("10 + Bonus", "8 + Bonus").replace("checks = -2", "checks = -5")
    )
    before, preview = d20.gm.view, d20.gm.preview("game.load", text=text)
    assert {"label": "Brenna: values Defense", "was": "16", "now": "14"} in preview["changes"]
    loaded = d20.gm("game.load", text=text)
    assert loaded["changes"] == [
        "New fields: Legends",
        "Changed fields: Defense",
        "Removed fields: Lore",
        "Changed conditions: Poisoned",
    ]
    assert loaded["orphans"] == [
        "Lore has no rule now, and is left on Osric",
        "The homebrew feat Bookish no longer fits: effects: no rule reads an effect on Lore",
    ]
    assert all(each in preview["events"][2]["text"] for each in loaded["orphans"])
    assert d20.ann("check", character=d20.first, field="Legends", faces=[10])["total"] == 5
    assert d20.ann.view["homebrew"]["game"] != before["homebrew"]["game"]
    d20.gm("undo", seq=d20.seq - 1, with_dependents=True)
    assert d20.gm.view == before


def test_a_starters_table_holds_its_file_in_its_own_log_for_the_gm_alone(d20):
    assert d20.gm.events("GameLoaded", seq=2)[0]["source"] == packaged("d20").source
    assert d20.ann.lines(2) == ["The game is d20 fantasy"]


UNLIKE_THE_STARTERS = """
name: Odd dice
sheet:
  Ways:
    numbers: {Sly Hand: {start: 2}, Grace: {start: 8}}
    flags: [Sworn]
    choices: {Home: [City, Hills]}
    pools:
      Heat: {max: 6, start: 0}
checks:
  Fudge:
    tests: [Sly Hand]
    roll: 4dF + score + has(Hills)
    against: 2
    outcomes: {Flourish: natural = 4, Done: margin >= 0 and count(-1) < 3, Undone: otherwise}
  Step:
    tests: [Grace]
    roll: max(1d(score)!, 1d6!)
    against: 4
  Best:
    roll: if(Sworn, (Sly Hand)d6kh, 2d6kl)
    outcomes: {Crit: count(6) > 1, Fine: highest >= 4, Bad: otherwise}
    on:
      Bad:
        - {gain: Heat, by: (300 * Sly Hand)d6}
        - {gain: Heat, by: 9 / (Heat - Heat) + lowest}
feats:
  Gloves: {effects: {sly-hand: 1}}
"""


def test_other_dice_and_steps_that_cannot_be_rolled():
    table = MemoryTable("custom")
    gm = table.gm
    gm("game.load", text=UNLIKE_THE_STARTERS)
    who = gm("character.create", sheet={"name": "Wren", "fields": {"home": "hills"}})["character"]

    def check(name, *faces):
        result = gm("check", character=who, field=name, faces=faces)
        return result["total"], result["outcome"]

    assert check("Sly Hand", 3, 3, 3, 3) == (7, "Flourish")
    assert check("Sly Hand", 1, 2, 2, 2) == (2, "Done")
    gm("feat.grant", character=who, feat="Gloves")
    assert check("Sly Hand", 1, 1, 1, 3) == (2, "Undone")
    assert check("Grace", 8, 1, 3) == (9, "Success")
    assert check("Best", 2, 6) == (2, "Bad")
    assert "Wren: Heat counts as 0. A roll may have at most 200 dice, not 900" in gm.lines()
    assert table.sheet(who)["values"]["Heat"] == 2
    gm("field.set", character=who, field="Sworn", to=True)
    assert check("Best", 1, 5, 2) == (5, "Fine")


@pytest.mark.parametrize("system", ["d20", "percentile", "two-d6", "dice-pool", "custom"])
def test_a_demos_fight_plays_itself_to_its_end(system):
    table = MemoryTable(system)
    table.run(table.system.demo())
    for key, each in table.gm.view["characters"].items():
        if each["hidden"]:
            table.gm("character.reveal", character=key)
    for _ in range(150):
        cast = table.gm.view["characters"].values()
        if len({each["side"] for each in cast if not any(c["helpless"] for c in each["conditions"])}) < 2:
            return
        table.gm("turn.play")
    pytest.fail("Nobody won")


@pytest.mark.parametrize("system", ["d20", "percentile", "two-d6", "dice-pool"])
def test_a_demos_fight_has_odds(system):
    table = MemoryTable(system)
    matchup = Matchup(table.run(table.system.demo()).state, None)
    assert {each["winner"] for each in outcomes(matchup, 10, 0)} >= {"party"}
