"""One seat's sitting at the terminal: it prints the log, and carries out typed lines."""

import asyncio
import json
import shutil
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from textwrap import wrap
from typing import Any, NamedTuple, Protocol

from rollbook_clients.client import Client, HasDependents, Invalid, NotFound, OverLimit, Refused, Unauthorized
from rollbook_clients.client.links import seat_link
from rollbook_clients.client.seat import Status
from rollbook_clients.sheet_text import sheet_text
from rollbook_clients.terminal import chat, panels
from rollbook_clients.terminal.calls import Call, forms_of
from rollbook_clients.terminal.lines import Line, note
from rollbook_clients.terminal.sitting import Sitting
from rollbook_clients.terminal.words import Mistake, unquoted
from rollbook_events import limits
from rollbook_events.documents import MAX_DOCUMENT_BYTES, read_document
from rollbook_events.names import near
from rollbook_events.refusal import Refusal

_NEWS = {
    "lost": "The connection is lost. Trying again.",
    "back": "Connected again.",
    "reset": "Connected again, but the server has lost commits that were shown above. /log has what stands.",
}


class Output(Protocol):
    def show(self, lines: Iterable[Line]) -> None: ...

    def complain(self, lines: Iterable[Line]) -> None: ...


class Session:
    def __init__(
        self, table: Client, output: Output, address: str, *, backlog: int = 0, details: bool = False
    ) -> None:
        self.table, self._output, self._address, self._details = table, output, address, details
        self.over = False
        self._chosen: str | None = None
        self._overridable: Call | None = None
        self._printed = max(0, table.seq - backlog)
        self._progress = asyncio.Event()

    @property
    def sitting(self) -> Sitting:
        return Sitting(self.table.view, self.table.seat, self._chosen)

    async def print_log(self) -> None:
        """Runs for as long as the client does."""
        async for commit in self.table.commits(after=self._printed):
            self._output.show(panels.log_lines(commit, details=self._details))
            self._printed = commit["seq"]
            self._progress.set()

    async def caught_up(self) -> None:
        seq = self.table.seq
        while self._printed < min(seq, self.table.seq):
            self._progress.clear()
            await self._progress.wait()

    def hear(self, status: Status) -> None:
        self._output.complain([note(_NEWS[status], "faint")])
        if status == "reset":
            self._printed = self.table.seq
            self._progress.set()

    async def enter(self, line: str) -> bool:
        """Carry out a line, and print all that came of it. False if it was refused."""
        try:
            if line.strip():
                await self._carry_out(*chat.split(line, self.sitting))
        except Unauthorized:
            raise
        except (Mistake, Refused, Refusal) as fault:
            self._output.complain([note(f"{fault}{_way_round(fault)}", "bad")])
            return False
        return True

    async def _carry_out(self, name: str, rest: str) -> None:
        for own in OWN_COMMANDS:
            if name in own.names:
                return await own.run(self, rest)
        for known in chat.CHAT_COMMANDS:
            if name in known.names:
                return await self._send(known.read(rest, self.sitting))
        return await self.do(f"{name} {rest}" if name else "")

    async def _send(self, call: Call) -> None:
        self._overridable = None
        try:
            result = await self._paced(call)
        except (Invalid, NotFound):
            if call.otherwise is None:
                raise
            await self._send(call.otherwise)
            return
        except Refused as refusal:
            self._overridable = call if refusal.anyway else None
            raise
        await self.caught_up()
        if "token" in result:
            self._output.show([note(seat_link(self._address, result["token"]))])
        elif call.kind == "queries":
            self._show_text(json.dumps(result, indent=2, ensure_ascii=False))

    async def _paced(self, call: Call) -> Any:
        """A piped script outruns the server's rate limit, and must not lose lines to it."""
        while True:
            try:
                if call.kind == "queries":
                    return await self.table.query(call.name, call.args)
                return await self.table.command(call.name, call.args, faces=call.faces, anyway=call.anyway)
            except OverLimit as refusal:
                if refusal.wait_ms is None:
                    raise
                await asyncio.sleep(refusal.wait_ms / 1000)

    def _show_text(self, text: str) -> None:
        self._output.show(map(note, text.split("\n")))

    async def do(self, text: str) -> None:
        name, rest = [*text.split(maxsplit=1), "", ""][:2]
        forms = forms_of(self.table.view["table"]["system"])
        if name.lower() not in forms:
            hint = near(f"/{name}", (f"/{each}" for each in command_names(self.sitting)))
            raise Mistake(f"There is no command /{name[:40]}, so nothing was sent.{hint or ' Try /help'}")
        await self._send(forms[name.lower()].read(rest, self.sitting))

    async def anyway(self, _: str) -> None:
        if self._overridable is None:
            raise Mistake("The rules have refused nothing that you could do anyway")
        await self._send(self._overridable._replace(anyway=True))

    async def play_as(self, name: str) -> None:
        chosen = self.sitting.characters.one(unquoted(name)) if name else None
        if chosen and "sheet" not in self.table.view["characters"][chosen]:
            raise Mistake(f"{self.table.view['characters'][chosen]['name']} is not yours to play")
        self._chosen = chosen

    async def sheet(self, name: str) -> None:
        who = self.sitting.characters.one(unquoted(name)) if name else self.sitting.character()
        self._show_text(sheet_text(self.table.view["characters"][who], shutil.get_terminal_size().columns))

    async def order(self, _: str) -> None:
        self._output.show(list(panels.order_lines(self.sitting)))

    async def who(self, _: str) -> None:
        self._output.show(panels.seat_lines(self.sitting, {*self.table.online, self.table.seat}))

    async def log(self, text: str) -> None:
        args: dict[str, object] = {"before": self.table.seq + 1, "limit": 20}
        if text.isdecimal() and len(text) < 9:
            args["limit"] = min(int(text), limits.LOG_PAGE)
        else:
            args["search"] = text
        commits = (await self._paced(Call("queries", "log", args)))["commits"]
        lines = [line for commit in commits for line in panels.log_lines(commit, details=True)]
        self._output.show(lines or [note("Nothing recent matches", "faint")])

    async def load(self, name: str) -> None:
        if not name:
            raise Mistake("Say which file, as in /load vera.toml")
        file = Path(unquoted(name))
        try:
            with file.expanduser().open("rb") as opened:
                sheet = read_document(opened.read(MAX_DOCUMENT_BYTES + 1), file.name)
        except (OSError, ValueError, RuntimeError) as fault:
            raise Mistake(f"Cannot read {file}: {getattr(fault, 'strerror', fault)}") from None
        await self._send(Call("commands", "character.create", {"sheet": sheet}))

    async def help(self, name: str) -> None:
        forms, role = forms_of(self.table.view["table"]["system"]), self.table.role
        name = name.lstrip("/").lower()
        entries = [each for each in (*chat.CHAT_COMMANDS, *OWN_COMMANDS) if not name or name in each.names]
        lines = [panels.usage_line(each.names, each.usage) for each in entries]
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
            raise Mistake(f"There is no command /{name[:40]}.{near(name, forms)}")
        self._output.show(lines)

    async def quit(self, _: str) -> None:
        self.over = True


class OwnCommand(NamedTuple):
    names: tuple[str, ...]
    usage: str
    run: Callable[[Session, str], Awaitable[None]]


OWN_COMMANDS = (
    OwnCommand(("sheet",), "[WHO]: a character's sheet", Session.sheet),
    OwnCommand(("order",), ": the turn order", Session.order),
    OwnCommand(("who",), ": the seats, and their characters", Session.who),
    OwnCommand(("log",), "[COUNT or WORDS]: the log again, with its workings", Session.log),
    OwnCommand(("as",), "[WHO]: choose whom to play", Session.play_as),
    OwnCommand(("load",), "FILE: make a character from a file", Session.load),
    OwnCommand(("anyway",), ": as the GM, do what the rules just refused", Session.anyway),
    OwnCommand(("do",), "NAME ARGS: any command or query, with args as key=value or JSON", Session.do),
    OwnCommand(("help", "?"), "[NAME]: this list, or one command", Session.help),
    OwnCommand(("quit", "exit"), ": leave", Session.quit),
)


def command_names(sitting: Sitting) -> list[str]:
    forms = forms_of(sitting.view["table"]["system"])
    short = (name for each in (*chat.CHAT_COMMANDS, *OWN_COMMANDS) for name in each.names)
    return sorted({*short, *(name for name, form in forms.items() if sitting.role in form.roles)})


def _way_round(fault: Exception) -> str:
    if isinstance(fault, HasDependents):
        return " (add with_dependents=yes to strike those too)"
    return " (/anyway overrides the rule)" if isinstance(fault, Refused) and fault.anyway else ""
