"""The journal at the terminal, where a page is named by its title."""

from collections.abc import Awaitable, Callable
from typing import Any

from rollbook_clients.terminal.context import Context
from rollbook_clients.terminal.forms import Call
from rollbook_clients.terminal.sheet_file import read_named_file
from rollbook_clients.terminal.styled_lines import StyledLine, note
from rollbook_clients.terminal.words import InputError, Names, unquoted, words_and_settings
from rollbook_events.documents.text import clean_source
from rollbook_events.names import same_name

Ask = Callable[[Call], Awaitable[Any]]


async def _pages(ask: Ask) -> dict[str, Any]:
    return {each["page"]: each for each in (await ask(Call("queries", "page.list", {})))["pages"]}


async def _titles(ask: Ask) -> Names:
    return Names("page", {key: each["title"] for key, each in (await _pages(ask)).items()})


def _heading(page: Any, context: Context) -> StyledLine:
    names, shared = context.every_seat.names, page["shared"]
    readers = "everyone" if shared is None else ", ".join(names[each] for each in shared) or "private"
    return [
        ("faint", f"{page['folder']} / " if page["folder"] else ""),
        ("strong", page["title"]),
        ("faint", f" (by {names[page['author']]}; {readers})"),
    ]


async def contents(search: str, context: Context, ask: Ask) -> list[StyledLine]:
    pages = await _pages(ask)
    excerpts = dict.fromkeys(() if search else pages, "")
    start = 0 if search else None
    while start is not None:
        answer = await ask(Call("queries", "page.search", {"search": search, "start": start}))
        excerpts |= {each["page"]: each["excerpt"] for each in answer["found"]}
        start = answer.get("next")
    lines = []
    for page in sorted(pages.values(), key=lambda each: (each["folder"], each["title"])):
        if (excerpt := excerpts.get(page["page"])) is not None:
            lines += [_heading(page, context), *([note(f"  {excerpt}")] if excerpt else [])]
    return lines or [note("No page holds those words" if search else "There are no pages yet", "faint")]


async def page_lines(title: str, context: Context, ask: Ask) -> list[StyledLine]:
    if not title:
        raise InputError("Say which page. /journal lists them")
    page = await ask(Call("queries", "page.read", {"page": (await _titles(ask)).one(unquoted(title))}))
    # The margin keeps a page from passing for lines of the log.
    return [_heading(page, context), *(note(f"  | {line}") for line in page["text"].splitlines())]


async def writing(name: str, context: Context, ask: Ask) -> Call:
    """It rewrites this seat's own page of that title, if there is one."""
    file, data = read_named_file(name, "letter.md")
    args: dict[str, object] = {"title": file.stem, "text": clean_source(data)}
    for page in (await _pages(ask)).values():
        if page["author"] == context.seat and same_name(page["title"], file.stem):
            args["page"] = page["page"]
    return Call("commands", "page.write", args)


async def sharing(text: str, context: Context, ask: Ask) -> Call:
    words, settings = words_and_settings(text)
    if not words or settings.keys() != {"to"}:
        raise InputError("Say which page and who, as in /share A letter to=Ann,Bob. Or to=all, or to=nobody")
    args: dict[str, object] = {"page": (await _titles(ask)).one(" ".join(words))}
    if (to := settings["to"].lower()) != "all":
        args["to"] = [] if to == "nobody" else context.seats.several(settings["to"])
    return Call("commands", "page.share", args)
