"""Peak memory and time to import, export and verify, at two lengths. Linux only.

PYTHONPATH=tests .venv/bin/python tests/benchmarks/audit_memory.py [COMMITS...]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support.long_exports import write_long_export
from support.servers import HOST_KEY, ServerProcess

# getrusage would count the memory that a child had from its parent before exec.
REPORTING = """
import atexit, sys
atexit.register(lambda: print(open('/proc/self/status').read(), file=sys.stderr))
from rollbook_clients.cli import main
main()
"""


def peak_mib(status):
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def run(*args):
    """What it printed, and its peak and time."""
    start = time.perf_counter()
    command = [sys.executable, "-c", REPORTING, *map(str, args)]
    done = subprocess.run(
        command, env=os.environ | {"ROLLBOOK_HOST_KEY": HOST_KEY}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout, f"{peak_mib(done.stderr):.0f} MiB, {time.perf_counter() - start:.0f} s"


def peak_of(server):
    return f"{peak_mib(Path(f'/proc/{server.process.pid}/status').read_text()):.0f} MiB"


def measure(commits, folder):
    file, again = write_long_export(folder / "in.jsonl", commits), folder / "out.jsonl"
    found = {"The file": f"{file.stat().st_size / 2**20:.0f} MiB"}
    with ServerProcess(folder / "data") as server:
        made, found["`import`"] = run("import", file, "--url", server.url, "--json")
        found["The server, importing"] = peak_of(server)
        server.stop()
        server.start()
        _, found["`export`"] = run(
            "export", "--url", server.url, "--token", json.loads(made)["token"], "--out", again
        )
        found["The server, exporting"] = peak_of(server)
    verdict, found["`verify`"] = run("verify", again, "--json")
    assert json.loads(verdict)["seq"] > commits
    return found


if __name__ == "__main__":
    columns = {}
    for commits in map(int, sys.argv[1:] or (10_000, 100_000)):
        with tempfile.TemporaryDirectory() as folder:
            columns[f"{commits:,} commits"] = measure(commits, Path(folder))
    print(f"| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(found[row] for found in columns.values())} |")
