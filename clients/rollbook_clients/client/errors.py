"""The client's exceptions, with a class for each error code that a caller can act on."""

from rollbook_events.frames import Error
from rollbook_events.refusal import Code


class RollbookError(Exception):
    pass


class Disconnected(RollbookError):
    """The server cannot be reached, or the client was closed. A command that was waiting may have applied."""


class Refused(RollbookError):
    """The server refused the call. If `anyway` is true, this seat may override the refusal."""

    def __init__(self, error: Error) -> None:
        super().__init__(error["message"])
        self.code: Code = error["code"]
        self.message = error["message"]
        self.seqs = list(error.get("seqs", ()))
        self.anyway = error.get("anyway", False)
        self.wait_ms = error.get("wait_ms")  # set by the rate limit: retry after this long


class Invalid(Refused):
    """The name or the args are malformed."""


class Unauthorized(Refused):
    """The token or the host key is wrong, or has been revoked."""


class Forbidden(Refused):
    """This seat is not allowed to do it."""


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


def refused_locally(code: Code, message: str) -> Refused:
    """The refusal for a frame that is never sent, because the server's error would carry no id."""
    return refused({"type": "error", "code": code, "message": message})
