"""`rollbook play`."""

import asyncio
import io
import sys
from typing import Annotated

from typer import Exit, Option

from rollbook_clients.cli.connection_options import Token, Url, url_and_token


def play(
    url: Url = None,
    token: Token = None,
    backlog: Annotated[int, Option(min=0, help="How many past commits to print first.")] = 20,
    details: Annotated[bool, Option("--details", help="Print workings and bookkeeping too.")] = False,
    strict: Annotated[bool, Option("--strict", help="When piped, exit 1 at the first refusal.")] = False,
    patience: Annotated[int, Option(min=0, help="When piped, seconds to wait for a lost server.")] = 60,
) -> None:
    """Take a seat in the terminal. Type /help there, or pipe in a line for each command."""
    from rollbook_clients.terminal.main import run_terminal  # slow to import

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every name.
    playing = run_terminal(
        *url_and_token(url, token), backlog=backlog, details=details, strict=strict, patience_s=patience
    )
    if not asyncio.run(playing):
        raise Exit(1)
