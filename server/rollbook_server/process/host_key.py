"""The host key: given in the environment, or made at first start and kept with the data."""

import logging
import os
import secrets
from contextlib import suppress
from pathlib import Path

from rollbook_server.settings import Settings
from rollbook_server.store import Store

log = logging.getLogger(__name__)


def saved_key(data: Path) -> str | None:
    with suppress(OSError, UnicodeError):
        return (data / "host-key").read_text().strip() or None
    return None


async def resolve_host_key(settings: Settings, store: Store) -> str:
    """The stored key wins, so that all processes on a store agree.

    The file is a copy for the command line.
    """
    if settings.host_key:
        return settings.host_key.strip()
    saved = saved_key(settings.data)
    key = await store.host_key(saved or secrets.token_hex(16))
    if key != saved:
        try:
            settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
            with os.fdopen(os.open(settings.data / "host-key", flags, 0o600), "w") as file:
                file.write(key + "\n")
        except OSError as error:
            log.warning("The host key could not be written to the data folder: %s", error.strerror)
    return key
