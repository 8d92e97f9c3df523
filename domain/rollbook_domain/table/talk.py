"""Chat, whispers, and taking words back."""

from attrs import frozen

from rollbook_domain.engine.commands import ANYONE, GM, Command, command
from rollbook_domain.engine.notation import inline_rolls
from rollbook_domain.engine.scene import Scene
from rollbook_domain.table.rolls import read_roll
from rollbook_domain.table.seats import seat_of
from rollbook_events.audience import EVERYONE
from rollbook_events.bounds import Id, Seq, Text
from rollbook_events.chain import canonical
from rollbook_events.commit import Commit
from rollbook_events.history import Amended
from rollbook_events.journal import PageEvent, PageWithdrawn
from rollbook_events.refusal import Refusal
from rollbook_events.table import Said, TextWithdrawn

INLINE_ROLLS = 10
DICE_IN_A_LINE = 4200  # as many as one roll may throw


@command("say", ANYONE)
@frozen
class Say(Command):
    """Talk, or with `to`, whisper to those seats and the GMs. Each `[[1d6]]` in the text is rolled.

    `character` is as for `roll`.
    """

    text: Text
    to: tuple[Id, ...] | None = None
    emote: bool = False
    character: Id | None = None

    def decide(self, scene: Scene) -> None:
        if not self.text.strip():
            raise Refusal("invalid", "There is nothing to say")
        audience, names = EVERYONE, []
        if self.to is not None:
            hearers = [seat_of(scene.table, seat) for seat in dict.fromkeys(self.to)]
            audience = tuple(sorted({scene.seat.id, *self.to}))
            names = [seat.name for seat in hearers] or ["the GM"]
        formulas = [] if scene.seat.role == "spectator" else inline_rolls(self.text)
        if len(formulas) > INLINE_ROLLS:
            raise Refusal("limit", f"One line may hold {INLINE_ROLLS} rolls")
        rolls = [read_roll(scene, formula, self.character) for formula in formulas]
        if sum(dice.most_thrown for each in rolls for dice in each.notation.handfuls) > DICE_IN_A_LINE:
            raise Refusal(
                "limit",
                f"One line may throw {DICE_IN_A_LINE:,} dice, counting all that could explode or reroll",
            )
        scene.emit(Said(tuple(names), self.emote, self.text), audience)
        for each in rolls:
            each.roll(scene, audience)


def _words_of(commit: Commit) -> set[str]:
    return {each["words"].get("text", "") for each in commit.record["events"] if "words" in each}


def _versions(scene: Scene, commit: Commit) -> list[Commit]:
    """The commit as first decided and every later version, since each repeats its label."""
    while earlier := next(commit.events(Amended), None):
        commit = scene.past.commit(earlier.seq)
    versions = {commit.seq: commit}
    for later in scene.past.after(commit.seq) if commit.is_game else ():
        if any(each.seq in versions for each in later.events(Amended)):
            versions[later.seq] = later
    return list(versions.values())


def _repeats(version: Commit, commit: Commit) -> bool:
    """An amend may reword the text. Any earlier wording goes with it, and a later one that holds it."""
    if version.seq <= commit.seq:
        return bool(_words_of(version))
    return any(words in later for words in _words_of(commit) if words for later in _words_of(version))


def _withdraw_draft(scene: Scene, page_id: str, seq: int) -> None:
    """A page's draft goes with its copies and the drafts before it. With its newest, the page goes."""
    page = scene.table.pages[page_id]
    scene.emit(PageWithdrawn(page.id, next((each for each in page.drafts if each > seq), None)), page.told)


@command("text.withdraw", GM)
@frozen
class WithdrawText(Command):
    """Stop serving a commit's chat text, labels and reasons. The chain still verifies. This is final."""

    seq: Seq

    def decide(self, scene: Scene) -> None:
        commit = scene.past.commit(self.seq)
        if self.seq in scene.table.withdrawn or not _words_of(commit):
            raise Refusal("invalid", f"#{self.seq} has no chat text, label or reason to withdraw")
        if (written := next(commit.events(PageEvent), None)) and written.page in scene.table.pages:
            _withdraw_draft(scene, written.page, self.seq)
            return
        words = _words_of(commit)
        copies = {each.seq: each for each in _versions(scene, commit) if _repeats(each, commit)}
        # The command of the revision that made a version may hold the words too, among its edits.
        for version in [each for each in copies.values() if each.pending]:
            revision = next(each for each in scene.past.after(version.seq) if not each.pending)
            sent = canonical(revision.record["command"].get("args", {}))
            if any(canonical(each)[1:-1] in sent for each in words if each):
                copies[revision.seq] = revision
        for seq, each in copies.items():
            if seq not in scene.table.withdrawn:
                scene.emit(TextWithdrawn(seq), each.audience)
