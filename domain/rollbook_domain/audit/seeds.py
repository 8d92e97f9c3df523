"""Following the dice seeds through an export: each is committed, used, and then revealed."""

from attrs import define, field

from rollbook_domain.audit.lines import Malformed
from rollbook_domain.engine.seeds import seed_hash
from rollbook_events.dice import Seed, SeedRevealed, SeedsCommitted


@define
class Seeds:
    """Gathered on the first pass, since a seed is logged only after its rolls."""

    gm: bool
    revealed: dict[tuple[int, Seed], bytes] = field(factory=dict)
    stranded: set[int] = field(factory=set)  # generations left unrevealed by a fork or an import
    _current: SeedsCommitted | None = None

    @property
    def generation(self) -> int:
        return self._current.generation if self._current else 0

    def commit(self, seeds: SeedsCommitted, *, copied: bool) -> None:
        if seeds.generation != self.generation + 1:
            raise Malformed("commits dice seeds out of turn")
        owed: tuple[Seed, ...] = ("open", "secret") if self.gm else ("open",)
        if self._current and any((self.generation, which) not in self.revealed for which in owed):
            if not copied:
                raise Malformed("replaces a dice seed without revealing it")
            self.stranded.add(self.generation)
        self._current = seeds

    def reveal(self, revealed: SeedRevealed) -> None:
        if self._current is None or revealed.generation != self.generation:
            raise Malformed("reveals a dice seed that is not in use")
        try:
            seed = bytes.fromhex(revealed.seed)
        except ValueError:
            seed = b""
        if seed.hex() != revealed.seed or seed_hash(seed) != getattr(self._current, revealed.which):
            raise Malformed("reveals a dice seed that is not the one committed")
        self.revealed[self.generation, revealed.which] = seed
