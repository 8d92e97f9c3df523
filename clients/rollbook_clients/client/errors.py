"""What can go wrong. Each of the protocol's error codes has its class."""

from rollbook_events.frames import Error
from rollbook_events.refusal import Code


class RollbookError(Exception):
    pass


class Disconnected(RollbookError):
    """The server cannot be reached, or the client was closed. A command that was waiting may have applied."""


class Refused(RollbookError):
    """The server said no. `anyway` says that this seat may override it."""

    def __init__(self, error: Error) -> None:
        super().__init__(error["message"])
        self.code: Code = error["code"]
        self.message = error["message"]
        self.seqs = list(error.get("seqs", ()))
        self.anyway = error.get("anyway", False)
        self.wait_ms = error.get("wait_ms")  # if it only came too fast


class Invalid(Refused):
    """The name or the args are malformed."""


class Unauthorized(Refused):
    """The token or the key opens nothing, or no longer does."""


class Forbidden(Refused):
    """It is not for this seat."""


class NotFound(Refused):
    """It names something that does not exist, or that this seat cannot see."""


class AgainstTheRules(Refused):
    """The game forbids it."""


class Stale(Refused):
    """The game has moved on since what the sender had seen."""


class HasDependents(Refused):
    """The commits in `seqs` depend on the one to be struck."""


class OverLimit(Refused):
    """It is too large, or came too soon."""


_BY_CODE: dict[str, type[Refused]] = {
    "invalid": Invalid,
    "unauthorized": Unauthorized,
    "forbidden": Forbidden,
    "not_found": NotFound,
    "rule": AgainstTheRules,
    "stale": Stale,
    "has_dependents": HasDependents,
    "limit": OverLimit,
}


def refused(error: Error) -> Refused:
    return _BY_CODE.get(error["code"], Refused)(error)


def unsendable(code: Code, message: str) -> Refused:
    """For a frame that the server could not even answer by its id."""
    return refused({"type": "error", "code": code, "message": message})
