"""`rollbook sheet`: check a character file, and print its sheet."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rollbook_clients.cli.errors import CommandError
from rollbook_clients.cli.files import read_bytes
from rollbook_clients.cli.game import game_text
from rollbook_clients.terminal.printable import printable
from rollbook_clients.terminal.sheet_text import sheet_text
from rollbook_domain.engine.deciding import DecideInputs, decide
from rollbook_domain.engine.opening import open_table
from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.engine.state import State
from rollbook_domain.views.projection import ViewProjection
from rollbook_events.audience import A_GM
from rollbook_events.codec import normalize_keys
from rollbook_events.documents import MAX_DOCUMENT_BYTES, read_document
from rollbook_events.frames import Command
from rollbook_events.names import listed
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal


def _read(file: Path) -> JsonMap:
    try:
        return normalize_keys(read_document(read_bytes(file, MAX_DOCUMENT_BYTES), file.name))
    except Refusal as fault:
        raise CommandError(f"{file}: {fault.message}") from None


def _inputs(seq: int) -> DecideInputs:
    return DecideInputs(0, b"%d" % seq, Keyring(b""))


def _play(state: State, file: Path, name: str, args: JsonMap) -> State:
    """Run a command at an in-memory table, so that the sheet is exactly what a server would show."""
    try:
        return decide(
            state, None, next(iter(state.table.seats)), Command("-", name, args), _inputs(state.seq)
        ).state
    except Refusal as fault:
        raise CommandError(f"{file}: {fault.message}") from None


def sheet(
    file: Annotated[Path, Argument(help="A character file in TOML, YAML or JSON.")],
    as_json: Annotated[bool, Option("--json", help="Print the sheet as JSON.")] = False,
    pack: Annotated[list[Path] | None, Option(help="A homebrew pack that it relies on. Repeatable.")] = None,
    game: Annotated[Path | None, Option(help="The game file that it is for.")] = None,
) -> None:
    """Check a character file and print its sheet."""
    from rollbook_domain.assemble import SYSTEMS, system_named  # slow to import

    document = _read(file)
    if game:
        document = {"system": "custom", **document}
    if "system" not in document:
        raise CommandError(f"{file}: system is missing: it may be {listed(SYSTEMS, 'or')}")
    state = open_table(system_named(str(document["system"])), "Sheet", _inputs(0)).state
    if game:
        state = _play(state, game, "game.load", {"text": game_text(game), "filename": game.name[-80:]})
    for each in pack or ():
        state = _play(state, each, "pack.load", {"pack": _read(each)})
    state = _play(state, file, "character.create", {"sheet": document})
    (character,) = ViewProjection(state).view(A_GM)["characters"].values()
    print(json.dumps(character["sheet"], indent=2) if as_json else printable(sheet_text(character)))
