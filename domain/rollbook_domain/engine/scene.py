"""A scene: one command being decided. Events apply as they are emitted, so later rules see earlier ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from attrs import evolve

from rollbook_domain.engine.cup import Cup
from rollbook_domain.engine.drafts import HistoryChange
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.ids import Ids
from rollbook_domain.engine.log_window import LogWindow
from rollbook_domain.engine.notation import parse
from rollbook_domain.engine.real_dice import Occasion
from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.engine.staleness import check_fresh
from rollbook_domain.engine.state import State
from rollbook_domain.engine.subjects import subjects_of
from rollbook_domain.engine.table import Seat, Table
from rollbook_events.audience import EVERYONE, GMS, Audience, narrowest
from rollbook_events.commit import AddressedEvent, Deed
from rollbook_events.dice import Die, RollMade, Seed
from rollbook_events.event import Event
from rollbook_events.refusal import Refusal
from rollbook_events.table import Label, RuleOverridden


class Authority(NamedTuple):
    """On whose say a command is decided."""

    author: Seat  # who sent it
    anyway: bool = False  # the GM overrides the rules that would refuse it
    seen: int | None = None  # the last commit that its sender had seen
    deed: Deed | None = None  # in a revision or an approval, the command that is really decided
    vouched: bool = False  # its arguments were accepted once, so they may be ones that only a GM can give
    late: bool = False  # it was an amend of release 0.1, decided after its turn had passed


class Scene:
    def __init__(
        self,
        state: State,
        author: Seat,
        *,
        past: LogWindow | None = None,
        cup: Cup | None = None,
        ids: Ids | None = None,
        entry: int | None = None,
        seen: int | None = None,
        anyway: bool = False,
    ) -> None:
        """With no cup it is a dry run, which stops at the first die. `entry` is for one decided again."""
        self.state = state
        self.game = state.game.draft(entry or state.seq + 1)
        self.past = past or LogWindow(state)
        self.cup = cup or Cup()
        self.authority = Authority(author, anyway, seen)
        self.emitted: list[AddressedEvent] = []
        self.labels: dict[Label, Audience] = {}  # label -> the widest audience allowed
        self.history = HistoryChange()
        self.own_modifier = 0  # a player's, until the roll that it is for shows it
        self._ids = ids or Ids(b"")
        self._watched: list[str] = []
        self._onlookers: Audience = EVERYONE
        self._purpose_ending = ""

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def seq(self) -> int:
        return self.state.seq + 1

    @property
    def author(self) -> Seat:
        return self.authority.author

    @property
    def seat(self) -> Seat:
        """Who it is decided for: the author, or in a revision or an approval, the seat that first sent it."""
        deed = self.authority.deed
        return self.table.seats[deed.seat] if deed else self.authority.author

    @property
    def is_gm(self) -> bool:
        return self.authority.author.role == "gm"

    @property
    def anyway(self) -> bool:
        return self.authority.anyway

    @property
    def dry_run(self) -> bool:
        return self.cup.keyring is None

    @property
    def keyring(self) -> Keyring:
        """Blank in a dry run, so that previewing `dice.reveal` cannot show the real seeds."""
        return self.cup.keyring or Keyring(b"")

    def emit(self, event: Event, to: Audience) -> None:
        self.emitted.append(AddressedEvent(event, to))
        self.game.apply(event)

    def label(self, label: Label, at_most: Audience = EVERYONE) -> None:
        """Mark the commit as one that the GM had a hand in, for those who see it, up to `at_most`."""
        self.labels[label] = at_most

    def rule(self, holds: object, otherwise: str) -> None:
        """A rule of the game, which the GM may override. What follows must cope with that."""
        if not holds:
            if not self.anyway:
                raise Refusal("rule", otherwise)
            self.label("override")
            self.emit(RuleOverridden(otherwise), GMS)

    @property
    def trusted(self) -> bool:
        """Whether these arguments are a GM's, or were already accepted once."""
        return self.is_gm or self.authority.vouched

    def gm_only(self, what: str) -> None:
        if not self.trusted:
            raise Refusal("forbidden", f"Only the GM may {what}")

    def was_amended(self, argument: str) -> bool:
        """Whether this argument was set after the fact, and so is not the seat's own."""
        return self.authority.deed is not None and argument in self.authority.deed.amended

    def new_id(self, kind: str = "", name: str = "", in_use: Callable[[str], bool] | None = None) -> str:
        """Decided again, it gets the id that an event of its own `made` under this kind and name."""
        return self._ids.next(kind, name, in_use)

    def trial(self, *, anyway: bool = False, cup: Cup | None = None) -> "Scene":
        """A dry run from the same state, whose events go nowhere."""
        return Scene(
            self.state, self.author, past=self.past, cup=cup, seen=self.authority.seen, anyway=anyway
        )

    def decide_for(self, deed: Deed, *, vouched: bool = False, late: bool = False) -> None:
        """From here on, decide for the deed's seat, on the authority of this scene's author."""
        self.authority = self.authority._replace(deed=deed, anyway=deed.anyway, vouched=vouched, late=late)

    def rebase(self, game: Game, change: HistoryChange) -> None:
        """Go on from the game that a change of history leaves."""
        self.game, self.history = game.draft(self.seq), change

    def include(self, emitted: Iterable[AddressedEvent]) -> None:
        """Add events that the game has been through already."""
        self.emitted += emitted

    def try_to(self, work: Callable[[], object]) -> Refusal | None:
        """Do one part of a command. If that is refused before its first die, only what it read remains."""
        game, emitted, typed = self.game, len(self.emitted), len(self.cup.typed)
        before = game.facets.copy(), game.write_set.copy(), self.labels.copy(), self.own_modifier
        try:
            work()
        except Refusal as refusal:
            rolled = any(type(each) is RollMade for each, _ in self.emitted[emitted:])
            if rolled or len(self.cup.typed) < typed or refusal.code == "stale":
                raise
            game.facets, game.write_set, self.labels, self.own_modifier = before
            del self.emitted[emitted:]
            return refusal.with_traceback(None)
        return None

    @contextmanager
    def purposes_ending(self, ending: str) -> Iterator[None]:
        """Keep the dice of one part of a command apart from those of another part with the same purposes."""
        outer, self._purpose_ending = self._purpose_ending, ending
        try:
            yield
        finally:
            self._purpose_ending = outer

    @property
    def onlookers(self) -> Audience:
        """The widest audience that a roll may have just now."""
        return self._onlookers

    @contextmanager
    def rolling_before(self, onlookers: Audience) -> Iterator[None]:
        """Limit who sees the dice rolled at or for someone else, which would give them away if hidden."""
        outer, self._onlookers = self._onlookers, onlookers
        try:
            yield
        finally:
            self._onlookers = outer

    def roll(
        self,
        formula: str,
        purpose: str,
        to: Audience,
        *,
        by: tuple[str, str] | None = None,
        about: str = "",
        judge: Callable[[int], str] | None = None,
        words: str = "",
        judge_dice: Callable[[int, Sequence[Die]], str] | None = None,
    ) -> RollMade:
        """Roll and log it. `by` is a character's id and name; `judge` puts the total into words.

        `judge_dice` does the same, where the faces matter too.
        A revision hands dice back by `purpose`, so keep targets and other arguments out of it.
        """
        notation, to = parse(formula), narrowest(to, self._onlookers)
        purpose += self._purpose_ending
        if not self.cup.used:
            self.check_fresh()
        seed: Seed = "open" if to is EVERYONE else "secret"
        character, name = by or ("", self.seat.name)
        occasion = Occasion(purpose, f"{name}: {about or notation.formula}", to, self.emitted)
        dice, rolled = self.cup.roll(notation, occasion, seed, forgiving=self._refusing_would_tell())
        outcome = (
            judge(rolled.total) if judge else {True: "success", False: "failure", None: ""}[rolled.success]
        )
        outcome = judge_dice(rolled.total, dice) if judge_dice else outcome
        own, self.own_modifier = self.own_modifier, 0
        made = RollMade(
            purpose, notation.formula, dice, rolled.total, about, outcome, character, name, words, own
        )
        self.emit(made, to)
        return made

    def rejudge(self, made: RollMade, outcome: str) -> None:
        """Reword the outcome of one of this command's rolls, where a later die has overturned it."""
        place = next(place for place, (each, _) in enumerate(self.emitted) if each is made)
        self.emitted[place] = AddressedEvent(evolve(made, outcome=outcome), self.emitted[place][1])

    def may_roll(self, formula: str, purpose: str, about: str, times: int = 1) -> None:
        """Before the first die, name a roll that hangs on a secret, so that a player can type its dice ahead.

        The player is shown this, so it must not hang on the secret itself.
        """
        if self.cup.real.listing:
            occasion = Occasion(purpose + self._purpose_ending, about, EVERYONE, self.emitted)
            self.cup.want(parse(formula), occasion, times, perhaps=True)

    def _refusing_would_tell(self) -> bool:
        """Refusing a damage die would tell a player, off the record, that their roll beat a secret number."""
        if self.authority.vouched or not (self.cup.typed and self.cup.used):
            return False
        return not all(self.seat.viewer.sees(audience) for _, audience in self.emitted)

    def watch(self, subject: str) -> None:
        """Make the command stale if this subject has changed, though the command does not read it."""
        self._watched.append(subject)

    def check_fresh(self) -> None:
        """Refuse if another seat has since moved the turn, or struck or restored what was read so far."""
        seen, recent = self.authority.seen, self.table.invalidations
        if seen is not None and recent and recent[-1].seq > seen:
            touched = [*subjects_of(self.game.read_set), *subjects_of(self.game.write_set), *self._watched]
            check_fresh(recent, self.author.id, seen, touched)
