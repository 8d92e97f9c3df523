"""The `rollbook` command."""

import sys
from io import TextIOWrapper

from rollbook_clients.cli.app import app
from rollbook_clients.cli.errors import CommandError
from rollbook_clients.client import RollbookError
from rollbook_clients.terminal.printable import printable
from rollbook_events.refusal import Refusal


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names may hold what the locale cannot print
    try:
        app()
    except (CommandError, Refusal, RollbookError) as fault:
        sys.exit(f"rollbook: {printable(str(fault))}")
