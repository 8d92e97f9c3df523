"""What the typed commands are built on."""

from collections.abc import Sequence
from typing import Any, Protocol

from rollbook_events.plain import JsonMap


class _Seat(Protocol):
    async def command(
        self, name: str, args: JsonMap, *, faces: Sequence[int], anyway: bool, typed: Sequence[JsonMap]
    ) -> Any: ...


class Sender:
    def __init__(
        self, client: _Seat, *, faces: Sequence[int] = (), anyway: bool = False, typed: Sequence[JsonMap] = ()
    ) -> None:
        """The options are those of `Client.command`, and go with each command."""
        self._client, self._faces, self._anyway, self._typed = client, faces, anyway, typed

    async def _send(self, name: str, args: JsonMap) -> Any:
        return await self._client.command(
            name, args, faces=self._faces, anyway=self._anyway, typed=self._typed
        )
