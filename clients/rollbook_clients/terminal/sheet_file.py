"""Reading a character file that a typed line names."""

from pathlib import Path

from rollbook_clients.terminal.words import InputError, unquoted
from rollbook_events.documents import MAX_DOCUMENT_BYTES, read_document


def read_sheet(name: str) -> object:
    if not name:
        raise InputError("Say which file, such as vera.toml")
    file = Path(unquoted(name))
    try:
        with file.expanduser().open("rb") as opened:
            return read_document(opened.read(MAX_DOCUMENT_BYTES + 1), file.name)
    except (OSError, ValueError, RuntimeError) as fault:
        raise InputError(f"Cannot read {file}: {getattr(fault, 'strerror', fault)}") from None
