"""Playing the story again from its first edit, beside the story as it was played.

An entry is decided again only while the two games differ. It gets a new version only if that difference is
what changes its outcome: if today's rules would change it in both games alike, it stands as it is stored.
"""

from collections import Counter, deque
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from operator import itemgetter

from attrs import define, evolve, field

from rollbook_domain.engine.cup import DiceNeeded
from rollbook_domain.engine.deciding import read_and_changed
from rollbook_domain.engine.drafts import Draft
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.opening import first_gm
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.state import fold
from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.history.revision import turn_keeping
from rollbook_domain.history.revision.one_entry import Attempt, Redecider, ids_made, outcome_of
from rollbook_domain.history.revision.step import Step, TurnKey
from rollbook_domain.history.story import Place, Story
from rollbook_domain.tactics.playing import turns_of, with_turns
from rollbook_events.audience import narrowest, widest
from rollbook_events.commit import AddressedEvent, Commit, Deed
from rollbook_events.dice import Seed
from rollbook_events.history import Amended, EntryPlaced
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_events.table import Labelled, Said, TextWithdrawn


@define
class Version:
    step: Step
    entry: int
    draft: Draft
    result: JsonMap
    drew: bool

    @property
    def differs(self) -> bool:
        stored = self.step.stored
        return stored is not None and outcome_of(stored.emitted) != outcome_of(self.draft.emitted)


@define
class Replayed:
    """What became of each entry."""

    versions: list[Version] = field(factory=list)
    dropped: list[tuple[Step, Refusal]] = field(factory=list)
    kept: list[Step] = field(factory=list)
    missed_turns: list[tuple[TurnKey, int]] = field(factory=list)  # each with the entry that passes it
    stopped: tuple[Step, Attempt] | None = None  # where a preview came to a die that is not rolled yet


class RevisionLoop:
    def __init__(
        self,
        scene: Scene,
        story: Story,
        game: Game,
        force: Container[int],
        before_dice: Callable[[Replayed, Step], None],
    ) -> None:
        """`before_dice` is the last chance to refuse: it is given the entry that needs the first die."""
        self.game, self.outcome = game, Replayed()
        self._scene, self._story, self._force, self._before_dice = scene, story, force, before_dice
        self._redecider = Redecider(scene)
        self._waiting: deque[Step] = deque()
        self._drawn: Counter[Seed] = Counter()
        self._cup = scene.cup  # holds the typed faces that are left
        self.past_known_dice = False
        self._aliases: dict[object, str] = {}  # an id that is no longer made -> the one in its place
        self._last_ender: Commit | None = None
        self._reused: set[int] = set()
        self._end: Place = ()

    def run(self, steps: Iterable[Step], start: Place, present: TurnKey | None) -> None:
        """`present` is the turn to end in. A dry run raises `DiceNeeded` where it cannot go on."""
        waiting = self._waiting
        waiting.extend(steps)
        total = len(waiting)
        # Not the head of the log, so that the same revision made again puts its passes in the same place.
        self._end = (max([start, *(each.place for each in waiting)])[0] + 1,)
        while waiting:
            self._scene.past.progress(max(0, total - len(waiting)), total)
            step = waiting[0]
            step.turn = turn_keeping.next_own_turn(self.game, step)
            if not (turn_keeping.must_wait(self.game, step) and self._play_another_turn(step, present)):
                self._play(waiting.popleft())
        while turn_keeping.is_ahead(self.game, present) and self._pass(self._end):
            pass

    # Turns

    def _play_another_turn(self, step: Step, present: TurnKey | None) -> bool:
        """Deal with the turn that is in the way of this entry's. False if that cannot be done."""
        now = TurnKey.of(self.game)
        assert now is not None and step.turn is not None
        theirs = turn_keeping.played_in(now, self._waiting)
        if now == present and not any(turn_keeping.ends_turn(self.game, each.deed) for each in theirs):
            # The present turn has to come last, so its character waits for the others.
            return self._add_ender(step.place, "turn.delay", {"after": step.turn.acting}) is not None
        if not theirs:
            return self._pass(step.place)
        for each in theirs:
            self._waiting.remove(each)
            each.place = self._story.place_before(step.place)
        self._waiting.extendleft(reversed(theirs))
        return True

    def _pass(self, before: Place) -> bool:
        turn = TurnKey.of(self.game)
        entry = self._add_ender(before, "turn.end", {})
        if entry and turn and turn.acting:
            self.outcome.missed_turns.append((turn, entry))
        return entry is not None

    def _add_ender(self, before: Place, name: str, args: JsonMap) -> int | None:
        gm = self._scene.author if self._scene.is_gm else first_gm(self._scene.state)
        step = Step(self._story.place_before(before), Deed(gm.id, name, args), turn=TurnKey.of(self.game))
        step.how = "passed" if name == "turn.end" else "inserted"
        # What is rolled as the next turn starts was first rolled by the entry that used to start it.
        step.dice_from = self._last_ender
        known = len(self.outcome.versions)
        self._play(step)
        return self.outcome.versions[-1].entry if len(self.outcome.versions) > known else None

    def _split_off_later_turns(self, step: Step, deed: Deed) -> Deed:
        """If another's turn now comes amid those of a `turn.play`, the rest become an entry of their own."""
        later = turn_keeping.turns_to_come(self.game, step)
        if not later:
            return deed
        turns, first = list(later.values()), next(iter(later))
        place = self._story.place_before(self._waiting[0].place if self._waiting else self._end)
        rest = with_turns(deed, turns, first.acting)
        self._waiting.appendleft(Step(place, rest, "inserted", dice_from=step.dice_from, turn=first))
        played = [each for each in turns_of(deed) if each not in turns]
        return with_turns(deed, played, played[0].character if "character" in deed.args else None)

    # One entry

    def _play(self, step: Step) -> None:
        if step.entry is None:
            self._find_earlier_insertion(step)
        if step.stored and turn_keeping.ends_turn(self.game, step.deed):
            self._last_ender = step.dice_from
        in_place = step.stored is not None and step.stored.place == step.place and not step.is_edited
        if in_place and step.before and step.after and _same(self.game, step.before):
            self.game = step.after
            self.outcome.kept.append(step)
        elif turn_keeping.has_lost_its_turn(self.game, step):
            self._drop(step, Refusal("invalid", "The turn that it ended does not come, or is over already"))
        elif step.stored and (step.deed is None or any(step.stored.events(Said))):
            self._keep_undecided(step, step.stored)
        elif step.deed:
            attempt = self._attempt(step, step.deed)
            if not (in_place and self._keep_if_unaffected(step, attempt)):
                self._decide_anew(step, attempt)

    def _find_earlier_insertion(self, step: Step) -> None:
        """Inserting what was inserted here before, and taken back, is that entry again, with its dice."""
        assert step.deed is not None
        for each in self._story.taken_back(step.place):
            deed = each.deed
            if deed is None or each.seq in self._reused or deed.name != step.deed.name:
                continue
            if deed.args.get("character") == step.character and (
                step.how != "passed"
                or (step.turn and step.turn.acting == turn_keeping.whose_turn_ended(each))
            ):
                self._reused.add(each.seq)
                step.entry, step.dice_from = each.seq, self._story.dice_holder(each.seq, each)
                return

    def _number(self, step: Step) -> int:
        return step.entry or self._scene.seq + len(self.outcome.versions)

    def _attempt(self, step: Step, deed: Deed) -> Attempt:
        return self._redecider.attempt(step, deed, self.game, self._number(step))

    def _keep_if_unaffected(self, step: Step, attempt: Attempt) -> bool:
        stored = step.stored
        assert stored is not None
        if attempt.is_whole and outcome_of(attempt.scene.emitted) == outcome_of(stored.emitted):
            read, changed = read_and_changed(attempt.scene.game)
            # If it now reads something else it needs a new version, or an undo would miss a dependent.
            if {*stored.read, *stored.changed}.issuperset(read) and {*stored.changed}.issuperset(changed):
                self.game = attempt.scene.game.untracked()
                self.outcome.kept.append(step)
                return True
        if step.before is None:
            return False
        as_played = self._redecider.attempt(step, attempt.deed, step.before, self._number(step))
        return attempt.agrees_with(as_played) and self._keep(step, stored)

    def _keep(self, step: Step, stored: Commit) -> bool:
        with suppress(LookupError, AssertionError):  # its events name something that is not there
            self.game = fold(self.game, [stored])
            self.outcome.kept.append(step)
            return True
        return False

    def _keep_undecided(self, step: Step, stored: Commit) -> None:
        """Talk, and an entry whose command is lost, can only stand as they are or go."""
        was = step.before or self.game
        moved = [(name, key) for name, key in self.game.differences(was) if key]
        differing = [
            f"{n}/{k}" for n, k in moved if self.game.facets.get(n, {}).get(k) != was.facets.get(n, {}).get(k)
        ]
        affected = Subjects(differing).overlaps([*stored.read, *stored.changed])
        if (affected and step.entry not in self._force) or not self._keep(step, stored):
            self._drop(step, Refusal("rule", "Its text was withdrawn, so it cannot be decided again"))

    def _decide_anew(self, step: Step, attempt: Attempt) -> None:
        deed = attempt.deed
        aliased = {
            name: self._aliases.get(each, each) if type(each) is str else each
            for name, each in deed.args.items()
        }
        if attempt.refusal and aliased != deed.args:
            attempt = self._attempt(step, evolve(deed, args=aliased))
        if attempt.refusal and (step.entry in self._force or (step.named and self._scene.anyway)):
            attempt = self._attempt(step, evolve(attempt.deed, anyway=True))
            if attempt.is_whole and Labelled("override") not in (each for each, _ in attempt.scene.emitted):
                attempt.scene.emit(Labelled("override"), widest(to for _, to in attempt.scene.emitted))
        if attempt.needs_dice:
            attempt = self._roll(step, attempt)
        if attempt.refusal:
            self._drop(step, attempt.refusal)
        else:
            self._record(step, attempt)

    def _roll(self, step: Step, stopped: Attempt) -> Attempt:
        if not self.past_known_dice:
            self.past_known_dice = True
            self._before_dice(self.outcome, step)
        cup, attempt = self._cup.for_another_commit(self._drawn.copy()), stopped
        cup.real.step = (cup.real.step or 0) + 1
        if cup.real.listing or not self._scene.dry_run:
            attempt = self._redecider.attempt(step, stopped.deed, self.game, self._number(step), cup)
        if attempt.needs_dice:
            self.outcome.stopped = step, attempt
            raise DiceNeeded
        if attempt.refusal and not (cup.drew or self._drawn):
            raise attempt.refusal  # a typed face that the die cannot show
        if not attempt.refusal:
            self._cup = cup
            self._drawn.update(cup.seeds_drawn_on)
        return attempt

    def _drop(self, step: Step, refusal: Refusal) -> None:
        # Once a die is drawn the revision must commit, whatever becomes of its later edits.
        if step.named and not self._drawn:
            raise refusal
        self.outcome.dropped.append((step, refusal))

    def _record(self, step: Step, attempt: Attempt) -> None:
        entry, stored, emitted = self._number(step), step.stored, list(attempt.scene.emitted)
        audience = widest(to for _, to in emitted)
        if step.dice_from:
            late = attempt.scene.authority.late
            amended = Amended(step.dice_from.seq, late)
            emitted.append(AddressedEvent(amended, narrowest(step.dice_from.audience, audience)))
        if stored and stored.seq in self._scene.table.withdrawn:
            withdrawn = TextWithdrawn(self._scene.seq + len(self.outcome.versions))
            emitted.append(AddressedEvent(withdrawn, audience))
        how = "passed" if stored and turn_keeping.is_pass(stored) else step.how
        placed = EntryPlaced(entry, step.place, attempt.deed.seat, how, pending=True)
        read, changed = read_and_changed(attempt.scene.game)
        self.game = attempt.scene.game.untracked()
        # The scene's deed, since `turn.play` writes what it chose to do into its own.
        deed = self._split_off_later_turns(step, attempt.scene.authority.deed or attempt.deed)
        draft = Draft(deed, [*emitted, AddressedEvent(placed, audience)], read, changed)
        self.outcome.versions.append(Version(step, entry, draft, attempt.result, attempt.scene.cup.drew))
        if stored:  # such as rounds that now go onto a stack that an inserted entry began
            now = ids_made(emitted)
            by_name = {each[1:]: each.id for each in now}
            gone = (each for each in ids_made(stored.emitted) if each not in now)
            self._aliases |= {each.id: by_name[each[1:]] for each in gone if each[1:] in by_name}


def _same(one: Game, other: Game) -> bool:
    """Equal maps may still differ in their order, which a rule can read: the first weapon in hand, say."""
    if one.facets != other.facets:
        return False
    return all(
        repr(one.facets[name][key]) == repr(other.facets[name][key])
        if key
        else [*one.facets[name]] == [*other.facets[name]]
        for name, key in sorted(one.differences(other), key=itemgetter(1))
    )
