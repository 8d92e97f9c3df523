"""A revision: some edits to the story, and all that follows from them, stored as one change of history."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from operator import attrgetter

from attrs import evolve

from rollbook_domain.engine.commands import read_command
from rollbook_domain.engine.cup import DiceNeeded
from rollbook_domain.engine.drafts import Draft, HistoryChange
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.state import fold
from rollbook_domain.engine.table import TURN_SUBJECT
from rollbook_domain.history.revision import turn_keeping
from rollbook_domain.history.revision.loop import Replayed, RevisionLoop, Version
from rollbook_domain.history.revision.report import announce, report_of
from rollbook_domain.history.revision.shapes import RevisionReport
from rollbook_domain.history.revision.step import Step, TurnKey
from rollbook_domain.history.story import Place, Story, dice_trail, entry_of
from rollbook_domain.history.striking import check_expected, record_change
from rollbook_domain.table.rolls import deed_as_read
from rollbook_events.commit import AddressedEvent, Commit, Deed
from rollbook_events.history import Amended, Tool
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_events.table import Said

_NO_CHANGE = "These edits leave the story as it is"


def deed_of(scene: Scene, commit: Commit) -> Deed:
    """The command of an entry that may be edited."""
    deed = commit.deed
    if deed is None or commit.seq in scene.table.withdrawn:
        raise Refusal("invalid", f"The text of #{commit.seq} was withdrawn, so it can only be undone")
    if any(commit.events(Said)):
        raise Refusal(
            "invalid", f"#{commit.seq} is talk, which is never struck: its rolls can only be undone"
        )
    return deed


class Revision:
    """Make the edits, and then `carry_out`. Until then nothing is decided."""

    def __init__(self, scene: Scene, tool: Tool) -> None:
        self.story = Story(scene)
        self._scene, self._tool = scene, tool
        self._leaving: dict[int, Commit] = {}  # by seq: the standing versions that edits strike or replace
        self._edits: dict[int, Step] = {}  # by entry
        self._inserted: list[Step] = []
        self.amended_result: JsonMap = {}

    # Edits. Each takes any version of its entry.

    def stands(self, commit: Commit) -> bool:
        """Whether its entry does, after the edits so far."""
        current = self.story.current(commit)
        edited = entry_of(self._scene, commit) in self._edits
        return edited or (current is not None and current.seq not in self._leaving)

    def strike(self, commit: Commit) -> None:
        self._edits.pop(entry_of(self._scene, commit), None)
        if current := self.story.current(commit):
            self._leaving[current.seq] = current

    def restore(self, version: Commit, *, named: bool = False) -> None:
        step = self._edits[entry_of(self._scene, version)] = self._step_of(version)
        step.how, step.named = "restored", named

    def change(self, commit: Commit, changes: JsonMap) -> None:
        """A null removes an argument."""
        step, deed = self._edit(commit)
        args = {name: value for name, value in {**deed.args, **changes}.items() if value is not None}
        read_command(self._scene.game.system, "gm", deed.name, args)
        amended = sorted({*deed.amended, *(name for name in args if args[name] != deed.args.get(name))})
        step.deed = evolve(deed, args=args, amended=tuple(amended))
        if step.how == "replayed" and step.stored and any(each.late for each in step.stored.events(Amended)):
            step.place = (step.entry or 0,)  # release 0.1 left it outside its turn
            step.how = "moved"
        elif step.how != "moved":
            step.how = "changed"

    def move(self, commit: Commit, before: Place) -> None:
        step, _ = self._edit(commit)
        step.how, step.place = "moved", self.story.place_before(before)

    def insert(self, before: Place, name: str, args: JsonMap) -> None:
        read_command(self._scene.game.system, "gm", name, args)
        deed = Deed(self._scene.author.id, name, args)
        self._inserted.append(Step(self.story.place_before(before), deed, "inserted", named=True))

    def place_of(self, commit: Commit) -> Place:
        if not commit.is_game:
            return commit.place
        edited = self._edits.get(entry_of(self._scene, commit))
        return edited.place if edited else (self.story.current(commit) or commit).place

    def _edit(self, commit: Commit) -> tuple[Step, Deed]:
        entry = entry_of(self._scene, commit)
        if entry not in self._edits:
            current = self.story.current(commit)
            assert current is not None
            self._leaving[current.seq] = current
            self._edits[entry] = self._step_of(current)
        step = self._edits[entry]
        assert step.stored is not None
        first = deed_of(self._scene, step.stored)
        step.named = True
        return step, step.deed or first

    def _step_of(self, version: Commit) -> Step:
        entry = entry_of(self._scene, version)
        dice_from = self.story.dice_holder(entry, version)
        list(dice_trail(self._scene, dice_from))  # any looking further back must come before the replay
        return Step(version.place, deed_as_read(version), entry=entry, stored=version, dice_from=dice_from)

    # Carrying them out

    def carry_out(
        self,
        expect: Sequence[int] | None = None,
        *,
        force: Collection[int] = (),
        dependents: Sequence[Commit] | None = None,
    ) -> RevisionReport:
        """`dependents` are those of the struck that were not named, if later play is struck and not kept."""
        scene = self._scene
        game, first, steps, present = self._plan()
        named = [*self._leaving.values(), *(s.stored for s in self._edits.values() if s.stored)]

        def confirm(outcome: Replayed, stopped_at: Step | None = None) -> None:
            seqs = sorted(each.seq for each in self._toggled(outcome, stopped_at))
            # A program of release 0.1 may list just what it named and the dependents.
            if dependents is None or sorted(expect or ()) != sorted({each.seq for each in named}):
                check_expected(expect, seqs)

        forced = {entry_of(scene, scene.past.commit(seq)) for seq in force}
        loop = RevisionLoop(scene, self.story, game, forced, confirm)
        try:
            loop.run(steps, first, present)
        except DiceNeeded:
            self._stop(loop, dependents or ())
            raise
        if not loop.past_known_dice:
            confirm(loop.outcome)
        toggled, versions = self._toggled(loop.outcome), loop.outcome.versions
        if not (toggled or versions):
            raise Refusal("invalid", _NO_CHANGE)
        report = report_of(scene, loop.outcome, self._named_entries(), scene.state.game, loop.game)
        amended = self._held_in_own_commit(versions)
        drafts = [each.draft for each in versions if each is not amended]
        own = _standing_at_once(amended.draft) if amended else None
        going_on = {each.entry for each in versions} | {each.entry for each in loop.outcome.kept}
        change = HistoryChange(toggled, dependents or (), drafts, own, report)
        record_change(scene, self._tool, loop.game, change, going_on)
        if own:
            scene.include(own.emitted[:-1])
        self.amended_result = next((each.result for each in versions if each.step.named), {})
        if self._tool == "revise" or drafts or loop.outcome.dropped:
            announce(scene, report)
        return report

    def _named_entries(self) -> list[int]:
        return sorted({*self._edits, *(entry_of(self._scene, each) for each in self._leaving.values())})

    def _plan(self) -> tuple[Game, Place, list[Step], TurnKey | None]:
        """The game before the first edit, that edit's place, the entries from there, and the last turn."""
        scene, new = self._scene, [*self._edits.values(), *self._inserted]
        if not (new or self._leaving):
            raise Refusal("invalid", _NO_CHANGE)
        first = min([*(each.place for each in self._leaving.values()), *(each.place for each in new)])
        # One more, since a new entry may belong in a passed turn just before it.
        scene.past.after(max(0, first[0] - 2))
        story = scene.past.story(scene.table.struck)
        places = [each.place for each in story]
        for step in new:
            self._slide_into_passed_turn(step, story, bisect_left(places, step.place))
        cut = bisect_left(places, min([first, *(each.place for each in new)]))
        stood = [self._step_of(each) for each in story[cut:]]
        start = fold(scene.past.checkpoint.game, story[:cut])

        game = Game(start.system, start.facets)  # with derived values of its own, as the two will differ
        for step, commit in zip(stood, story[cut:], strict=True):
            step.turn, step.before, step.after = TurnKey.of(game), game, (game := fold(game, [commit]))
        present = TurnKey.of(game)
        for step in new:
            position = bisect_left(places, step.place) - cut
            step.turn = stood[position].turn if position < len(stood) else present
        staying = [each for each in stood if each.stored and each.stored.seq not in self._leaving]
        steps = sorted([*staying, *new], key=attrgetter("place"))
        if given_back := self._turn_given_back(stood):
            present = given_back.turn
            for step in steps:
                step.turn = present if step.place > given_back.place else step.turn
        return start, first, steps, present

    def _turn_given_back(self, stood: Sequence[Step]) -> Step | None:
        """The struck entry whose turn is the present one again, since nothing after it needed a turn."""
        found = None
        for step in reversed(stood):
            stored = step.stored
            if stored and TURN_SUBJECT in (*stored.read, *stored.changed):
                if self.stands(stored):
                    break
                found = step if TURN_SUBJECT in stored.changed else found
        return found

    def _slide_into_passed_turn(self, step: Step, story: Sequence[Commit], position: int) -> None:
        game, deed = self._scene.game, step.deed
        if step.how in ("inserted", "moved") and deed and "player" in game.system.commands[deed.name].ROLES:
            passed = turn_keeping.passed_turn_beside(
                story, position, step.character, lambda each: turn_keeping.ends_turn(game, each.deed)
            )
            if passed and step.character:
                step.place = self.story.place_before(passed.place)

    def _toggled(self, outcome: Replayed, stopped_at: Step | None = None) -> list[Commit]:
        """The stored commits that are struck or restored, as far as the replay has come."""
        struck = self._scene.table.struck
        replaced = [*(each.step for each in outcome.versions), *(step for step, _ in outcome.dropped)]
        going = {each.seq: each for step in (*replaced, stopped_at) if step and (each := step.stored)}
        going |= self._leaving
        kept = {each.seq: each for step in outcome.kept if (each := step.stored)}
        return [
            *(each for seq, each in going.items() if seq not in struck and seq not in kept),
            *(each for seq, each in kept.items() if seq in struck),
        ]

    def _held_in_own_commit(self, versions: Sequence[Version]) -> Version | None:
        """An amend's commit holds the amended entry, unless that would put fresh dice out of their order."""
        amended = next((each for each in versions if each.step.named), None)
        if self._tool != "amend" or amended is None:
            return None
        others = [each for each in versions if each is not amended]
        # The others were numbered and rolled as if it came first.
        numbered = any(
            each.step.stored is None or each.step.stored.seq in self._scene.table.withdrawn for each in others
        )
        return None if numbered or (amended.drew and any(each.drew for each in others)) else amended

    def _stop(self, loop: RevisionLoop, dependents: Sequence[Commit]) -> None:
        """Leave the scene as a preview shows it: what is known up to the first die that is not rolled yet."""
        scene = self._scene
        assert loop.outcome.stopped is not None
        step, attempt = loop.outcome.stopped
        report = report_of(scene, loop.outcome, self._named_entries(), step.before, loop.game)
        change = HistoryChange(self._toggled(loop.outcome, step), dependents, report=report)
        record_change(scene, self._tool, scene.game, change, self._named_entries())
        if self._tool == "amend":
            amended = next((each for each in loop.outcome.versions if each.step.named), None)
            scene.include(amended.draft.emitted[:-1] if amended else attempt.scene.emitted)


def _standing_at_once(draft: Draft) -> Draft:
    *emitted, (placed, audience) = draft.emitted
    return draft._replace(emitted=[*emitted, AddressedEvent(evolve(placed, pending=False), audience)])  # type: ignore[misc]
