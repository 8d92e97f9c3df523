"""Tables of content at the terminal, from a file and to one."""

from base64 import b64encode
from pathlib import Path

from rollbook_clients.terminal.forms import Call
from rollbook_clients.terminal.journal import Ask
from rollbook_clients.terminal.sheet_file import read_named_file
from rollbook_clients.terminal.words import InputError, unquoted
from rollbook_events import limits
from rollbook_events.documents.text import clean_source


def _section_and_file(text: str) -> tuple[str, str]:
    words = text.split(maxsplit=1)
    if len(words) < 2:
        raise InputError("Say which kind of table and which file, such as: weapons guns.csv")
    return words[0], words[1]


async def loading(text: str, ask: Ask) -> Call:
    section, name = _section_and_file(text)
    file, data = read_named_file(name, "guns.csv", limits.WORKBOOK_BYTES)
    if file.suffix.lower() == ".xlsx":
        asked = {"data": b64encode(data).decode(), "section": section}
        rows = (await ask(Call("queries", "pack.workbook", asked)))["text"]
    else:
        rows = clean_source(data)
    return Call("commands", "pack.load", {"section": section, "text": rows})


async def save(text: str, ask: Ask) -> Path:
    """It never writes over a file."""
    section, name = _section_and_file(text)
    file = Path(unquoted(name))
    if (suffix := file.suffix.lower()) not in (".csv", ".tsv"):
        raise InputError("The file's name must end in .csv or .tsv")
    table = await ask(Call("queries", "pack.table", {"section": section, "format": suffix[1:]}))
    try:
        with file.expanduser().open("x", encoding="utf-8-sig", newline="") as opened:
            opened.write(table["text"])
    except (OSError, ValueError, RuntimeError) as fault:
        raise InputError(f"Cannot write {file}: {getattr(fault, 'strerror', fault)}") from None
    return file
