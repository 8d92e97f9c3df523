"""`rollbook verify`, `replay` and `report`: reading an export, with no server."""

import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Annotated

from typer import Option

from rollbook_clients.cli.errors import CommandError
from rollbook_clients.cli.files import ExportFile, PlayerSafe, Session, format_of, reading, writing
from rollbook_clients.terminal.printable import printable
from rollbook_domain.audit.account import as_text, one_line, standings
from rollbook_domain.audit.export import refusing_malformed, require_gm_export
from rollbook_domain.audit.verdict import DieStatus
from rollbook_domain.audit.verify import header_of
from rollbook_domain.audit.verify import verify as verdict_on
from rollbook_domain.views.projection import ViewProjection
from rollbook_events.audience import A_GM
from rollbook_server.handlers.files import RereadableFile

_KEPT = re.compile(r"#?([1-9][0-9]{0,15})\s*:\s*([0-9a-f]{16,64})")


def _kept_hashes(kept: list[str]) -> dict[int, str]:
    hashes: dict[int, str] = {}
    for each in kept:
        found = _KEPT.fullmatch(each.strip().lower())
        if found is None:
            raise CommandError(f"--kept takes SEQ:HASH, with at least 16 digits of the hash, not {each[:80]}")
        if hashes.setdefault(int(found[1]), found[2]) != found[2]:
            raise CommandError(f"--kept gives two hashes for seq {found[1]}")
    return hashes


def verify(
    file: ExportFile,
    kept: Annotated[
        list[str] | None, Option(metavar="SEQ:HASH", help="A hash noted down earlier. Repeatable.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the counts as JSON.")] = False,
) -> None:
    """Check an export's hash chain and dice. Exits with 1, naming the first bad seq, if it is not sound."""
    hashes = _kept_hashes(kept or [])
    with reading(file) as source:
        verdict = verdict_on(source, hashes)
    header = verdict.header
    if as_json:
        rolls = {status.name.lower(): verdict.rolls[status] for status in DieStatus}
        print(
            json.dumps({"seq": header.commits, "hash": header.head, "rolls": rolls, "notes": verdict.notes})
        )
        return
    whose = f"a {header.role}'s".replace("gm", "GM") if header.seat else "a player-safe"
    print(f"Sound: {one_line(header.name)}, {whose} export, from #1 to #{header.commits}.")
    print(f"Rolls: {verdict.counts}.")
    for line in (*verdict.notes, *(f"#{seq} has the hash that was kept." for seq in hashes)):
        print(line)
    print(f"Keep this, to hold a later export to it: --kept {header.commits}:{header.head}")


def replay(
    file: ExportFile,
    at: Annotated[int | None, Option(min=0, metavar="SEQ", help="Stop just after this commit.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the GM's view as JSON instead.")] = False,
) -> None:
    """Tell a GM's export turn by turn, and how things then stand."""
    from rollbook_server.reports.documents import open_export  # slow to import

    with reading(file) as source, refusing_malformed():
        require_gm_export(header_of(source), "Replay")
        export = open_export(source)
        state = export.state_at(at)
        if as_json:
            print(json.dumps(ViewProjection(state).view(A_GM), indent=2))
        else:
            sys.stdout.writelines(map(printable, as_text(export.story(at))))
            sys.stdout.writelines(map(printable, standings(state)))


def report(
    file: ExportFile,
    out: Annotated[Path, Option(help="The page to write. With .md or .csv, the turn-by-turn account.")],
    session: Session = None,
    player_safe: PlayerSafe = False,
) -> None:
    """Make a self-contained page about the campaign or one game session, from what the export holds."""
    from rollbook_server.reports.documents import document, open_export  # slow to import

    kind = format_of(out) or "html"
    with reading(file) as source, tempfile.TemporaryFile() as public:
        if kind == "jsonl" or (out.exists() and out.samefile(file)):
            raise CommandError("--out must be another file than the export, ending in .html, .md or .csv")
        export = open_export(source)
        if player_safe:
            with refusing_malformed():
                public.writelines(export.public())
            export = open_export(RereadableFile(public))
        with writing(out) as page:
            page.writelines(text.encode() for text in document(export, kind, session))
    print(f"Wrote {out}", file=sys.stderr)
