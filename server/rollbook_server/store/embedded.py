"""The embedded store: a durable Redis child process, used when no external one is configured."""

import asyncio
import logging
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import deque
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import BinaryIO, Self
from urllib.parse import quote

from rollbook_server.store import diagnosis
from rollbook_server.store.binary import find_server

LOCK_WAIT_S = 2.0
STOP_WAIT_S = 10.0
FIRST_RESTART_DELAY_S = 0.1
LONGEST_RESTART_DELAY_S = 5.0
LONGEST_SOCKET_PATH = 100

_SETTINGS = {
    "port": "0",
    "unixsocketperm": "600",
    "save": "",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    "aof-use-rdb-preamble": "no",  # So that Redis and Valkey can read and repair each other's files.
    "maxmemory-policy": "noeviction",
}

# Run with a pipe from us as stdin, and the folder's lock as stderr. The subshell is the watchdog: the pipe
# ends when we die, however we die, and it then kills its process group. The shell becomes the server and
# keeps the lock as its stdin, so the folder stays locked for as long as anything can write to it.
_WATCHED = """
socket=$1; shift
trap '' XFSZ  # A limit on file size then reads as a full disk.
exec 3<&0
(read -r _ <&3; rm -f "$socket"; rmdir "${socket%/*}"; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&- <&2 2>&1
"""

log = logging.getLogger(__name__)


class EmbeddedStoreError(Exception):
    """The store cannot start. The message is written for the host."""


class EmbeddedStore:
    """Runs a server on `data_dir/store` for the length of an `async with`, and restarts it if it dies."""

    url: str

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir.absolute() / "store"
        self._cleanup = AsyncExitStack()

    @property
    def pid(self) -> int:
        return self._server.process.pid

    async def __aenter__(self) -> Self:
        program = find_server()
        if program is None:
            raise EmbeddedStoreError(
                "No redis-server or valkey-server of version 7.0 or later was found. Install one, or name "
                "a running one with --redis. On Windows, use WSL2, Docker Compose or --redis."
            )
        self._program = program
        async with AsyncExitStack() as cleanup:
            try:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock = cleanup.enter_context((self._folder / "lock").open("ab"))
                await _acquire(self._lock, self._folder.parent)
                self._socket = _private_socket()
            except OSError as error:
                raise EmbeddedStoreError(f"The data folder cannot be used: {error}") from None
            cleanup.callback(shutil.rmtree, self._socket.parent, ignore_errors=True)
            self.url = f"unix://{quote(str(self._socket))}"
            await self._start()
            cleanup.push_async_callback(self._stop, asyncio.create_task(self._supervise()))
            self._cleanup = cleanup.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._cleanup.aclose()

    async def _start(self) -> None:
        _refuse_files_without_manifest(self._folder)
        try:
            for leftover in self._folder.rglob("temp-rewriteaof-*.aof"):  # of a rewrite that was cut short
                leftover.unlink(missing_ok=True)
            self._socket.parent.mkdir(mode=0o700, exist_ok=True)
            self._server = await _Server.spawn(self._program, self._folder, self._socket, self._lock)
        except OSError as error:
            raise EmbeddedStoreError(f"The store cannot be started: {error}") from None
        try:
            ready = await self._server.read_until("ready to accept connections")
        except BaseException:
            await self._server.end()
            raise
        if not ready:
            raise EmbeddedStoreError(await self._post_mortem())
        if any("Truncating the AOF" in line for line in self._server.output):
            log.warning(diagnosis.cut_short(self._folder))

    async def _stop(self, supervisor: asyncio.Task[None]) -> None:
        supervisor.cancel()
        try:
            await asyncio.wait([supervisor])
            with suppress(ProcessLookupError, TimeoutError):
                self._server.process.terminate()
                await asyncio.wait_for(self._server.read_until(None), STOP_WAIT_S)
        finally:
            await self._server.end()

    async def _post_mortem(self) -> str:
        status = await self._server.end()
        return diagnosis.why_it_stopped(list(self._server.output), status, self._folder, self._program)

    async def _supervise(self) -> None:
        delay_s = FIRST_RESTART_DELAY_S
        while True:
            started = time.monotonic()
            await self._server.read_until(None)
            trouble = await self._post_mortem()
            log.error("%s Rollbook will keep trying to start it again.", trouble)
            if time.monotonic() - started > LONGEST_RESTART_DELAY_S:
                delay_s = FIRST_RESTART_DELAY_S
            while True:
                await asyncio.sleep(delay_s)
                delay_s = min(delay_s * 2, LONGEST_RESTART_DELAY_S)
                try:
                    await self._start()
                    break
                except EmbeddedStoreError as error:
                    if str(error) != trouble:
                        log.error(trouble := str(error))
            log.warning("The store is running again.")


class _Server:
    """One run of the server program, with its watchdog."""

    def __init__(self, process: asyncio.subprocess.Process, watchdog_pipe: BinaryIO) -> None:
        self.process = process
        self.output: deque[str] = deque(maxlen=40)
        self._watchdog_pipe = watchdog_pipe

    @classmethod
    async def spawn(cls, program: Path, folder: Path, socket: Path, lock: BinaryIO) -> Self:
        settings = _SETTINGS | {"unixsocket": str(socket)}
        options = [word for name, value in settings.items() for word in (f"--{name}", value)]
        watched_end, our_end = os.pipe()
        watchdog_pipe = os.fdopen(our_end, "wb")
        try:
            process = await asyncio.create_subprocess_exec(
                *("/bin/sh", "-c", _WATCHED, "rollbook-store", str(socket), str(program), *options),
                stdin=watched_end,
                stdout=asyncio.subprocess.PIPE,
                stderr=lock.fileno(),
                cwd=folder,
                env={"PATH": os.environ.get("PATH", "") + os.pathsep + os.defpath, "LC_ALL": "C"},
                start_new_session=True,  # Ctrl-C must not stop the store before our last write reaches it.
            )
        except BaseException:
            watchdog_pipe.close()
            raise
        finally:
            os.close(watched_end)
        return cls(process, watchdog_pipe)

    async def read_until(self, words: str | None) -> bool:
        """Read its output until a line contains `words` (True) or it exits (False)."""
        assert self.process.stdout is not None
        async for raw in self.process.stdout:
            line = raw.decode(errors="replace").strip()
            self.output.append(line)
            log.debug("%s", line)
            if words and words in line.lower():
                return True
        with suppress(TimeoutError):
            await asyncio.wait_for(self.process.wait(), STOP_WAIT_S)
        return False

    async def end(self) -> int:
        """Kill its process group.

        The watchdog dies before its pipe closes, so the socket's folder is kept.
        """
        if not self._watchdog_pipe.closed:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self._watchdog_pipe.close()
        return await self.process.wait()


async def _acquire(lock: BinaryIO, data_dir: Path) -> None:
    """Lock the data folder. Retries briefly, since a killed server's store takes a moment to exit."""
    if sys.platform == "win32":
        raise EmbeddedStoreError("Windows has no embedded store. Use WSL2, Docker Compose or --redis.")
    import fcntl

    deadline = time.monotonic() + LOCK_WAIT_S
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        await asyncio.sleep(0.05)
    raise EmbeddedStoreError(
        f"Another Rollbook server is already using {data_dir}. Stop it, or choose another data folder."
    )


def _private_socket() -> Path:
    short = len(os.fsencode(tempfile.gettempdir())) + len("/rollbook-12345678/socket") <= LONGEST_SOCKET_PATH
    return Path(tempfile.mkdtemp(prefix="rollbook-", dir=None if short else "/tmp"), "socket")


def _refuse_files_without_manifest(folder: Path) -> None:
    """Without a manifest, Redis would treat the folder as new and overwrite its files."""
    manifest = folder / diagnosis.MANIFEST
    if not manifest.exists() and any(file.stat().st_size for file in manifest.parent.glob("*.aof")):
        raise EmbeddedStoreError(diagnosis.files_are_missing(folder))
