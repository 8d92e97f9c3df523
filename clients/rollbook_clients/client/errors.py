"""What can go wrong."""

from rollbook_events.frames import Error
from rollbook_events.refusal import Code


class RollbookError(Exception):
    pass


class Disconnected(RollbookError):
    """The server cannot be reached, or the client was closed."""


class Refused(RollbookError):
    """The server said no. `anyway` says that this seat may override it."""

    def __init__(self, error: Error) -> None:
        super().__init__(error["message"])
        self.code: Code = error["code"]
        self.message = error["message"]
        self.seqs = list(error.get("seqs", ()))
        self.anyway = error.get("anyway", False)
