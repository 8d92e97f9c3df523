"""Setting up a seat's alerts. These are queries, because their secrets must stay out of the log."""

from typing import Annotated, Literal, TypedDict

from attrs import frozen

from rollbook_domain.engine.commands import PLAYERS, LogQuery, Nothing, query
from rollbook_events.bounds import Length

Service = Literal["discord", "ntfy"]
Pasted = Annotated[str, Length(500)]


class AlertStatus(TypedDict):
    offered: bool  # false if the host has turned alerts off
    ntfy_server: str
    service: Service | None  # null until it is set up
    always: bool
    stopped: str | None  # why no more are sent


@query("alerts", PLAYERS)
@frozen
class ReadAlerts(LogQuery):
    """How this seat is told of its turn, a called check or a whisper. Its secrets are never given back."""

    RESULT = AlertStatus


@query("alerts.set", PLAYERS)
@frozen
class SetAlerts(LogQuery):
    """Send this seat's alerts to a `discord` webhook (its URL, or `ID/TOKEN`) or an `ntfy` topic.

    With neither, they are off. They go only while the seat is not connected, unless `always`.
    `mention` is the id of a Discord user to ping.
    """

    RESULT = AlertStatus
    discord: Pasted = ""
    ntfy: Pasted = ""
    mention: Pasted = ""
    always: bool = False


@query("alerts.test", PLAYERS)
@frozen
class TryAlerts(LogQuery):
    """Send this seat one alert now. If the service does not take it, the refusal says why."""

    RESULT = Nothing
