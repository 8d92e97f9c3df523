"""Seeded random play that mixes every command of every system with every history tool.

ROLLBOOK_TEST_GAMES=200 plays longer, and ROLLBOOK_TEST_SEED=1000 starts from another seed.
"""

import copy
import os
from collections import Counter
from contextlib import suppress
from itertools import cycle, product
from random import Random

import jsonpatch
import orjson
import pytest
from attrs import fields_dict

from lantern.system import Lantern
from rollbook_domain.assemble import BUILT_IN, assemble
from rollbook_domain.characters.conditions import helpless
from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.engine.commands import Query, read_query
from rollbook_domain.engine.deciding import decide
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.ids import Ids
from rollbook_domain.engine.log_window import LogWindow, LookFurtherBack
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.state import State, fold, replay, stateless_events, toggled
from rollbook_domain.views.commits import CommitProjection, exported
from rollbook_domain.views.projection import ViewProjection
from rollbook_events import frames
from rollbook_events.commit import read_commit
from rollbook_events.dice import RollMade
from rollbook_events.encounters import TurnEnded, TurnStarted
from rollbook_events.plain import check_plain
from rollbook_events.refusal import Refusal
from rollbook_server.tables.snapshots import pack_state, unpack_state
from support.arguments import Arguments
from support.invariants import Secrets, check_possible
from support.stories import faces_of, play_once, story_of, told
from support.tables import MemoryTable, families
from support.tracing import untraced

REGISTRY, SYSTEMS, _ = assemble([*BUILT_IN, Lantern])

GAMES = int(os.environ.get("ROLLBOOK_TEST_GAMES", "3"))
SPARE_GAMES = 12  # played only while some command has never been accepted
FIRST_SEED = int(os.environ.get("ROLLBOOK_TEST_SEED", "0"))
COMMITS = 100  # in each game, after the demo's
SPARED = 12  # commits decided again after each trial undo
TRIES = 20  # sets of arguments for one command, before another is chosen
OFTEN = ["undo", "redo", "amend", "revise", "attack"] * 2 + [
    "rewind",
    "turn.end",
    "turn.play",
    "check",
    "say",
    "roll",
]

# A command whose moment hardly ever comes by chance, and what brings it about: a command, arguments, faces.
SET_UP_BY = {
    "aid.withdraw": ("aid.offer", {}, ()),
    "contest.roll": ("contest.start", {}, (100, 100, 100)),
    "extinguish": ("condition.apply", {"condition": "Burning"}, ()),
    "loot.claim": ("loot.add", {}, ()),
    "loot.remove": ("loot.add", {}, ()),
    "revive": ("condition.apply", {"condition": "Unconscious"}, ()),
    "stray.settle": ("attack", {}, (100, 9)),
}


def as_sent(value):
    return orjson.loads(orjson.dumps(value))


def outcome(work):
    try:
        return work()
    except Refusal as refusal:
        return refusal


def decided_again(state, commit):
    made = [each for happened, _ in commit.emitted if (each := happened.made())]
    scene = play_once(state, commit.deed, faces_of(commit), Ids(b"", made))
    return told(scene.emitted) if isinstance(scene, Scene) else repr(scene)


def left_out_on_purpose(commit, one, other):
    """The two reads that docs/history.md says an undo does not follow: who lost a turn, and NPCs' numbers."""
    offered = {each.character for each in commit.events(TurnStarted | TurnEnded)}
    if any(bool(helpless(one.draft(), each)) != bool(helpless(other.draft(), each)) for each in offered):
        return True
    return commit.deed.name == "npc.add" and one.glance(ROSTER) != other.glance(ROSTER)


def without_notes(facets):
    return {name: values for name, values in facets.items() if name not in ("notes", "gm_notes")}


class WatchedTable(MemoryTable):
    """Checks every promise after every commit."""

    def __init__(self, system, seed):
        super().__init__(system, seed)
        self.seed, self.chance = seed, Random(seed)
        self.states = [State.blank(self.system), self.state]
        self.secrets, self.views = Secrets(), {}

    def accept(self, decision):
        result = super().accept(decision)
        commit = self.commits[-1]
        for version in self.commits[len(self.states) - 1 : -1]:
            self.states.append(self.states[-1].after(version))
        self.states.append(self.state)
        stored = self.commits[-1 - len(decision.versions) :]
        self.follow_secrets(stored)
        for each in stored:
            check_plain(each.record)
        check_possible(self.state, self.commits)
        self.check_versions_keep_secrets(stored[:-1])
        self.check_rebuilding()
        self.check_every_seat(commit)
        self.check_undo_then_redo()
        self.check_rewinding()
        return result

    def follow_secrets(self, stored):
        """What is decided again is told to those who had a right to it at its place in the story."""
        if any(each.placed for each in stored):
            game = Game(self.system)
            for each in story_of(self.commits, self.state.table.struck):
                game = fold(game, [each])
                self.secrets.learn(self.state._replace(game=game), each)
        self.secrets.follow(self.state, stored[-1])

    def check_versions_keep_secrets(self, versions):
        for version, seat in product(versions, self.state.table.seats.values()):
            if seat.role != "gm":
                self.secrets.check(seat.id, exported(version, seat.viewer, self.state.table))

    def from_a_checkpoint(self, work, checkpoint=lambda state: state):
        """As the server does it: start from a recent state, and look further back only when told to."""
        start = self.chance.randint(max(0, self.seq - 20), self.seq)
        while True:
            try:
                return work(LogWindow(checkpoint(self.states[start]), self.commits[start:]))
            except LookFurtherBack as further:
                assert further.seq <= start
                start = further.seq - 1

    def check_rebuilding(self):
        def whole(state):
            return state._replace(game=state.game.facets)

        assert whole(replay(self.system, lambda: self.commits)) == whole(self.state)
        assert whole(self.from_a_checkpoint(LogWindow.state)) == whole(self.state)
        assert whole(self.from_a_checkpoint(LogWindow.state, self.through_a_snapshot)) == whole(self.state)
        since = next((each.seq for each in reversed(self.commits) if toggled(each)), 0)
        if skimmed := [
            read_commit(each.record, REGISTRY.events, stateless_events(REGISTRY))
            for each in self.commits[since:]
        ]:
            assert whole(self.states[since].after(*skimmed)) == whole(self.state)

    def through_a_snapshot(self, state):
        return unpack_state(self.system, pack_state(state))

    def check_every_seat(self, commit):
        fresh = ViewProjection(self.state._replace(game=Game(self.system, copy.copy(self.state.game.facets))))
        showing = CommitProjection(commit, self.state.table)
        for seat in self.state.table.seats.values():
            view, patch = as_sent(fresh.view(seat.viewer)), as_sent(self.redrawn.patch(seat.viewer))
            if seat.id in self.views:
                assert jsonpatch.apply_patch(self.views[seat.id], patch, in_place=True) == view
            self.views[seat.id] = view
            shown = showing.to(seat.viewer)
            if seat.role != "gm":
                self.secrets.check_commit(seat.id, commit, shown, patch, view)
                own = commit.record["command"]["args"] if commit.seat == seat.id else None
                self.secrets.check(seat.id, exported(commit, seat.viewer, self.state.table), own)

    def aside(self, state, commits, name, **args):
        """The GM's command on a branch that the table never takes."""
        past = LogWindow(self.states[0], commits)
        decision = decide(state, past, self.gm.seat, frames.Command("aside", name, args), self.now())
        commits = [*commits, *decision.versions, decision.commit]
        check_possible(decision.state, commits)
        return decision.state, commits

    def check_undo_then_redo(self):
        struck = self.state.table.struck
        if standing := [each.seq for each in self.commits if each.is_game and each.seq not in struck]:
            seq = self.chance.choice(standing)
            state, commits = self.aside(self.state, self.commits, "undo", seq=seq, with_dependents=True)
            assert seq in state.table.struck
            if not any(each.placed for each in commits[self.seq :]):
                self.check_what_is_spared(state, commits)
            self.check_redo_out_of_order(state, commits, self.chance.choice(standing))
            state, commits = self.aside(state, commits, "redo")
            assert state.game.facets == self.state.game.facets
            assert story_of(commits, state.table.struck) == story_of(self.commits, self.struck)

    def check_what_is_spared(self, undone, commits):
        """Each commit that an undo spares is decided the same way with and without what was undone."""
        both = self.state.table.struck.keys() & undone.table.struck.keys()
        games, left = [Game(self.system), Game(self.system)], SPARED
        for commit in story_of(commits, both):
            stands = [commit.seq not in each.table.struck for each in (self.state, undone)]
            differ = games[0] is not games[1]
            if differ and all(stands) and commit.deed and not left_out_on_purpose(commit, *games):
                was, now = (decided_again(self.state._replace(game=game), commit) for game in games)
                assert was == now, f"#{commit.seq} {commit.deed} read something outside its read set"
                if not (left := left - 1):
                    return
            if all(stands) and not differ:
                games = [fold(games[0], [commit])] * 2
            else:
                games = [fold(game, [commit]) if it else game for game, it in zip(games, stands, strict=True)]

    def check_redo_out_of_order(self, state, commits, also_undone):
        """It may be refused, but must leave nothing impossible."""
        with suppress(Refusal):
            branch = self.aside(state, commits, "undo", seq=also_undone, with_dependents=True)
            self.aside(*branch, "redo", seq=state.seq)

    def check_rewinding(self):
        then = self.states[self.chance.randint(1, self.seq)]
        rewound = outcome(lambda: self.aside(self.state, self.commits, "rewind", to=then.seq))
        if isinstance(rewound, Refusal):
            assert without_notes(self.state.game.facets) == without_notes(then.game.facets)
        else:
            assert without_notes(rewound[0].game.facets) == without_notes(then.game.facets)
            assert self.aside(*rewound, "redo")[0].game.facets == self.state.game.facets

    def answer(self, seat, name, args):
        scene = Scene(self.state, seat, past=self.past)
        return outcome(lambda: read_query(self.system, seat.role, name, args).answer(scene))

    def check_told(self, seat, answer, args):
        """A result, a query's answer or a refusal."""
        if seat.role != "gm":
            self.secrets.check(seat.id, answer.message if isinstance(answer, Refusal) else answer, args)

    def attempt(self, seat, frame):
        """Whether the command was accepted."""
        now = self.now()
        decided = outcome(
            lambda: self.from_a_checkpoint(lambda past: decide(self.state, past, seat.id, frame, now))
        )
        if isinstance(decided, Refusal):
            self.check_told(seat, decided, frame.args)
            assert not (frame.anyway and decided.code == "rule"), f"the GM is blocked: {decided.message}"
            if self.chance.random() < 0.3:
                self.check_refusal(seat, frame, decided)
            return False
        assert decide(self.state, self.past, seat.id, frame, now).commit.hash == decided.commit.hash
        preview = self.check_preview(seat, frame, decided)
        result = self.accept(decided)
        self.check_told(seat, [result, preview], frame.args)
        return True

    def preview(self, seat, frame):
        return self.answer(seat, "preview", {"name": frame.name, "args": frame.args, "anyway": frame.anyway})

    def check_refusal(self, seat, frame, refusal):
        if seat.role == "spectator" or frame.faces or refusal.code in ("stale", "has_dependents", "limit"):
            return
        previewed = self.preview(seat, frame)
        assert isinstance(previewed, Refusal) and previewed.message == refusal.message
        for hidden in self.secrets.unseen[seat.id] if seat.role != "gm" else ():
            if hidden in (sent := orjson.dumps(frame.args).decode()):
                other = frames.Command("", frame.name, orjson.loads(sent.replace(hidden, "n" * 10)))
                alike = self.preview(seat, other).message.replace("n" * 10, hidden)
                assert frame.anyway or alike == refusal.message, "a hidden id answers unlike an unknown one"

    def check_preview(self, seat, frame, decided):
        if seat.role == "spectator":
            return None
        preview = self.preview(seat, frame)
        assert not isinstance(preview, Refusal), preview.message
        for each in preview["events"]:
            assert all(
                seat.role == "gm" and (d.get("kept_from") or d["source"] == "typed")
                for d in each.get("dice", ())
            )
        shown = CommitProjection(decided.commit, decided.state.table).to(seat.viewer)["events"]
        foretold, happened = (
            [e["type"] for e in each if e["type"] != "Labelled"] for each in (preview["events"], shown)
        )
        if "unknown_from" in preview.get("revision", ()) or (preview["rolls"] and decided.commit.placed):
            foretold, happened = (
                [each for each in types if each != "HistoryChanged"] for types in (foretold, happened)
            )
            foretold = foretold if decided.commit.placed else []
        if "RequestMade" not in happened:
            assert foretold == (happened[: len(foretold)] if preview["rolls"] else happened)
            fresh = [d for roll in decided.commit.events(RollMade) for d in roll.dice if not d.kept_from]
            assert preview["rolls"] or all(die.source == "typed" for die in fresh)
        if seat.role == "gm":
            toggled = decided.state.table.struck.keys() ^ set(self.struck)
            assert set(preview["seqs"]) == toggled or "unknown_from" in preview["revision"]
        return preview


def try_command(table, arguments, cls, given=None, faces=()):
    """Whether some seat got it accepted, with some arguments."""
    chance = table.chance
    seats = [each for each in table.state.table.seats.values() if not each.revoked]
    fullest = chance.choice([0.3, 0.6, 1])
    for tried in range(TRIES):
        seat = chance.choice([each for each in seats if each.role in cls.ROLES or chance.random() < 0.05])
        args = arguments.make(cls, seat.id, fullest * (1 - tried / TRIES)) | (given or {})
        if args.get("seat") == table.gm.seat:
            continue  # the checks need the first GM
        frame = frames.Command(
            f"r{table.sent}",
            cls.NAME,
            args,
            seen=chance.choice([None, table.seq, table.seq, max(0, table.seq - 3)]),
            faces=faces or chance.choice([(), (), (), (1,), (2, 2), (100, chance.randint(1, 10))]),
            anyway=chance.random() < (0.3 if seat.role == "gm" else 0.02),
        )
        try:
            if table.attempt(seat, frame):
                return True
        except BaseException as fault:
            fault.add_note(f"seed {table.seed}, at #{table.seq}: the {seat.role} sent {frame}")
            raise
    return False


def try_rare_command(table, arguments, cls):
    alike = {}
    if cls.NAME in SET_UP_BY and table.chance.random() < 0.2:
        first, given, faces = SET_UP_BY[cls.NAME]
        arguments.look()
        if try_command(table, arguments, table.system.commands[first], given, faces):
            alike = {
                key: each for key, each in table.commits[-1].deed.args.items() if key in fields_dict(cls)
            }
    arguments.look()
    return try_command(table, arguments, cls, alike)


def never_accepted(system, accepted):
    return [name for name in SYSTEMS[system].commands if not accepted[name]]


def play(system, seed, accepted):
    table = WatchedTable(SYSTEMS[system], seed)
    chance, commands = table.chance, table.system.commands
    queries = [cls for cls in table.system.queries.values() if issubclass(cls, Query)]
    table.run(table.system.demo())
    demo_end = table.seq
    table.invite("Onlooker", "spectator")
    table.gm("option.set", option="approve_attacks", value=seed % 3 == 2)
    arguments = Arguments(table, chance)
    if seed % 2:
        table.gm("rewind", to=chance.randint(demo_end // 3, demo_end))

    while table.seq < demo_end + COMMITS:
        arguments.look()
        seat, asked = chance.choice(list(table.state.table.seats.values())), chance.choice(queries)
        args = arguments.make(asked, seat.id)
        table.check_told(seat, table.answer(seat, asked.NAME, args), args)

        rarest_first = [1 / (0.2 + accepted[name]) for name in commands]
        name = chance.choice(OFTEN) if chance.random() < 0.4 else chance.choices([*commands], rarest_first)[0]
        if try_command(table, arguments, commands[name]):
            accepted[name] += 1
            # Some commands make sense only for a moment, so the last few are tried at every chance.
            missing = never_accepted(system, accepted)
            for name in missing if len(missing) <= 8 else ():
                accepted[name] += try_rare_command(table, arguments, commands[name])


@pytest.mark.timeout(max(900, GAMES * 60))
@pytest.mark.parametrize("systems", families(SYSTEMS), ids="+".join)
@untraced
def test_any_play_keeps_every_promise(systems):
    accepted, games = Counter(), max(GAMES, len(systems))
    for played, system in zip(range(games + SPARE_GAMES), cycle(systems)):
        if played < games or never_accepted(system, accepted):
            play(system, FIRST_SEED + played, accepted)
    assert never_accepted(system, accepted) == [], "nothing is proved of these commands"
