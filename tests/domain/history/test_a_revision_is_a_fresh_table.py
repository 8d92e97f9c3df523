"""After a revision, the game is what it would be had the corrected story been played, on the same dice.

Seeded random stories get random edits, and then more. ROLLBOOK_TEST_STORIES=200 plays longer.
"""

import os
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import cycle
from random import Random

import orjson
import pytest

from lantern.system import Lantern
from rollbook_domain.assemble import BUILT_IN, assemble
from rollbook_domain.engine.state import replay
from rollbook_domain.history.revision.step import TurnKey
from rollbook_domain.views.projection import ViewProjection
from rollbook_events import frames
from rollbook_events.audience import A_GM
from rollbook_events.dice import RollMade
from rollbook_events.encounters import CombatantPlaced, EncounterEnded, RoundStarted, TurnEnded, TurnStarted
from rollbook_events.maps import TokenMoved
from rollbook_events.refusal import Refusal
from support.arguments import Arguments
from support.invariants import check_possible
from support.stories import ID, FreshTable, faces_of, number, story_of, told
from support.tables import MemoryTable, families
from support.tracing import untraced

SYSTEMS = assemble([*BUILT_IN, Lantern]).systems
STORIES = int(os.environ.get("ROLLBOOK_TEST_STORIES", "12"))
FIRST_SEED = int(os.environ.get("ROLLBOOK_TEST_SEED", "0"))
REVISIONS = 8  # of each story
NOT_PLAY = ("rollbook_domain.history", "rollbook_domain.table")
ENDERS = ("turn.end", "turn.delay", "turn.play")


class Storyteller:
    def __init__(self, system, seed):
        self.table, self.chance = MemoryTable(SYSTEMS[system], seed), Random(seed)
        self.table.run(self.table.system.demo())
        self.arguments = Arguments(self.table, self.chance)
        self.playable = [
            cls
            for cls in self.table.system.commands.values()
            if not cls.__module__.startswith(NOT_PLAY) or cls.NAME in ("correct", "option.set")
            if cls.NAME != "heroism.spend"
        ]

    @property
    def story(self):
        return story_of(self.table.commits, self.table.state.table.struck)

    def send(self, seat, name, args):
        with suppress(Refusal):
            self.table.send(seat, frames.Command(f"c{self.table.sent}", name, args))

    def any_command(self):
        self.arguments.look()
        cls = self.chance.choice(self.playable)
        return cls.NAME, self.arguments.make(cls, self.table.gm.seat)

    def play(self, commands):
        """Mostly a fight, since that is where entries hang on each other."""
        chance, gm = self.chance, self.table.gm
        for _ in range(commands):
            view = gm.view
            cast, acting = view["characters"], (view["encounter"] or {}).get("acting")
            if chance.random() < 0.3 or not cast:
                self.send(gm.seat, *self.any_command())
            elif view["encounter"] is None:
                self.send(gm.seat, "encounter.start", {"characters": list(cast)[:8]})
                if chance.random() < 0.5:
                    self.send(gm.seat, "map.quick", {"distance": 3})
            elif acting and chance.random() < 0.3:
                self.send(gm.seat, "turn.play", {"all_npcs": not cast[acting]["owner"]})
            elif acting and chance.random() < 0.7:
                args = {"character": acting, "target": chance.choice(list(cast)), "modifier": 30}
                if to := self.cell_beside(args["target"]):
                    self.send(cast[acting]["owner"] or gm.seat, "move", {"character": acting, "to": to})
                self.send(cast[acting]["owner"] or gm.seat, "attack", args)
                self.send(gm.seat, chance.choice(["turn.end"] * 9 + ["turn.delay"]), {})
            else:
                self.send(gm.seat, "turn.end", {})

    def cell_beside(self, character):
        at = (self.table.gm.view["map"] or {}).get("positions", {}).get(character)
        return at and [max(0, each + self.chance.randint(-1, 1)) for each in at]

    def obstacle(self):
        """An edit that puts something in the way of an old move."""
        walks = [(each, walk) for each in self.story for walk in each.events(TokenMoved)]
        if not walks:
            return None
        commit, walk = self.chance.choice(walks)
        cell, cast = list(self.chance.choice(walk.path[1:])), list(self.table.gm.view["characters"])
        name, args = self.chance.choice(
            [
                ("map.paint", {"cells": [cell], "terrain": self.chance.choice(["wall", "mud"])}),
                ("map.place", {"character": self.chance.choice(cast or ["nobody"]), "at": cell}),
            ]
        )
        return {"op": "insert", "before": commit.seq, "name": name, "args": args}

    def edit(self):
        chance, story, commits = self.chance, self.story, self.table.commits
        if chance.random() < 0.15 and (obstacle := self.obstacle()):
            return obstacle
        one, other = chance.choice(story), chance.choice(story)
        seq = chance.choice([number(one), one.seq])
        match chance.choice(["strike", "strike", "restore", "change", "change", "insert", "wound", "move"]):
            case "strike":
                return {"op": "strike", "seq": seq}
            case "restore":
                gone = {number(each) for each in commits if each.is_game} - set(map(number, story))
                return {"op": "restore", "seq": chance.choice(sorted(gone) or [seq])}
            case "change":
                self.arguments.look()
                args = self.arguments.make(self.table.system.commands[one.deed.name], one.deed.seat)
                changes = dict(chance.sample(list(args.items()), min(1, len(args))))
                if one.deed.name == "attack" and chance.random() < 0.6:
                    changes = {"modifier": chance.choice([-80, 80])}
                return {"op": "change", "seq": seq, "args": changes}
            case "insert":
                name, args = self.any_command()
                return {"op": "insert", "before": seq, "name": name, "args": args}
            case "wound":  # to change who can act, and in what order
                who = chance.choice(list(self.table.gm.view["characters"]) or ["nobody"])
                slow = [
                    {"target": each, "value": chance.choice([-4, 4])} for each in ("sequence", "initiative")
                ]
                name, args = chance.choice(
                    [
                        ("damage", {"amount": chance.choice([5, 40])}),
                        ("heal", {"amount": 40}),
                        ("condition.add", {"name": "Slowed", "effects": [chance.choice(slow)]}),
                    ]
                )
                return {"op": "insert", "before": seq, "name": name, "args": {"character": who, **args}}
        return {"op": "move", "seq": seq, "before": other.seq}


def played_fresh(table, story, also=None):
    """The fresh table, and the turn in which each entry came."""
    fresh, turns = FreshTable(table), {}
    for commit in story:
        if also:
            also(fresh, commit)
        turn = TurnKey.of(fresh.state.game)
        theirs = {ours: key for key, ours in fresh.own_ids.items()}
        turns[number(commit)] = turn and (theirs[turn.encounter], turn.round, theirs.get(turn.acting))
        fresh.play(commit)
    return fresh, turns


def passed_over(story, round_number):
    """Those who could not act in that round of the newest fight."""
    skipped = defaultdict(list)
    for event, _ in (each for commit in story for each in commit.emitted):
        if isinstance(event, RoundStarted):
            skipped[now := event.round] = []
        elif isinstance(event, TurnEnded) and event.skipped:
            skipped[now].append(event.character)
    return skipped[round_number]


def check_dice_go_back(commits):
    """For each purpose, every version of an entry has the same faces, as far as it rolled."""
    rolled = {}
    for commit in commits:
        faces = defaultdict(list)
        for roll in commit.events(RollMade):
            for die in roll.dice:
                faces[number(commit), roll.purpose, die.sides].append(die.face)
        for key, now in faces.items():
            was = rolled.get(key, [])
            assert was[: len(now)] == now[: len(was)], f"#{commit.seq} has other dice than {key}"
            rolled[key] = max(was, now, key=len)


def but_for_new_ids(facets, before):
    """What only a revision made, such as the gear of another opponent, gets other ids if it is made again."""
    old = set(ID.findall(repr(before.game.facets)))
    facts = (repr((name, *fact)) for name, values in facets.items() for fact in values.items())
    return sorted(ID.sub(lambda found: found[0] if found[0] in old else "new", each) for each in facts)


def check_revision(teller, edits, seen):
    table, gm = teller.table, teller.table.gm
    was, before, head = {number(each): each for each in teller.story}, table.state, table.seq
    force = [seq for seq in was if teller.chance.random() < 0.05]
    try:
        preview = gm.preview("revise", edits=edits, force=force)
        result = gm("revise", edits=edits, force=force, expect=preview["seqs"])
    except Refusal as refusal:
        assert refusal.code != "stale" and table.seq == head
        return
    story = teller.story
    now = {number(each): each for each in story}
    assert len(now) == len(story), "two versions of an entry stand"
    check_possible(table.state, table.commits)
    check_dice_go_back(table.commits)
    assert replay(table.system, lambda: table.commits).game.facets == table.state.game.facets
    if not preview["rolls"]:
        assert {key: preview[key] for key in ("changed", "dropped", "missed_turns")}.items() <= result.items()

    # The story is the old one with the edits, less what was dropped.
    named = {number(table.commits[each["seq"] - 1]) for each in edits if "seq" in each}
    passes = {seq for seq, each in was.items() if each.placed and each.placed.how == "passed"}
    assert was.keys() - now.keys() - named - passes == set(result["dropped"]) - named
    later = [seq for seq in now if seq in was and seq not in named]
    assert result["changed"] == [seq for seq in later if told(was[seq].emitted) != told(now[seq].emitted)]
    for seq in later:
        assert now[seq].deed.name == was[seq].deed.name and now[seq].deed.seat == was[seq].deed.seat
        assert now[seq].deed.anyway == was[seq].deed.anyway or seq in force

    # What was dropped is refused where it would have come, and what stands comes out as it is stored.
    reordered = any(now[seq].place != was[seq].place for seq in later)
    dropped = [was[seq] for seq in result["dropped"] if seq not in named and was[seq].deed.name not in ENDERS]

    def check_dropped(fresh, coming):
        while dropped and not reordered and dropped[0].place < coming.place:
            gone = dropped.pop(0)
            assert isinstance(fresh.attempt(gone.deed, faces_of(gone)), Refusal), f"#{gone.seq} could happen"

    fresh, turns = played_fresh(table, story, check_dropped)
    view, fresh_view = (
        orjson.dumps(ViewProjection(each.state).view(A_GM)).decode() for each in (table, fresh)
    )
    assert orjson.loads(fresh.in_own_ids(view)) == orjson.loads(fresh_view)

    # Each attack is still in the turn in which it was made, and so is the present.
    _, turns_were = played_fresh(table, list(was.values()))
    for seq in later:
        old, new, deed = turns_were[seq], turns[seq], now[seq].deed
        if deed.name == "attack" and old and new and old[0] == new[0] and not deed.anyway:
            assert old[2] == new[2] and old[1] <= new[1], f"#{seq} has left its turn"
    old, new = TurnKey.of(before.game), TurnKey.of(table.state.game)
    moved_turns = any(
        any(each.events(TurnStarted | TurnEnded | CombatantPlaced | EncounterEnded))
        for each in table.commits
        if each.is_game and (number(each) in named or (each.seq > head and each.placed.how == "inserted"))
    )
    if (
        old
        and new
        and old.acting
        and old.encounter == new.encounter
        and not (moved_turns or result["dropped"])
    ):
        assert new == old or old.acting in passed_over(story, old.round), "the present turn has moved"

    seen.update(["revision", *(each["op"] for each in edits), *(key for key in result if result[key])])
    seen.update(["reordered"] * reordered + ["fresh dice"] * preview["rolls"])
    seen.update("another path" for seq in result["changed"] if any(now[seq].events(TokenMoved)))
    seen.update("played turn" for seq in result["changed"] if now[seq].deed.name == "turn.play")
    seen.update(["of a revision"] * any(was[seq].placed and now[seq] is not was[seq] for seq in later))

    if teller.chance.random() < 0.5:
        revised = table.state.game.facets
        gm("undo")
        assert (table.state.game.facets, teller.story) == (before.game.facets, list(was.values()))
        gm("revise", edits=edits, force=force) if teller.chance.random() < 0.7 else gm("redo")
        again = table.state.game.facets
        assert again == revised or but_for_new_ids(again, before) == but_for_new_ids(revised, before), (
            "making it again came out differently"
        )


def take_back_an_older_one(teller, seen):
    table = teller.table
    if older := [
        each.seq for each in table.commits if each.record["command"]["name"] == "revise" and not each.is_game
    ]:
        with suppress(Refusal):
            table.gm("undo", seq=teller.chance.choice(older), keep_later=True)
            seen["taken back later"] += 1
        played_fresh(table, teller.story)
        check_dice_go_back(table.commits)


def play(system, seed, seen):
    teller = Storyteller(system, seed)
    teller.play(25)
    for _ in range(REVISIONS):
        edits = [teller.edit() for _ in range(teller.chance.choice([1, 1, 1, 2, 3]))]
        try:
            check_revision(teller, edits, seen)
            teller.play(2)
            if teller.chance.random() < 0.2:
                edits = "an undo of an older revision"
                take_back_an_older_one(teller, seen)
        except BaseException as fault:
            fault.add_note(f"seed {seed}, at #{teller.table.seq}: {edits}")
            raise


@pytest.mark.timeout(max(300, STORIES * 60))
@pytest.mark.parametrize("systems", families(SYSTEMS), ids="+".join)
@untraced
def test_a_revised_game_is_the_corrected_story_played_afresh(systems):
    seen = Counter()
    for seed, system in zip(range(FIRST_SEED, FIRST_SEED + STORIES), cycle(systems)):
        play(system, seed, seen)
    wanted = ["strike", "change", "insert", "move", "changed", "dropped", "missed_turns", "of a revision"]
    wanted += ["played turn"] + ["another path"] * ("move" in SYSTEMS[system].commands)
    assert [each for each in wanted if not seen[each]] == [], "the stories never came to these"
