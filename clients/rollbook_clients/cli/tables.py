"""`rollbook tables` and `rollbook invite`: hosting with no browser."""

import asyncio
import json
import sys
from collections.abc import Mapping
from typing import Annotated, Any

import typer
from typer import Argument, Option

from rollbook_clients.cli.connection_options import (
    AsJson,
    Data,
    Key,
    Token,
    Url,
    host_key,
    server_url,
    url_and_token,
)
from rollbook_clients.cli.errors import CommandError
from rollbook_clients.client import Client, Host
from rollbook_clients.client.links import is_local, seat_link
from rollbook_clients.terminal.printable import printable
from rollbook_events.names import best_named, listed, near, normalize_name

Table = Annotated[str, Argument(help="A table's name or id.")]
Qr = Annotated[bool | None, Option(help="Show a QR code. Default: at a terminal.", show_default=False)]


async def _find_table(host: Host, wanted: str) -> Mapping[str, Any]:
    known = (await host.call("tables.list"))["tables"]
    found = [each for each in known if each["table"] == wanted]
    found = found or best_named(wanted, known, lambda each: each["name"])
    if not found:
        raise CommandError(
            f"There is no table called {wanted}.{near(wanted, (each['name'] for each in known))}"
        )
    if len(found) > 1:
        raise CommandError(
            f"Several tables are called {wanted}: give {listed((t['table'] for t in found), 'or')}"
        )
    return dict(found[0])


async def _find_gm(host: Host, table: str, wanted: str) -> str:
    gms = (await host.call("table.gms", {"table": table}))["gms"]
    found = best_named(wanted, gms, lambda each: each["name"])
    found = [each for each in found if not each["revoked"]] or found
    if len(found) != 1:
        raise CommandError(f"Say which GM: {listed((each['name'] for each in gms), 'or')}")
    return str(found[0]["seat"])


def _label(table: Mapping[str, Any]) -> str:
    """An import has its original's name, so say which this is."""
    return str(table["name"]) + {"import": " (imported)", "fork": " (forked)"}.get(
        table.get("copied", ""), ""
    )


def _print_link(
    whose: str, facts: Mapping[str, str], address: str, *, as_json: bool, qr: bool | None
) -> None:
    """Only the link goes to standard output, so that a script can capture it."""
    link = seat_link(address, facts["token"])
    if as_json:
        return print(json.dumps({**facts, "link": link}))
    if qr or (qr is None and sys.stdout.isatty()):
        import segno

        segno.make(link, micro=False).terminal(sys.stderr, compact=True, border=2)
    print(printable(f"{whose}. Whoever has it has the seat:"), file=sys.stderr)
    return print(link)


def new_table(
    name: Annotated[str, Argument(help="What to call it.")],
    system: Annotated[
        str, Option(help="The id of a game that the server has, such as fallout.")
    ] = "higher-power",
    demo: Annotated[bool, Option("--demo", help="Start with a game in progress.")] = False,
    url: Url = None,
    key: Key = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Make a table, and print its GM's link."""

    async def make() -> Mapping[str, str]:
        async with Host(server_url(url), host_key(key, data)) as host:
            created = await host.create(name, system, demo=demo)
        return {"table": created["table"], "token": created["token"]}

    _print_link(f"The GM's link to {name}", asyncio.run(make()), server_url(url), as_json=as_json, qr=False)


def list_tables(url: Url = None, key: Key = None, data: Data = None, as_json: AsJson = False) -> None:
    """List the server's tables, oldest first."""

    async def ask() -> Any:
        async with Host(server_url(url), host_key(key, data)) as host:
            return (await host.call("tables.list"))["tables"]

    known = asyncio.run(ask())
    if as_json:
        return print(json.dumps(known))
    if not known:
        return print("There are no tables yet. `rollbook tables new NAME` makes one.", file=sys.stderr)
    rows = [("ID", "GAME", "COMMITS", "NAME")]
    rows += [(each["table"], each["system"], f"{each['seq']:,}", _label(each)) for each in known]
    ids, games, counts = (max(len(row[column]) for row in rows) for column in range(3))
    return print(printable("\n".join(f"{a:<{ids}}  {b:<{games}}  {c:>{counts}}  {d}" for a, b, c, d in rows)))


def link_table(
    table: Table,
    reissue: Annotated[bool, Option("--reissue", help="Make a new link, and end the old one.")] = False,
    gm: Annotated[str | None, Option(help="Which GM's, by name. Default: the first.")] = None,
    url: Url = None,
    key: Key = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Print a table's GM link again."""

    async def ask() -> Any:
        async with Host(server_url(url), host_key(key, data)) as host:
            found = await _find_table(host, table)
            seat = {"seat": await _find_gm(host, found["table"], gm)} if gm else {}
            return await host.call("table.link", {"table": found["table"], "reissue": reissue, **seat})

    whose = f"{gm or 'The GM'}'s link to {table}"
    _print_link(whose, asyncio.run(ask()), server_url(url), as_json=as_json, qr=False)


def rename_table(
    table: Table,
    name: Annotated[str, Argument(help="What to call it from now on.")],
    url: Url = None,
    key: Key = None,
    data: Data = None,
) -> None:
    """Give a table a new name. Every link keeps working."""

    async def call() -> Mapping[str, Any]:
        async with Host(server_url(url), host_key(key, data)) as host:
            found = await _find_table(host, table)
            await host.call("table.rename", {"table": found["table"], "name": name})
            return found

    print(printable(f"{_label(asyncio.run(call()))} is now called {name.strip()}."))


def delete_table(
    table: Table,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    url: Url = None,
    key: Key = None,
    data: Data = None,
) -> None:
    """Delete a table and its log for good. Its backups in the data folder stay."""

    async def call(found: Mapping[str, Any] | None = None) -> Any:
        async with Host(server_url(url), host_key(key, data)) as host:
            return await (
                host.call("table.delete", {"table": found["table"]}) if found else _find_table(host, table)
            )

    found = asyncio.run(call())
    about = printable(f"{_label(found)} and its {found['seq']:,} commits")
    if not yes and not sys.stdin.isatty():
        raise CommandError(f"This would delete {about} for good. Add --yes to do it")
    if yes or typer.confirm(f"Delete {about} for good?", abort=True):
        asyncio.run(call(found))
        print(f"Deleted {about}.")


def invite(
    name: Annotated[str, Argument(help="Who it is for. If they have a seat, its link is shown again.")],
    role: Annotated[str | None, Option(help="player (the default), gm or spectator.")] = None,
    table: Annotated[
        str | None, Option(help="A table's name or id, with the host key. Or give --token.")
    ] = None,
    reissue: Annotated[bool, Option("--reissue", help="Make a new link, and end their old one.")] = False,
    qr: Qr = None,
    url: Url = None,
    token: Token = None,
    key: Key = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Make a seat at a table, and print its link and a QR code."""

    async def as_gm() -> tuple[str, str]:
        if table is None:
            if not token and "#" not in (url or ""):
                raise CommandError("Say which table, with --table NAME or the GM's --token")
            return url_and_token(url, token)
        async with Host(server_url(url), host_key(key, data)) as host:
            found = await _find_table(host, table)
            return server_url(url), (await host.call("table.link", {"table": found["table"]}))["token"]

    async def ask() -> tuple[Mapping[str, str], str]:
        address, gm_token = await as_gm()
        async with Client(address, gm_token, patience_s=10) as gm:
            for_others = (await gm.query("addresses"))["urls"]
            seat = await _seat_for(gm, name, role and role.lower(), reissue=reissue)
        return seat, for_others[0] if for_others and is_local(address) else address

    seat, address = asyncio.run(ask())
    _print_link(f"{name}'s link", seat, address, as_json=as_json, qr=qr)
    if is_local(address) and not as_json:
        print(
            "It works on this machine only. `rollbook serve --host 0.0.0.0` lets others in.", file=sys.stderr
        )


async def _seat_for(gm: Client, name: str, role: str | None, *, reissue: bool) -> Any:
    for key, seat in gm.view["seats"].items():
        if normalize_name(seat["name"]) == normalize_name(name) and (reissue or not seat["revoked"]):
            if role not in (None, seat["role"]):
                raise CommandError(f"{seat['name']} has a seat already, as {seat['role']}")
            return await (
                gm.command("seat.reissue", {"seat": key}) if reissue else gm.query("seat.link", {"seat": key})
            )
    if reissue:
        raise CommandError(f"Nobody at this table is called {name}")
    return await gm.command("seat.invite", {"name": name, "role": role or "player"})
