"""The options that say which server to connect to, and with which token or host key."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

from rollbook_clients.cli.errors import CommandError
from rollbook_clients.client.links import token_in
from rollbook_server.settings import Settings, default_data_folder

Url = Annotated[
    str | None, Option(envvar="ROLLBOOK_URL", help="The server, or a seat's link. Default: this machine.")
]
Token = Annotated[str | None, Option(envvar="ROLLBOOK_TOKEN", help="A seat's token, or its link.")]
Key = Annotated[str | None, Option(envvar="ROLLBOOK_HOST_KEY", help="The host key.")]
Data = Annotated[
    Path | None, Option(envvar="ROLLBOOK_DATA", help="The server's data folder, to read the host key from.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def server_url(url: str | None) -> str:
    return url or f"ws://127.0.0.1:{os.environ.get('ROLLBOOK_PORT') or Settings().port}/ws"


def url_and_token(url: str | None, token: str | None) -> tuple[str, str]:
    """The server and the token. A link holds both, and will do for either."""
    linked = token_in(token or "")
    given = {token_in(url or "") or "", linked or (token or "").strip()} - {""}
    if not given:
        raise CommandError("Give a seat's link with --url, or its token with --token")
    if len(given) > 1:
        raise CommandError("The link in --url and the --token (or ROLLBOOK_TOKEN) are for different seats")
    return server_url(url or (token if linked else None)), given.pop()


def host_key(key: str | None, data: Path | None) -> str:
    from rollbook_server.process.host_key import saved_key  # slow to import

    folder = data.expanduser() if data else default_data_folder()
    found = (key or "").strip() or saved_key(folder)
    if not found:
        raise CommandError(
            f"There is no host key in {folder}. Give --key, ROLLBOOK_HOST_KEY or the server's --data"
        )
    return found
