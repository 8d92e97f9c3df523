"""A terminal session whose lines are typed, and whose output is kept, by a test."""

import asyncio

from rollbook_clients.terminal.session import Session
from rollbook_clients.terminal.styled_lines import plain


class Terminal:
    def __init__(self, client, address):
        self.client, self.shown, self.complaints = client, [], []
        self.session = Session(client, self, address)
        self.printing = asyncio.create_task(self.session.print_log())

    def show(self, lines):
        self.shown += map(plain, lines)

    def complain(self, lines):
        self.complaints += map(plain, lines)

    async def type(self, line):
        """What it printed."""
        await self.session.caught_up()
        self.shown.clear()
        assert await self.session.enter(line), self.complaints
        return "\n".join(self.shown)

    async def sent(self, line):
        await self.type(line)
        (commit,) = (await self.client.query("log", {"after": self.client.seq - 1}))["commits"]
        return commit["command"]["name"], commit["command"]["args"]

    async def mistype(self, line):
        """The complaint, when nothing was stored."""
        before = self.client.seq
        assert not await self.session.enter(line), line
        assert (await self.client.query("log", {"after": before}))["commits"] == []
        return self.complaints[-1]

    def id_of(self, name):
        known = self.client.view["characters"] | self.client.view["seats"]
        return next(key for key, each in known.items() if each["name"] == name)


async def terminal_at(server, client):
    terminal = Terminal(client, server.url)
    await terminal.session.load_forms()
    return terminal
