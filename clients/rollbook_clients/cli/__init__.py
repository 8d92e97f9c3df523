"""The `rollbook` command."""

import sys
from importlib import import_module
from pkgutil import iter_modules

from rollbook_clients.cli.app import Mistake, app
from rollbook_clients.client import RollbookError
from rollbook_clients.printable import printable
from rollbook_events.refusal import Refusal


def main() -> None:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    try:
        app()
    except (Mistake, Refusal, RollbookError) as fault:
        sys.exit(f"rollbook: {printable(str(fault))}")
