"""A scene: one command being decided. Events apply as they are emitted, so later rules see earlier ones."""

from base64 import b32encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from rollbook_domain.dice.cup import Cup
from rollbook_domain.dice.seeds import Keyring
from rollbook_domain.engine.state import Past, State
from rollbook_domain.engine.subjects import Subjects, subjects_of
from rollbook_domain.engine.table import UPSETS_KEPT, Seat
from rollbook_domain.notation import parse
from rollbook_events.audience import EVERYONE, GMS, Audience, narrowest
from rollbook_events.commit import Commit, Deed, Told
from rollbook_events.dice import RollMade, Seed
from rollbook_events.event import Event
from rollbook_events.refusal import Refusal
from rollbook_events.table import Label, RuleOverridden


class Scene:
    def __init__(
        self,
        state: State,
        author: Seat,
        *,
        past: Past | None = None,
        keyring: Keyring | None = None,
        cup: Cup | None = None,
        entropy: bytes = b"",
        seen: int | None = None,
        anyway: bool = False,
    ) -> None:
        """With no cup it is a rehearsal, which stops at the first die."""
        self.state = state
        self.table = state.table
        self.seq = state.seq + 1
        self.game = state.game.draft(self.seq)
        self.system = state.game.system
        self.past = past or Past(state)
        self.keyring = keyring or Keyring(b"")
        self.rehearsal = cup is None
        self.cup = cup or Cup()
        self.author = author  # who sent the command
        self.seat = author  # who it is decided for: in an amend or an approval, the first seat
        self.is_gm = author.role == "gm"
        self.seen = seen
        self.anyway = anyway
        self.deed: Deed | None = None
        self.amending = False
        self.late = False  # amending something whose turn has passed
        self.told: list[Told] = []
        self.labels: dict[Label, Audience] = {}  # each with the most who may be told
        self.toggled: list[Commit] = []  # what this commit strikes or restores
        self.dependents: list[Commit] = []  # those among them that were not asked for by name
        self.watched: list[str] = []  # subjects that make it stale, besides those it reads
        self.onlookers: Audience = EVERYONE  # the most who may see a roll just now
        self._entropy = entropy
        self._ids = 0

    def emit(self, event: Event, to: Audience) -> None:
        self.told.append(Told(event, to))
        self.game.apply(event)

    def rule(self, holds: object, otherwise: str) -> None:
        """A rule of the game, which the GM may override. What follows must cope with that."""
        if not holds:
            if not self.anyway:
                raise Refusal("rule", otherwise)
            self.labels["override"] = None
            self.emit(RuleOverridden(otherwise), GMS)

    @property
    def trusted(self) -> bool:
        """Whether these arguments are a GM's, or were already accepted once."""
        return self.is_gm or self.amending

    def gm_only(self, what: str) -> None:
        if not self.trusted:
            raise Refusal("forbidden", f"Only the GM may {what}")

    def new_id(self) -> str:
        self._ids += 1
        return b32encode(sha256(b"id %d " % self._ids + self._entropy).digest()[:10]).decode()[:10].lower()

    @contextmanager
    def rolling_before(self, onlookers: Audience) -> Iterator[None]:
        """For dice rolled at or for someone else, which would give them away if they are hidden."""
        outer, self.onlookers = self.onlookers, onlookers
        try:
            yield
        finally:
            self.onlookers = outer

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
    ) -> RollMade:
        """Roll and log it. `by` is a character's id and name; `judge` puts the total into words.

        An amend hands dice back by `purpose`, so keep targets and other arguments out of it.
        """
        notation, to = parse(formula), narrowest(to, self.onlookers)
        if not self.cup.used:
            self.check_fresh()
        seed: Seed = "open" if to is EVERYONE else "secret"
        dice, rolled = self.cup.roll(notation, purpose, seed, forgiving=self._refusing_would_tell())
        outcome = (
            judge(rolled.total) if judge else {True: "success", False: "failure", None: ""}[rolled.success]
        )
        character, name = by or ("", self.seat.name)
        made = RollMade(purpose, notation.formula, dice, rolled.total, about, outcome, character, name, words)
        self.emit(made, to)
        return made

    def _refusing_would_tell(self) -> bool:
        """Refusing a damage die would tell a player, off the record, that their roll beat a secret number."""
        if self.amending or not (self.cup.typed and self.cup.used):
            return False
        return not all(self.seat.viewer.sees(audience) for _, audience in self.told)

    def check_fresh(self) -> None:
        """Refuse if another seat has since moved the turn, or struck or restored what was read so far."""
        seen, upsets = self.seen, self.table.upsets
        if seen is None or not upsets or upsets[-1].seq <= seen:
            return
        read = [*subjects_of(self.game.trail), *subjects_of(self.game.changed), *self.watched]
        if not read:
            return
        if len(upsets) == UPSETS_KEPT and upsets[0].seq > seen + 1:
            raise Refusal("stale", "The game has moved on a long way since you saw it. Look again first")
        for upset in upsets:
            if upset.seq > seen and upset.seat != self.author.id and Subjects(upset.subjects).overlaps(read):
                what = (
                    "Something that this rests on was undone or redone"
                    if upset.by_history
                    else "The turn moved"
                )
                raise Refusal("stale", f"{what} after you sent it. Look again, and resend if it still fits")
