"""The `rollbook` command."""

import sys

from rollbook_clients.cli.app import app
from rollbook_clients.cli.errors import CommandError
from rollbook_clients.client import RollbookError
from rollbook_clients.terminal.printable import printable
from rollbook_events.refusal import Refusal


def main() -> None:
    try:
        app()
    except (CommandError, Refusal, RollbookError) as fault:
        sys.exit(f"rollbook: {printable(str(fault))}")
