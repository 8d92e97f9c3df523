"""`rollbook game`: check a game file, or print a starter's, with no server."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from rollbook_clients.cli.errors import CommandError
from rollbook_clients.cli.files import read_bytes
from rollbook_clients.terminal.printable import printable
from rollbook_clients.terminal.sheet_text import sheet_text
from rollbook_domain.engine.commands import Query, read_query
from rollbook_domain.engine.deciding import DecideInputs
from rollbook_domain.engine.opening import first_gm, open_table
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seeds import Keyring
from rollbook_events.documents import MAX_DOCUMENT_BYTES, clean_source
from rollbook_events.names import counted
from rollbook_events.refusal import Refusal


def _ask(question: str, **args: object) -> Any:
    """At an in-memory table, so that the answer is exactly what a server would give."""
    from rollbook_domain.assemble import system_named  # slow to import

    state = open_table(system_named("custom"), "Game", DecideInputs(0, b"", Keyring(b""))).state
    asked = read_query(state.game.system, "gm", question, args)
    assert isinstance(asked, Query)
    return asked.answer(Scene(state, first_gm(state)))


def game_text(file: Path) -> str:
    try:
        return clean_source(read_bytes(file, MAX_DOCUMENT_BYTES))
    except Refusal as fault:
        raise CommandError(f"{file}: {fault.message}") from None


def check(file: Annotated[Path, Argument(help="A game file in TOML or YAML.")]) -> None:
    """Check a game file, and print a sample sheet."""
    draft = _ask("game.check", text=game_text(file), filename=file.name[-80:])
    if "fault" in draft:
        raise CommandError(f"{file}: {draft['fault']}")
    sample = draft["sample"]
    sheet, actions = sample["sheet"], sample["actions"]
    character = {"name": sheet["name"], "sheet": sheet, "actions": actions, "conditions": [], "inventory": []}
    print(printable(f"{sample['title']} is sound, and has {counted(len(sheet['values']), 'field')}.\n"))
    print(printable(sheet_text({**character, "notes": ""})))


def starter(name: Annotated[str, Argument(help="d20, percentile, two-d6, dice-pool or tutorial.")]) -> None:
    """Print a starter's game file, to make your own from."""
    print(_ask("game.file", starter=name)["text"], end="")
