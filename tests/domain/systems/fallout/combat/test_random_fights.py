"""Seeded fights between random fighters, who choose only from what their `actions` offer. Half are on a map.

ROLLBOOK_TEST_FIGHTS=1000 fights longer, and ROLLBOOK_TEST_SEED=5000 starts from another seed.
"""

import os
from collections import Counter
from random import Random

import pytest

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.state import replay
from rollbook_events.refusal import Refusal
from support.invariants import check_possible
from support.tables import MemoryTable
from support.wasteland import AVERAGE, make, npc

FIGHTS = int(os.environ.get("ROLLBOOK_TEST_FIGHTS", "12"))
FIRST_SEED = int(os.environ.get("ROLLBOOK_TEST_SEED", "0"))
ROUNDS = 12
CELLS = [[column, row] for column in range(8) for row in range(6)]
CONTENT = {shelf: list(entries.values()) for shelf, entries in SYSTEMS["fallout"].built_in.items()}
ITEMS = CONTENT["items"]


def fighter(gm, chance):
    def some(entries, most):
        return [each.name for each in chance.sample(entries, chance.randint(0, most))]

    if chance.random() < 0.35:
        return npc(gm, chance.choice(CONTENT["opponents"]).name, hidden=chance.random() < 0.2)
    weapons = chance.sample([each for each in ITEMS if each.weapon], chance.randint(0, 2))
    calibers = {caliber for each in weapons for caliber in each.weapon.calibers}
    things = {each.name: 3 if each.stacks else 1 for each in weapons}
    things |= {
        a.name: chance.randint(1, 25) for a in ITEMS if a.ammunition and a.ammunition.caliber in calibers
    }
    things |= dict.fromkeys(some([each for each in ITEMS if each.chem or each.armor], 4), 1)
    who = make(
        gm,
        holding=things,
        race=chance.choice(CONTENT["races"]).name,
        stats={code: chance.randint(2, 10) for code in AVERAGE},
        traits=some(CONTENT["traits"], 2),
        perks=some([each for each in CONTENT["perks"] if each.effects], 8),
        level=chance.randint(1, 20),
        percents={skill.name: chance.randint(40, 160) for skill in CONTENT["skills"][:7]},
    )
    for armor in [each.name for each in ITEMS if each.armor and each.name in list(things)[1:]][:1]:
        gm("item.equip", character=who, item=armor, anyway=True)
    return who


def an_attack(chance, actions, foes, everyone):
    arm = chance.choice([*actions["weapons"] * 6, *actions["moves"]])
    if not arm["ready"]:
        return "item.equip", {"item": arm["weapon"]}
    gun = actions["upkeep"].get(arm["weapon"])
    if gun and (gun["jammed"] or (arm["magazine"] and not gun["loaded"])):
        rounds = chance.choice([{}, *({"ammunition": each["item"]} for each in arm["fits"])])
        return "reload", {"weapon": arm["weapon"], **rounds}
    mode, target = chance.choice(arm["modes"]), chance.choice(foes)
    args = {"weapon": arm["weapon"], "target": target, "mode": mode["mode"]}
    args["switches"] = [each for each in actions["switches"] if chance.random() < 0.5]
    others = [each for each in everyone if each != target and chance.random() < 0.4]
    if mode["aimed_action_points"] and chance.random() < 0.4:
        args["aim"] = chance.choice(actions["aims"])
    if arm["ranged"] and chance.random() < 0.6:
        args["distance"] = chance.randint(1, arm["range"] + 15)
    if mode["mode"] == "burst" and chance.random() < 0.5:
        args["rounds"] = chance.randint(mode["fewest_rounds"], mode["most_rounds"])
    if arm["splash_hexes"]:
        args["splashed"] = {each: chance.randint(0, arm["splash_hexes"]) for each in others}
    elif mode["catches_others"]:
        args["caught"] = others
    return "attack", args


def an_action(chance, actions, foes, everyone):
    if chance.random() < 0.8:
        return an_attack(chance, actions, foes, everyone)
    return chance.choice(
        [
            (
                "move",
                {"hexes": chance.randint(1, 3), "terrain": chance.choice(list(actions["costs"]["move"]))},
            ),
            ("stance", {"stance": chance.choice(list(actions["costs"]["stance"]))}),
            ("cover", chance.choice([{}, {"showing": chance.sample(actions["aims"], 3)}])),
            ("revive", {"patient": chance.choice(everyone)}),
            *[("extinguish", {})] * (4 * actions["burning"]),
            *[("stance", {"stance": "standing"})] * (8 * (actions["stance"] == "knocked down")),
            *(
                ("use", {"item": each["item"], "patient": chance.choice(everyone)})
                for each in actions["chems"]
            ),
        ]
    )


def lay_out(gm, chance, everyone):
    cells = chance.sample(CELLS, len(CELLS))
    gm("map.set", grid=chance.choice(["hex", "hex", "square"]), columns=8, rows=6)
    for terrain in ("wall", "rough", "mud"):
        gm("map.paint", cells=[cells.pop() for _ in range(3)], terrain=terrain)
    for who in everyone:
        if chance.random() < 0.95:
            gm("map.place", character=who, at=cells.pop())


def an_action_on_the_map(chance, view, who, foes, everyone):
    actions, here = view["characters"][who]["actions"], view["map"]["positions"].get(who, (0, 0))
    if chance.random() < 0.25:
        return "move", {"to": [max(0, each + chance.randint(-2, 2)) for each in here]}
    if view["map"]["things"] and chance.random() < 0.3:
        return "item.pick_up", {"item": chance.choice(list(view["map"]["things"]))}
    name, args = an_action(chance, actions, foes, everyone)
    if name == "attack" and chance.random() < 0.8:
        args = {key: args[key] for key in args if key not in ("distance", "caught", "splashed")}
        if any(each["at_a_hex"] and each["weapon"] == args["weapon"] for each in actions["weapons"]):
            args |= chance.choice([{}, {"target": None, "at": chance.choice(CELLS)}])
    return name, args


def check_bodies_and_gear(view):
    for who in view["characters"].values():
        sheet, actions = who["sheet"], who["actions"]
        conditions = {each["id"] for each in who["conditions"]}
        assert len(conditions) == len(who["conditions"])
        assert all(1 <= score <= 10 for score in sheet["attributes"].values())
        assert all(each["percent"] >= 1 for each in sheet["skills"].values())
        assert sheet["health"] <= sheet["max_health"] and sheet["armor_class"] >= 0
        assert ("dead" in conditions, "unconscious" in conditions) == (
            sheet["health"] < -5,
            -5 <= sheet["health"] <= 0,
        )
        assert 0 <= (actions["action_points_left"] or 0) <= sheet["action_points"]
        assert len(conditions & {"crouched", "prone", "knocked down"}) <= 1
        assert all(0 <= each["dr"] <= 100 and each["dt"] >= 0 for each in sheet["protection"].values())
        assert all(0 <= each["wear"] <= 10 for each in actions["upkeep"].values())
        assert all(0 <= actions["upkeep"][w["weapon"]]["loaded"] <= w["magazine"] for w in actions["weapons"])


def fight_it_out(seed, tally):
    chance, table = Random(seed), MemoryTable("fallout", seed)
    gm = table.gm
    sides = [[fighter(gm, chance) for _ in range(chance.randint(1, 3))] for _ in range(2)]
    everyone, walks = [*sides[0], *sides[1]], []
    gm("encounter.start", characters=everyone)
    if seed % 2:
        lay_out(gm, chance, everyone)

    def send(name, **args):
        """A refusal is fine. Anything else that is raised, a refusal after a die included, fails the test."""
        try:
            gm(name, **args)
        except Refusal:
            return False
        tally[name] += 1
        if name == "move" and "to" in args:
            walks.append(table.seq)
        tally.update(each["outcome"] for each in gm.events("RollMade") if "outcome" in each)
        check_bodies_and_gear(gm.view)
        return True

    def up(side):
        return [each for each in side if table.sheet(each)["health"] > 0]

    while all(map(up, sides)) and table.acting[0] <= ROUNDS:
        who = table.acting[1]
        for _ in range(4 if who else 0):
            foes = up(sides[who in sides[0]]) or everyone
            if gm.view["map"]:
                name, args = an_action_on_the_map(chance, gm.view, who, foes, everyone)
            else:
                name, args = an_action(chance, gm.view["characters"][who]["actions"], foes, everyone)
            faces = chance.choice([(), (), (), (1,), (100,)]) if name == "attack" else ()
            if (
                send(name, character=who, faces=faces, anyway=chance.random() < 0.1, **args)
                and name == "attack"
            ):
                changes = [{"target": chance.choice(everyone)}, {"aim": "head"}, {"distance": 1}]
                if chance.random() < 0.1:
                    send("amend", seq=table.seq, args=chance.choice(changes), anyway=True)
                elif chance.random() < 0.05 and send("undo") and chance.random() < 0.5:
                    assert send("redo")
        for stray, waiting in gm.view["board"]["strays"].items():
            where = (
                {"at": chance.choice(CELLS)} if "aimed_at" in waiting else {"victim": chance.choice(everyone)}
            )
            assert send("stray.settle", stray=stray, **where)
        assert send("turn.end")
    if walks:
        edit = chance.choice([{"op": "strike"}, {"op": "change", "args": {"to": chance.choice(CELLS)}}])
        send("revise", edits=[{"seq": chance.choice(walks), **edit}])
    assert send("encounter.end") and send("rest", characters=everyone, hours=chance.choice([1, 8, 100]))
    check_possible(table.state, table.commits)
    assert replay(table.system, lambda: table.commits).game.facets == table.state.game.facets


@pytest.mark.timeout(max(300, FIGHTS * 3))
def test_random_fights_end_with_no_crash_and_no_impossible_state():
    tally = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + FIGHTS):
        try:
            fight_it_out(seed, tally)
        except BaseException as fault:
            fault.add_note(f"seed {seed}")
            raise
    print(dict(tally))
    wanted = ("attack", "amend", "revise", "undo", "reload", "critical hit", "critical miss", "hit", "miss")
    assert [each for each in wanted if not tally[each]] == []
