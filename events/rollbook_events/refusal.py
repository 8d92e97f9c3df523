"""`Refusal`: the exception for anything that a client asks and may not have."""

from typing import Literal

Code = Literal[
    "invalid",
    "unauthorized",
    "forbidden",
    "not_found",
    "rule",
    "stale",
    "has_dependents",
    "limit",
    "unavailable",
    "internal",
]


class Refusal(Exception):
    """Says what was wrong and what would work. `seqs` names the commits in the way, if any."""

    def __init__(self, code: Code, message: str, seqs: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.code: Code = code
        self.message = message
        self.seqs = seqs
