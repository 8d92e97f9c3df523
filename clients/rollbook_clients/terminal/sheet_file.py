"""Reading a file that a typed line names."""

from pathlib import Path

from rollbook_clients.terminal.words import InputError, unquoted
from rollbook_events.documents import MAX_DOCUMENT_BYTES, read_document


def read_named_file(name: str, example: str, most: int = MAX_DOCUMENT_BYTES) -> tuple[Path, bytes]:
    """Reads one byte past `most`, which is enough to have an oversized file refused."""
    if not name:
        raise InputError(f"Say which file, such as {example}")
    file = Path(unquoted(name))
    try:
        with file.expanduser().open("rb") as opened:
            return file, opened.read(most + 1)
    except (OSError, ValueError, RuntimeError) as fault:
        raise InputError(f"Cannot read {file}: {getattr(fault, 'strerror', fault)}") from None


def read_sheet(name: str) -> object:
    file, data = read_named_file(name, "vera.toml")
    return read_document(data, file.name)
