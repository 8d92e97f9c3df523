"""A server process that starts in a moment, being forked from one that has done nothing but its imports."""

import multiprocessing
import os
import sys
from multiprocessing.reduction import DupFd

from rollbook_clients.cli import main
from rollbook_server.tables import table_log
from support.servers import ServerProcess

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["rollbook_clients.cli", "rollbook_server.process.main", "pytest"])


class ForkedServer(ServerProcess):
    sabotage = None  # a function that breaks the server, called before it starts
    process = None
    _afresh = False

    def launch(self):
        if self._afresh:
            super().launch()
            return
        arguments = ["serve", "--port", str(self.port), "--data", str(self.data), *self._flags]
        self.process = _Forked(arguments, self._env, _Descriptor(self._output), self.sabotage)

    def start_afresh(self):
        """In a new interpreter. Forks share a hash seed, which would hide any reliance on a set's order."""
        self._afresh = True
        try:
            self.start()
        finally:
            self._afresh = False

    def close(self):
        if self.process:
            self.kill()
        self._output.close()


class _Descriptor:
    """Arrives in the child as a duplicate of the file's descriptor."""

    def __init__(self, file):
        self._file = file

    def __reduce__(self):
        return _detached, (DupFd(self._file.fileno()),)


def _detached(duplicate):
    return duplicate.detach()


class _Forked:
    """As much of `Popen` as `ServerProcess` uses."""

    def __init__(self, *arguments):
        self._child = child = _FORKS.Process(target=_serve, args=arguments, daemon=True)
        child.start()
        self.kill, self.terminate = child.kill, child.terminate

    def poll(self):
        return self._child.exitcode

    def wait(self, timeout=None):
        self._child.join(timeout)
        if self.poll() is None:
            raise TimeoutError("The server did not stop.")


def _serve(arguments, environment, output, sabotage):
    for stream in (1, 2):
        os.dup2(output, stream)
    os.environ.update(environment)
    sys.argv = ["rollbook", *arguments]
    table_log.SNAPSHOT_EVERY = 20  # so that a short trial restarts from snapshots, as a long game does
    if sabotage:
        sabotage()
    main()
