"""`rollbook export` and `import`: moving a table's log over the websocket, a piece at a time."""

import asyncio
import json
import sys
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, Any

from typer import Option

from rollbook_clients.cli.connection_options import Data, Key, Token, Url, host_key, server_url, url_and_token
from rollbook_clients.cli.errors import CommandError
from rollbook_clients.cli.files import ExportFile, PlayerSafe, Session, format_of, reading, writing
from rollbook_clients.client import Host, Refused
from rollbook_clients.client.links import seat_link
from rollbook_clients.client.transport import Transport
from rollbook_domain.audit.export import require_gm_export
from rollbook_domain.audit.queries import Format
from rollbook_domain.audit.verify import header_of
from rollbook_events.plain import JsonMap
from rollbook_server.handlers.files import RereadableFile

Progress = Callable[[int], None]


@contextmanager
def _progress_bar(label: str) -> Iterator[Progress]:
    from rich import console, progress  # slow to import

    with progress.Progress(
        console=console.Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(label, total=100)
        yield lambda percent: bar.update(task, completed=percent)


async def _query(transport: Transport, name: str, args: JsonMap) -> Any:
    await transport.send(transport.encode({"type": "query", "id": name, "name": name, "args": args}))
    while (frame := await transport.receive())["type"] not in ("result", "error"):
        pass
    if frame["type"] == "error":
        raise Refused(frame)
    return frame["result"]


async def download(url: str, token: str, args: JsonMap, into: IO[bytes], progress: Progress) -> Any:
    """Uses a Transport and not a Client, which would reconnect: an export ends with its connection."""
    transport = await Transport.open(url, "msgpack")
    try:
        await transport.exchange({"type": "hello", "token": token})
        begun = await _query(transport, "export.start", args)
        while True:
            piece = await _query(transport, "export.next", {})
            into.write(piece["text"].encode())
            progress(piece["percent"])
            if piece["last"]:
                return begun
    finally:
        await transport.close()


def export(
    out: Annotated[Path, Option(help="The file to write.")],
    url: Url = None,
    token: Token = None,
    kind: Annotated[
        Format | None, Option("--format", help="By default, as --out ends (.md, .csv, .html), or else jsonl.")
    ] = None,
    session: Session = None,
    player_safe: PlayerSafe = False,
) -> None:
    """Save all that a seat may see of its table. For a GM or a player, this first reveals the dice."""
    args = {"format": kind or format_of(out) or "jsonl", "session": session, "player_safe": player_safe}
    with writing(out) as file, _progress_bar("Exporting") as progress:
        begun = asyncio.run(download(*url_and_token(url, token), args, file, progress))
    print(f"Wrote {out}, up to {begun['seq']}:{begun['hash']}", file=sys.stderr)


async def upload(url: str, key: str, name: str | None, source: RereadableFile, progress: Progress) -> Any:
    async with Host(url, key) as host:
        step = await host.call("import.start", {"size": source.size, "name": name})
        pieces = source()
        while "token" not in step:
            step = await host.call("import.next", {"data": b64encode(next(pieces, b"")).decode()})
            progress(step["percent"])
        return step


def import_(
    file: ExportFile,
    url: Url = None,
    key: Key = None,
    data: Data = None,
    name: Annotated[str | None, Option(help="A new name for the table.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the table and the GM's token as JSON.")] = False,
) -> None:
    """Make a new table from a GM's export, with new tokens and new dice. It appears whole or not at all."""
    with reading(file) as source, _progress_bar("Importing") as progress:
        require_gm_export(header_of(source), "An import")
        try:
            done = asyncio.run(upload(server_url(url), host_key(key, data), name, source, progress))
        except Refused as fault:
            raise CommandError(
                fault.message if fault.code == "unauthorized" else f"{file}: {fault.message}"
            ) from None
    if as_json:
        print(json.dumps({"table": done["table"], "token": done["token"]}))
    else:
        link = seat_link(server_url(url), done["token"])
        print(f"Imported as table {done['table']}. The GM's link:\n{link}")
        print("Every seat has a new link, which the GM can hand out from the table.")
