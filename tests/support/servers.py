"""Real servers on loopback: in this process for speed, or as a process of their own that can be killed."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import connect

from rollbook_clients.client import Client, Host
from rollbook_events import wire
from rollbook_server.process.server import single_process_server
from rollbook_server.settings import Settings
from support.stores import free_port

HOST_KEY = "the-tests-own-host-key"
ROLLBOOK = [sys.executable, "-c", "from rollbook_clients.cli import main; main()"]


class Address:
    port: int

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def http(self):
        return f"http://127.0.0.1:{self.port}"

    async def create(self, system="higher-power", name="Test table", demo=False):
        """A new table's GM token."""
        async with Host(self.url, HOST_KEY) as host:
            return (await host.create(name, system, demo=demo))["token"]


class Server(Address):
    def __init__(self, served, stack):
        self.services, self.port, self._stack = served.services, served.port, stack

    async def join(self, token, **options):
        """A client that is closed with the server."""
        client = await self._stack.enter_async_context(Client(self.url, token, **options))
        client.token = token
        return client

    async def table(self, system="higher-power", demo=False):
        """A new table's GM."""
        return await self.join(await self.create(system, demo=demo))

    async def invite(self, gm, name, role="player", **options):
        return await self.join(
            (await gm.command("seat.invite", {"name": name, "role": role}))["token"], **options
        )

    async def socket(self, subprotocol=wire.JSON, **options):
        socket = await connect(self.url, subprotocols=subprotocol and [subprotocol], max_size=None, **options)
        self._stack.push_async_callback(socket.close)
        return RawSocket(socket)


class RawSocket:
    """Frames by hand, for what a well-behaved client never sends."""

    def __init__(self, socket):
        self.socket, self.subprotocol = socket, socket.subprotocol or wire.JSON

    async def send(self, frame):
        await self.socket.send(wire.encode(frame, self.subprotocol), text=self.subprotocol == wire.JSON)

    async def receive(self):
        """The next frame that is not about who is online."""
        while (frame := wire.decode(await asyncio.wait_for(self.socket.recv(), 30), self.subprotocol))[
            "type"
        ] == "online":
            pass
        return frame

    async def ask(self, frame):
        await self.send(frame)
        return await self.receive()


@asynccontextmanager
async def running_server(**settings):
    """With no `redis`, it has an embedded store in a folder of its own."""
    with tempfile.TemporaryDirectory(prefix="rollbook-") as folder:
        defaults = {"port": 0, "data": Path(folder), "host_key": HOST_KEY, "commands_per_second": 0}
        defaults["alerts"] = False  # a test that turns them on names its own stand-in
        async with (
            single_process_server(Settings(**defaults | settings)) as served,
            AsyncExitStack() as clients,
        ):
            yield Server(served, clients)


async def until(condition, timeout_s=30):
    deadline = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        await asyncio.sleep(0.005)


async def in_step(*clients):
    """Wait until all have heard what any of them has."""
    await until(lambda: len({client.seq for client in clients}) == 1)


class ServerProcess(Address):
    """`with ServerProcess(folder) as server`. It keeps its port and its data across `kill` and `start`."""

    program = ROLLBOOK

    def __init__(self, data, *flags, env=None):
        self.port, self.data, self._flags = free_port(), Path(data), flags
        self._env = {"ROLLBOOK_HOST_KEY": HOST_KEY, "ROLLBOOK_COMMANDS_PER_SECOND": "0"}
        self._env |= {"ROLLBOOK_ALERTS": "0"} | (env or {})
        self._output = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._output.close()

    @property
    def output(self):
        # The server shares this file's position, and moves it whenever it writes.
        descriptor = self._output.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def launch(self):
        """Without waiting for it."""
        command = [*self.program, "serve", "--port", str(self.port), "--data", str(self.data), *self._flags]
        self.process = subprocess.Popen(
            command, env=os.environ | self._env, stdout=self._output, stderr=self._output
        )

    def start(self):
        self.launch()
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), urllib.request.urlopen(f"{self.http}/healthz", timeout=5):
                return self
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()


def scrape(port):
    """Each metric's values, one for each worker and label."""
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics", timeout=30) as response:
        families = text_string_to_metric_families(response.read().decode())
    values = {}
    for sample in (sample for family in families for sample in family.samples):
        values.setdefault(sample.name, []).append(sample.value)
    return values


def rollbook(*args, stdin=None, env=None):
    """Run the command line to its end."""
    command = [*ROLLBOOK, *map(str, args)]
    return subprocess.run(
        command, input=stdin, env=os.environ | (env or {}), capture_output=True, text=True, timeout=120
    )
