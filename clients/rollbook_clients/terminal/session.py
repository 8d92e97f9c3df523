"""One seat's session at the terminal: prints the log, and carries out typed lines."""

import asyncio
import json
import shutil
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from textwrap import wrap
from typing import Any, NamedTuple, Protocol, cast

from rollbook_clients.client import (
    Client,
    Disconnected,
    HasDependents,
    Invalid,
    NotFound,
    OverLimit,
    Refused,
    Stale,
    Unauthorized,
)
from rollbook_clients.client.links import seat_link
from rollbook_clients.client.seat import ProgressListener, Status
from rollbook_clients.terminal import chat, journal, panels, revising, tables
from rollbook_clients.terminal.aftermath_text import aftermath_lines
from rollbook_clients.terminal.arguments import parse_call
from rollbook_clients.terminal.context import Context
from rollbook_clients.terminal.forms import Call, Form
from rollbook_clients.terminal.map_text import map_lines, meeting_lines
from rollbook_clients.terminal.odds_text import odds_lines
from rollbook_clients.terminal.schema import fetch_forms
from rollbook_clients.terminal.sheet_file import read_sheet
from rollbook_clients.terminal.sheet_text import sheet_text
from rollbook_clients.terminal.styled_lines import StyledLine, note
from rollbook_clients.terminal.words import InputError, unquoted
from rollbook_events import limits
from rollbook_events.names import near
from rollbook_events.refusal import Refusal

_PROGRESS_STEP = 20  # percent
_STATUS_MESSAGES = {
    "lost": "The connection is lost. Trying again.",
    "back": "Connected again.",
    "reset": "Connected again, but the server has lost commits that were shown above. /log has what stands.",
}


class Output(Protocol):
    def show(self, lines: Iterable[StyledLine]) -> None: ...

    def complain(self, lines: Iterable[StyledLine]) -> None: ...


class Session:
    def __init__(
        self, table: Client, output: Output, address: str, *, backlog: int = 0, details: bool = False
    ) -> None:
        self.table, self._output, self._address, self._details = table, output, address, details
        self.finished = False
        self._forms: Mapping[str, Form] = {}
        self._reconnected = False  # since the forms were loaded
        self._chosen: str | None = None
        self._overridable: Callable[[], Awaitable[None]] | None = None  # what /anyway does
        self._proposed: tuple[Call, Sequence[int]] | None = None  # what /confirm sends, and its `expect`
        self._printed = max(0, table.seq - backlog)
        self._progress = asyncio.Event()

    @property
    def context(self) -> Context:
        return Context(self.table.view, self.table.seat, self._forms, self._chosen)

    async def load_forms(self) -> None:
        """Ask the server which commands and queries this table takes. Call it before the first line."""
        self._forms = await fetch_forms(self._address, self.table.view["table"]["system"])

    async def print_log(self) -> None:
        """Runs for as long as the client does."""
        async for commit in self.table.commits(after=self._printed):
            if not panels.is_part_of_revision(commit):
                self._output.show(panels.log_lines(commit, details=self._details))
                if commit["seq"] == self.table.seq and any(
                    e["type"] == "TokenMoved" for e in commit["events"]
                ):
                    self._output.show(meeting_lines(self.table.view))
            self._printed = commit["seq"]
            self._progress.set()

    async def caught_up(self) -> None:
        seq = self.table.seq
        while self._printed < min(seq, self.table.seq):
            self._progress.clear()
            await self._progress.wait()

    def report_status(self, status: Status) -> None:
        self._output.complain([note(_STATUS_MESSAGES[status], "faint")])
        self._reconnected |= status != "lost"
        if status == "reset":
            self._printed = self.table.seq
            self._progress.set()

    async def enter(self, line: str) -> bool:
        """Carry out a line, and print all that came of it. False if it was refused."""
        if self._reconnected:  # perhaps to a newer server
            self._reconnected = False
            with suppress(Disconnected):  # the forms that we have are the best guess
                await self.load_forms()
        try:
            if line.strip():
                await self._carry_out(*chat.split(line, self.context))
        except Unauthorized:
            raise
        except (InputError, Refused, Refusal) as fault:
            self._output.complain([note(f"{fault}{_remedy(fault)}", "bad")])
            return False
        return True

    async def _carry_out(self, name: str, rest: str) -> None:
        for local in LOCAL_COMMANDS:
            if name in local.names:
                return await local.run(self, rest)
        for known in chat.CHAT_COMMANDS:
            if name in known.names:
                return await self._send(known.read(rest, self.context))
        return await self.do(f"{name} {rest}" if name else "")

    async def _send(self, call: Call) -> None:
        self._overridable = None
        try:
            result = await self._call_at_allowed_rate(call)
        except (Invalid, NotFound):
            if call.fallback is None:
                raise
            await self._send(call.fallback)
            return
        except HasDependents:
            if not self._may_keep_later(call):
                raise
            # The line still counts as refused, so that a script never changes later play unasked.
            await self._propose(call._replace(args={**call.args, "keep_later": True}), hint="")
            other = "with_dependents" in self._forms[call.name].fields
            raise InputError(
                "Later play depends on that, so nothing has changed yet. /confirm keeps it, as above"
                + ("; adding with_dependents=yes strikes it instead" if other else "")
            ) from None
        except Refused as refusal:
            self._overridable = partial(self._send, call._replace(anyway=True)) if refusal.anyway else None
            raise
        await self.caught_up()
        self._output.show(revising.passed_turn_lines(result))
        if "warning" in result:
            self._output.complain([note(result["warning"], "bad")])
        if "token" in result:
            self._output.show([note(seat_link(self._address, result["token"]))])
        elif call.name == "turn.propose":
            self._show_text(
                f"{self.table.view['characters'][result['character']]['name']}: {result['words']}"
            )
        elif call.name == "encounter.simulate":
            self._output.show(map(note, odds_lines(result, sample=self._details)))
        elif call.kind == "queries":
            self._show_text(json.dumps(result, indent=2, ensure_ascii=False))

    def _may_keep_later(self, call: Call) -> bool:
        form = self._forms.get(call.name)
        offered = form is not None and "keep_later" in form.fields
        return offered and self.table.role == "gm" and "keep_later" not in call.args

    def _progress_printer(self) -> ProgressListener:
        printed = -_PROGRESS_STEP

        def report(percent: int) -> None:
            nonlocal printed
            if percent >= printed + _PROGRESS_STEP:
                printed = percent
                self._output.complain([note(f"Working: {percent}%", "faint")])

        return report

    async def _call_at_allowed_rate(self, call: Call) -> Any:
        """Waits and retries at the server's rate limit, so that a fast piped script loses no lines."""
        progress = self._progress_printer()
        while True:
            try:
                if call.kind == "queries":
                    return await self.table.query(call.name, call.args, on_progress=progress)
                return await self.table.command(
                    call.name,
                    call.args,
                    faces=call.faces,
                    typed=call.typed,
                    anyway=call.anyway,
                    on_progress=progress,
                )
            except OverLimit as refusal:
                if refusal.wait_ms is None:
                    raise
                await asyncio.sleep(refusal.wait_ms / 1000)

    def _show_text(self, text: str) -> None:
        self._output.show(map(note, text.split("\n")))

    async def do(self, text: str) -> None:
        name, rest = [*text.split(maxsplit=1), "", ""][:2]
        forms = self._forms
        if name.lower() not in forms:
            hint = near(f"/{name}", (f"/{each}" for each in command_names(self.context)))
            raise InputError(f"There is no command /{name[:40]}, so nothing was sent.{hint or ' Try /help'}")
        await self._send(parse_call(forms[name.lower()], rest, self.context))

    async def anyway(self, _: str) -> None:
        if self._overridable is None:
            raise InputError("The rules have refused nothing that you could do anyway")
        await self._overridable()

    async def play_as(self, name: str) -> None:
        chosen = self.context.characters.one(unquoted(name)) if name else None
        if chosen and "sheet" not in self.table.view["characters"][chosen]:
            raise InputError(f"{self.table.view['characters'][chosen]['name']} is not yours to play")
        self._chosen = chosen

    async def sheet(self, name: str) -> None:
        who = self.context.characters.one(unquoted(name)) if name else self.context.character()
        self._show_text(sheet_text(self.table.view["characters"][who], shutil.get_terminal_size().columns))

    async def order(self, _: str) -> None:
        self._output.show(list(panels.order_lines(self.context)))

    async def aftermath(self, _: str) -> None:
        self._output.show(list(aftermath_lines(self.table.view)))

    async def map(self, around: str) -> None:
        self._output.show(list(map_lines(self.context, around, shutil.get_terminal_size().columns)))

    async def who(self, _: str) -> None:
        self._output.show(panels.seat_lines(self.context, {*self.table.online, self.table.seat}))

    async def log(self, text: str) -> None:
        args: dict[str, object] = {"before": self.table.seq + 1, "limit": 20}
        if text.isdecimal() and len(text) < 9:
            args["limit"] = min(int(text), limits.LOG_PAGE)
        else:
            args["search"] = text
        commits = (await self._call_at_allowed_rate(Call("queries", "log", args)))["commits"]
        lines = [line for commit in commits for line in panels.log_lines(commit, details=True)]
        self._output.show(lines or [note("Nothing recent matches", "faint")])

    async def load(self, name: str) -> None:
        await self._send(Call("commands", "character.create", {"sheet": read_sheet(name)}))

    async def contents(self, search: str) -> None:
        self._output.show(await journal.contents(search, self.context, self._call_at_allowed_rate))

    async def page(self, title: str) -> None:
        self._output.show(await journal.page_lines(title, self.context, self._call_at_allowed_rate))

    async def write(self, name: str) -> None:
        await self._send(await journal.writing(name, self.context, self._call_at_allowed_rate))

    async def share(self, text: str) -> None:
        await self._send(await journal.sharing(text, self.context, self._call_at_allowed_rate))

    async def load_table(self, text: str) -> None:
        await self._send(await tables.loading(text, self._call_at_allowed_rate))

    async def save_table(self, text: str) -> None:
        self._output.show([note(f"Written to {await tables.save(text, self._call_at_allowed_rate)}")])

    async def revise(self, text: str) -> None:
        self._proposed = None
        form = chat.form_of("revise", self.context)
        if self.table.role not in form.roles:
            raise InputError("Only the GM may revise the past. /undo.request asks them to undo an entry")
        await self._propose(await revising.parse_revision(text, self.context, self._command_of))

    async def _command_of(self, seq: int) -> str:
        page = await self._call_at_allowed_rate(
            Call("queries", "log", {"after": max(0, seq - 1), "limit": 1})
        )
        for commit in page["commits"]:
            if (
                commit["seq"] == seq
                and commit.get("game")
                and (sent := commit.get("deed") or commit.get("command"))
            ):
                return str(sent["name"])
        raise InputError(f"#{seq} is not an entry of the game that can be changed")

    async def _propose(self, call: Call, hint: str = "/confirm does it. Nothing has changed yet.") -> None:
        """Show what a change to the past would do, and hold it for /confirm."""
        self._proposed = self._overridable = None
        question = Call("queries", "preview", {"name": call.name, "args": call.args, "anyway": call.anyway})
        try:
            preview = await self._call_at_allowed_rate(question)
        except (Invalid, NotFound):
            if call.fallback is None:
                raise
            await self._propose(call.fallback, hint)
            return
        except Refused as refusal:
            self._overridable = partial(self._propose, call._replace(anyway=True)) if refusal.anyway else None
            raise
        self._proposed = call, preview["seqs"]
        self._output.show([*revising.preview_lines(preview), *([note(hint, "faint")] if hint else [])])

    async def dice(self, text: str) -> None:
        name, rest = [*text.lstrip("/").split(maxsplit=1), "", ""][:2]
        if not name:
            raise InputError("Say for what, as in /dice attack Thug")
        call = chat.call_of(name.lower(), rest, self.context)
        asked = {"name": call.name, "args": call.args, "anyway": call.anyway, "typed": list(call.typed)}
        listed = await self._call_at_allowed_rate(Call("queries", "dice.needed", asked))
        self._output.show(panels.dice_lines(listed["dice"]))

    async def force(self, text: str) -> None:
        call, _ = self._proposal()
        forced = [*cast("Sequence[int]", call.args.get("force", ())), *revising.parse_seqs(text)]
        await self._propose(call._replace(args={**call.args, "force": forced}, fallback=None))

    async def confirm(self, _: str) -> None:
        call, seqs = self._proposal()
        self._proposed = None
        try:
            await self._send(call._replace(args={**call.args, "expect": seqs}, fallback=None))
        except Stale:
            await self._propose(call, hint="")
            raise InputError("The game has moved on, so nothing was done. /confirm does the above") from None

    def _proposal(self) -> tuple[Call, Sequence[int]]:
        if self._proposed is None:
            raise InputError("No change to the past is waiting. /revise previews one")
        return self._proposed

    async def help(self, name: str) -> None:
        forms, role = self._forms, self.table.role
        name = name.lstrip("/").lower()
        entries = [each for each in (*chat.CHAT_COMMANDS, *LOCAL_COMMANDS) if not name or name in each.names]
        lines = [panels.usage_line(each.names, each.usage) for each in entries]
        if name == "revise":
            lines += revising.help_lines()
        if name in forms:
            lines += [
                note(f"/do {forms[name].usage[1:]}" if lines else forms[name].usage, "strong"),
                note(forms[name].description),
            ]
        if not name:
            lines.append(note("Also, each with /help NAME:", "faint"))
            others = " ".join(f"/{key}" for key in sorted(forms) if role in forms[key].roles)
            lines += map(note, wrap(others, shutil.get_terminal_size().columns))
        if not lines:
            raise InputError(f"There is no command /{name[:40]}.{near(name, forms)}")
        self._output.show(lines)

    async def quit(self, _: str) -> None:
        self.finished = True


class LocalCommand(NamedTuple):
    names: tuple[str, ...]
    usage: str
    run: Callable[[Session, str], Awaitable[None]]


LOCAL_COMMANDS = (
    LocalCommand(("sheet",), "[WHO]: a character's sheet", Session.sheet),
    LocalCommand(("order",), ": the turn order", Session.order),
    LocalCommand(("aftermath",), ": the last fight's defeated, XP and loot", Session.aftermath),
    LocalCommand(("map",), "[WHO or COLUMN,ROW]: the map, around there", Session.map),
    LocalCommand(("who",), ": the seats, and their characters", Session.who),
    LocalCommand(("log",), "[COUNT or WORDS]: the log again, with its workings", Session.log),
    LocalCommand(("as",), "[WHO]: choose whom to play", Session.play_as),
    LocalCommand(("load",), "FILE: make a character from a file", Session.load),
    LocalCommand(
        ("journal",), "[WORDS]: the journal's pages, or those that hold the words", Session.contents
    ),
    LocalCommand(("page",), "TITLE: read a page", Session.page),
    LocalCommand(("write",), "FILE: save a Markdown file as the page of that name", Session.write),
    LocalCommand(("share",), "TITLE to=SEATS: share a page; or to=all, or to=nobody", Session.share),
    LocalCommand(("load-table",), "SECTION FILE: homebrew from CSV, TSV or xlsx", Session.load_table),
    LocalCommand(("save-table",), "SECTION FILE: homebrew to a new CSV or TSV file", Session.save_table),
    LocalCommand(("dice",), "COMMAND: the real dice that it takes, and how to type them", Session.dice),
    LocalCommand(("revise",), "EDIT[; EDIT]: change the past and keep what followed", Session.revise),
    LocalCommand(("force",), "NUMBERS: keep entries that the previewed change would drop", Session.force),
    LocalCommand(("confirm",), ": make the change that was previewed", Session.confirm),
    LocalCommand(("anyway",), ": as the GM, do what the rules just refused", Session.anyway),
    LocalCommand(("do",), "NAME ARGS: any command or query, with args as key=value or JSON", Session.do),
    LocalCommand(("help", "?"), "[NAME]: this list, or one command", Session.help),
    LocalCommand(("quit", "exit"), ": leave", Session.quit),
)


def command_names(context: Context) -> list[str]:
    forms = context.forms
    short = (name for each in (*chat.CHAT_COMMANDS, *LOCAL_COMMANDS) for name in each.names)
    return sorted({*short, *(name for name, form in forms.items() if context.role in form.roles)})


def _remedy(fault: Exception) -> str:
    if isinstance(fault, HasDependents):
        return " (add with_dependents=yes to strike those too)"
    return " (/anyway overrides the rule)" if isinstance(fault, Refused) and fault.anyway else ""
