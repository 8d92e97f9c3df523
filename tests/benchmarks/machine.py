"""Processes on this machine: starting them, and reading what they cost. Linux only."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from support.stores import single_redis

HERE = Path(__file__).parent


def durable_redis():
    """fsync on every write, and no rewriting of the file while measuring."""
    return single_redis(settings={"auto-aof-rewrite-percentage": 0})


def cpu_us(*pids):
    return (
        sum(
            int(each.read_text().split()[0])
            for pid in pids
            for each in Path(f"/proc/{pid}/task").glob("*/schedstat")
        )
        / 1000
    )


def children_of(pid):
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    return [child for child, parent in parents.items() if parent == pid]


def hardware():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(
        (line.partition(":")[2].strip() for line in lines if line.startswith("model name")), "unknown CPU"
    )
    return f"{len(os.sched_getaffinity(0))} cores of {model}"


@contextmanager
def listening(command, port, **env):
    process = subprocess.Popen(command, cwd=HERE, env=os.environ | env, stdout=subprocess.DEVNULL)
    try:
        for _ in range(600):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            if process.poll() is not None:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()
