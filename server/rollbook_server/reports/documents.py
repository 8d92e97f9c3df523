"""Renders an export as Markdown, CSV or an HTML report, using no other data."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.audit.account import as_csv, as_markdown, one_line
from rollbook_domain.audit.export import VerifiedExport, refusing_malformed
from rollbook_domain.audit.lines import Source
from rollbook_domain.audit.report import report_of
from rollbook_domain.audit.verify import verify
from rollbook_events.refusal import Refusal
from rollbook_server.reports import plots

Document = Literal["markdown", "csv", "html"]


def open_export(source: Source) -> VerifiedExport:
    """Verify the export and open it. One that fails verification is refused."""
    verdict = verify(source)
    system = SYSTEMS.get(verdict.header.system)
    if system is None:
        raise Refusal(
            "invalid",
            f"This export may be from a newer Rollbook: it plays {verdict.header.system[:40]}, "
            "a rule system that this one does not know. If another package offers it, install that",
        )
    return VerifiedExport(source, verdict, system)


def document(export: VerifiedExport, kind: Document, session: int | None = None) -> Iterator[str]:
    with refusing_malformed():
        if kind == "html":
            yield from _page().generate(report=report_of(export, session))
        elif kind == "csv":
            yield from as_csv(export.story_of(session))
        else:
            yield from as_markdown(export.table.name, export.story_of(session))


@cache
def _page() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: one_line(value) if type(value) is str else value,
    )
    environment.globals["plots"] = plots
    environment.filters["number"] = partial(str.format, "{:,}")
    return environment.get_template("report.html")
