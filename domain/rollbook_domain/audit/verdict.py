"""What verifying finds: a sound export and its counts, or the first fault."""

from collections.abc import Mapping
from enum import IntEnum

from attrs import frozen

from rollbook_domain.audit.format import Header
from rollbook_events.names import listed
from rollbook_events.refusal import Refusal

SEQS_NAMED = 10


class DieStatus(IntEnum):
    """How far a die can be checked. A roll's status is the highest among its dice."""

    VERIFIED = 0
    UNREVEALED = 1
    WITHHELD = 2
    TYPED = 3


class BadCommit(Refusal):
    def __init__(self, seq: int, cause: str) -> None:
        super().__init__("invalid", f"The export is damaged at seq {seq}: that commit {cause}", (seq,))
        self.seq = seq


@frozen
class Verdict:
    header: Header
    rolls: Mapping[DieStatus, int]
    withheld_commits: int  # withheld whole
    stranded_rolls: int  # among the unrevealed: their seeds stayed behind at an import
    raced_commits: int  # rolled on a seed that was committed after what the sender had seen
    first_raced: tuple[int, ...]

    @property
    def counts(self) -> str:
        rolls = self.rolls
        return (
            f"{rolls[DieStatus.VERIFIED]:,} verified, {rolls[DieStatus.TYPED]:,} typed in, "
            f"{rolls[DieStatus.WITHHELD]:,} withheld, {rolls[DieStatus.UNREVEALED]:,} not yet revealed"
        )

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.withheld_commits:
            notes.append(f"Commits withheld whole, with any rolls in them: {self.withheld_commits:,}.")
        if self.stranded_rolls:
            notes.append(
                f"Rolls whose seeds an imported file left unrevealed: {self.stranded_rolls:,}. "
                "Only the table that it came from can reveal them."
            )
        if self.raced_commits:
            more = self.raced_commits - len(self.first_raced)
            seqs = listed([*(f"#{seq}" for seq in self.first_raced), *([f"{more:,} more"] if more else [])])
            notes.append(
                f"The seeds changed after the sender last looked, and before the roll, in {seqs}. "
                "An honest race can do that now and then; a host that picks seeds would do it often."
            )
        return notes
