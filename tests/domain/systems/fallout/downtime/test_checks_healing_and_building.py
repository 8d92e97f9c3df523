"""Skill rolls outside a fight."""

import pytest

from support.wasteland import carried, correct, fight, make, npc, panel, points, rolled, upkeep, wounds

REPAIR = "Repair and Building"


def target(gm, who, skill, **args):
    return gm("check", character=who, skill=skill, **args)["target"]


@pytest.mark.parametrize(
    ("percent", "face", "success", "critical"),
    [
        (40, 40, True, False),
        (40, 1, True, False),
        (40, 41, False, False),
        (40, 96, False, False),
        (40, 97, False, True),
        (98, 98, True, False),
        (98, 99, False, True),
    ],
)
def test_a_skill_is_a_d100_and_only_a_failure_of_97_up_is_critical(gm, percent, face, success, critical):
    result = gm("check", character=make(gm, percents={"Sneak": percent}), skill="Sneak", faces=[face])
    assert result == {"target": percent, "roll": face, "success": success, "critical": critical}


def test_an_attribute_is_a_d10(gm, bob):
    assert gm("check", character=bob, attribute="luck", faces=[5])["success"]
    assert gm("check", character=bob, attribute="LK", modifier=-1, faces=[5]) == {
        "target": 4,
        "roll": 5,
        "success": False,
        "critical": False,
    }
    assert gm.refused("check", character=bob, attribute="LK", faces=[11]).code == "invalid"


def test_an_area_rolls_the_specialized_skill_and_any_other_the_base(gm):
    who = make(gm, specializations={"Repair": {"area": "Building", "points": 4}})
    assert [target(gm, who, REPAIR, **a) for a in ({"area": "building"}, {"area": "Repair"}, {})] == [
        23,
        11,
        11,
    ]
    assert (
        "choose Repair or Building" in gm.refused("check", character=who, skill=REPAIR, area="Cars").message
    )


def test_aid_and_spending_xp_are_refused_by_rule(gm, ann):
    who, other = make(gm, owner=ann), make(gm, owner=ann)
    assert ann.refused("check", character=who, skill="Sneak", aid=[other]).code == "rule"
    assert ann.refused("xp.spend", character=who, skill="Sneak").code == "rule"
    assert ann.refused("xp.spend", character=who, attribute="ST").code == "rule"


def test_a_called_check_keeps_its_area_and_a_secret_one_tells_no_player(gm, ann):
    who = make(gm, owner=ann, specializations={"Science": {"area": "Physics", "points": 10}})
    call = gm("check.call", characters=[who], skill="Science", area="physics", modifier=-5)["calls"][who]
    assert ann("check", character=who, call=call)["target"] == 35
    gm("check.call", characters=[who], attribute="PE", audience="secret", faces=[10])
    assert ann.events() == [] and gm.events("RollMade")[0]["outcome"] == "failure"


def test_what_hangs_on_the_story_is_a_switch(gm):
    who = make(gm, perks=["Ghost", "Smooth Talker"])
    assert panel(gm, who)["actions"]["switches"] == ["in talk", "in the dark"]
    assert [target(gm, who, "Sneak", switches=s) for s in ([], ["In the Dark"])] == [20, 40]
    assert gm("check", character=who, attribute="IN", switches=["in talk"])["target"] == 6
    assert gm.refused("check", character=who, skill="Sneak", switches=["ranged"]).code == "not_found"


@pytest.mark.parametrize(("perks", "bonus"), [([], 20), (["Comprehension"], 30)])
def test_a_book_adds_to_every_roll_and_comprehension_adds_half_again(gm, perks, bonus):
    who = make(gm, carrying=["Big Book of Science"], perks=perks)
    assert [target(gm, who, skill) for skill in ("Science", "Science", "Sneak")] == [
        20 + bonus,
        20 + bonus,
        20,
    ]
    assert panel(gm, who)["sheet"]["skills"]["Science"]["percent"] == 20


def test_the_best_book_that_applies_is_used_and_three_can_be_carried(gm):
    book = {"name": "Optics", "book": {"skill": "Science", "area": "Physics", "bonus": 35}}
    gm("pack.load", pack={"items": [book]})
    who = make(gm, carrying=["Big Book of Science", "Optics", "Scout Handbook"])
    assert [target(gm, who, "Science", area=area) for area in ("Physics", "Biology")] == [55, 40]
    assert (
        gm.refused("item.add", character=who, item="First Aid Book").message
        == "A character can carry 3 books"
    )
    gm("option.set", option="books_carried", value=4)
    gm("item.add", character=who, item="First Aid Book")


def test_the_best_lockpicks_help_with_ordinary_locks_only(gm):
    who = make(gm, carrying=["Lockpicks", "Expanded Lockpick Set"])
    assert [target(gm, who, "Lockpick", area=area) for area in ("Normal", "Electric")] == [90, 20]


@pytest.fixture
def patient(gm):
    who = npc(gm)
    gm("damage", character=who, amount=100)
    return who


@pytest.mark.parametrize(
    ("skill", "percent", "perks", "faces", "healed"),
    [
        ("Doctor", 115, [], [50, 4, 6], 13),
        ("Doctor", 103, [], [50, 4, 6], 10),
        ("First Aid", 104, [], [50, 7], 8),
        ("First Aid", 50, [], [51], 0),
        ("First Aid", 50, ["Healer"], [50, 1, 1], 1 + 5),
        ("First Aid", 50, ["Healer"], [50, 1, 6], 1 + 10),
        ("Doctor", 50, ["Healer"] * 2, [50, 1, 1, 1], 2 + 10),
        ("Doctor", 50, ["Healer"] * 2, [50, 1, 1, 6], 2 + 20),
    ],
)
def test_what_a_treatment_heals(gm, patient, skill, percent, perks, faces, healed):
    gm(
        "treat",
        character=make(gm, perks=perks, percents={skill: percent}),
        patient=patient,
        skill=skill,
        faces=faces,
    )
    assert wounds(gm, patient) == 100 - healed


def test_the_preview_of_undoing_a_failed_treatment_gives_back_the_try(gm, bob, patient):
    gm("treat", character=bob, patient=patient, skill="First Aid", faces=[90])
    assert {"label": "Bob: First Aid tries left", "was": "2", "now": "3"} in gm.preview("undo")["changes"]


@pytest.mark.parametrize(("skill", "tries"), [("First Aid", 3), ("Doctor", 2)])
def test_failures_count_toward_the_days_tries_until_midnight(gm, bob, patient, skill, tries):
    for _ in range(tries):
        gm("treat", character=bob, patient=patient, skill=skill, faces=[90])
    gm("clock.set", minute=24 * 60 - 1)
    assert f"{tries} times today" in gm.refused("treat", character=bob, skill=skill).message
    gm("clock.advance", minutes=1)
    gm("treat", character=bob, skill=skill)


def test_a_medical_kit_is_one_sure_first_aid(gm, patient):
    who = make(gm, carrying=["Medical Kit"])
    assert gm.refused("treat", character=who, skill="Doctor", using="Medical Kit").code == "invalid"
    assert gm("treat", character=who, patient=patient, using="Medical Kit", faces=[9]) == {
        "success": True,
        "healed": 9,
    }
    assert carried(gm, who) == {}


def test_a_doctor_mends_anothers_eyes_in_48_hours_with_help_from_the_bag(table, gm, patient):
    doctor = make(gm, carrying=["Doctor's Bag"])
    gm("condition.apply", characters=[doctor, patient], condition="Blinded")
    correct(gm, doctor, "Doctor", 50)
    mending = {"character": doctor, "mend": "Blinded", "skill": "Doctor"}
    assert "own blindness" in gm.refused("treat", **mending).message
    assert "takes Doctor" in gm.refused("treat", **mending | {"skill": "First Aid"}, patient=patient).message
    assert gm("treat", **mending, patient=patient, faces=[65])["target"] == 65
    assert gm("treat", character=doctor, skill="Doctor")["target"] == 50
    gm("rest", characters=[patient], hours=47)
    assert table.conditions(patient) == ["Blinded"]
    gm("rest", characters=[patient], hours=1)
    assert (table.conditions(patient), table.conditions(doctor)) == ([], ["Blinded"])


def test_reviving_takes_ten_points_over_two_rounds_and_the_patient_acts_a_round_later(table, gm, bob):
    down, other = make(gm, "Down", stats={"PE": 4}), make(gm, "Other", stats={"PE": 3})
    gm("damage", character=down, amount=34)
    fight(gm, bob, down, other)
    assert "no time" in gm.refused("treat", character=bob, patient=down).message
    assert gm("revive", character=bob, patient=down) == {} and points(gm, bob) == 0
    assert gm.refused("revive", character=bob, patient=down).code == "rule"
    gm("turn.end")
    gm("turn.end")
    assert gm("revive", character=bob, patient=down, faces=[20])["success"]
    assert (points(gm, bob), table.sheet(down)["health"]) == (4, 1)
    assert panel(gm, bob)["actions"]["healing"][0]["tries_left"] == 2
    order = [gm("turn.end") or table.acting for _ in range(3)]
    assert order == [(2, other), (3, bob), (3, down)]


@pytest.fixture
def builder(gm):
    stock = {"Electronic Parts": 10, "Scrap Metal": 2, "Gunpowder": 2, "Wood": 1}
    return make(gm, carrying=stock, percents={REPAIR: 100})


def test_a_computer_at_100_percent_and_a_penalty_of_50_is_a_50_percent_chance(gm, builder):
    result = gm("build", character=builder, item="Computer", faces=[50])
    assert (result["target"], result["success"]) == (50, True)
    assert (carried(gm, builder)["Computer"], carried(gm, builder)["Electronic Parts"]) == (1, 5)


def test_small_things_come_in_batches_given_the_materials(gm, builder):
    gm("build", character=builder, item="arrow", faces=[1])
    assert carried(gm, builder)["Arrow"] == 10
    assert (
        gm.refused("build", character=builder, item="Arrow").message
        == "10 x Arrow takes 1 x Wood, and Bob has 0"
    )


def test_a_failed_build_waits_for_midnight_for_that_builder_and_that_kind(gm, builder):
    gm("build", character=builder, item="10mm JHP", faces=[81])
    assert carried(gm, builder)["Gunpowder"] == 2
    gm("clock.advance", minutes=16 * 60 - 1)
    assert "Bullets again until tomorrow" in gm.refused("build", character=builder, item=".44 JHP").message
    gm("build", character=builder, item="Arrow")
    gm("build", character=make(gm, carrying=["Scrap Metal", "Gunpowder"]), item="10mm JHP")
    gm("clock.advance", minutes=1)
    assert panel(gm, builder)["actions"]["build_locks"] == {}
    gm("build", character=builder, item="10mm JHP")


def test_a_critical_failure_waits_for_a_level(gm, builder):
    assert gm("build", character=builder, item="Computer", faces=[97])["critical"]
    gm("clock.advance", minutes=100_000)
    assert "until level 2" in gm.refused("build", character=builder, item="Computer").message
    gm("xp.award", characters=[builder], amount=1000)
    gm("build", character=builder, item="Computer")


def test_the_gm_sets_the_penalty(gm, ann):
    who = make(gm, owner=ann, percents={REPAIR: 100})
    assert "the GM must set" in ann.refused("build", character=who, item="Death Ray").message
    assert ann.refused("build", character=who, item="Death Ray", penalty=0).code == "forbidden"
    assert gm("build", character=who, item="Death Ray", penalty=99, faces=[1])["target"] == 1
    assert carried(gm, who) == {"Death Ray": 1}


@pytest.mark.parametrize(("faces", "left"), [([15], 3), ([16, 80], 4), ([16, 81], 5)])
def test_repair_clears_two_boxes_and_failing_that_the_weapons_skill_clears_one(gm, bob, faces, left):
    gm("item.correct", character=bob, item="Colt 6520", wear=5)
    gm("repair", character=bob, item="Colt 6520", faces=faces)
    assert upkeep(gm, bob, "Colt 6520")["wear"] == left and len(rolled(gm)) == len(faces)
