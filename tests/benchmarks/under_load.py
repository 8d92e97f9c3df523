"""Many tables at once: Rollbook beside its peers and the floor, and Rollbook through a long soak."""

import asyncio
import json
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from statistics import median

from machine import HERE, children_of, durable_redis, listening
from workload import seat_tables

from support.servers import ServerProcess
from support.stores import free_port

PEERS = {
    "The floor": ("floor", [sys.executable, "peers/floor.py"]),
    "boardgame.io": ("boardgame", ["node", "peers/boardgame.cjs"]),
    "boardgame.io, with deltas": ("boardgame", ["node", "peers/boardgame.cjs", "delta"]),
    "Colyseus": ("colyseus", ["node", "peers/colyseus.mjs"]),
}


def run_phases(name, tables, phases, workers=1):
    """One server, freshly started, under each phase of load in turn."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        redis = stack.enter_context(durable_redis()) if name in ("Rollbook", "The floor") else None
        if name == "Rollbook":
            server = stack.enter_context(
                ServerProcess(folder, "--redis", redis.url, "--workers", str(workers))
            )
            adapter, port, process = "rollbook", server.port, server.process
            names = asyncio.run(seat_tables(redis.url, tables))
        else:
            (adapter, command), port = PEERS[name], free_port()
            env = {"PORT": str(port), "NODE_ENV": "production", "REDIS_URL": redis.url if redis else ""}
            process = stack.enter_context(listening(command, port, **env))
            names = [f"t{number}" for number in range(tables)]
        pids = [process.pid, *children_of(process.pid), *([redis.nodes[0].process.pid] if redis else [])]
        with open(f"{folder}/plan.json", "w") as plan:  # noqa: PTH123
            json.dump(
                {"adapter": adapter, "port": port, "pids": pids, "tables": names, "phases": phases}, plan
            )
        patience_s = 600 + sum(phase["seconds"] for phase in phases)
        lines = subprocess.check_output(["node", "load/drive.mjs", plan.name], cwd=HERE, timeout=patience_s)
        return [json.loads(line) for line in lines.splitlines() if line.startswith(b"{")]


def beside_the_peers(rounds, names):
    """The servers take turns, so that whatever else the machine is doing falls on all of them."""
    phases = [{"seconds": 2}, {"seconds": 4}, {"seconds": 1, "rate": 200}, {"seconds": 8, "rate": 200}]
    runs = {name: [] for name in names}
    for _ in range(rounds):
        for name in names:
            runs[name].append(run_phases(name, 100, phases))
    print("| Server | Commands a second | CPU µs a command | of which Redis | p99 ms at 200 a second |")
    print("|---|--:|--:|--:|--:|")
    figures = {}
    for name, results in runs.items():
        flat_out, paced = [each[1] for each in results], [each[3] for each in results]
        cpu, p99 = figures[name] = (
            median(sum(r["cpu_us"]) for r in flat_out),
            median(r["p99_ms"] for r in paced),
        )
        rate, in_redis = median(r["per_s"] for r in flat_out), median(sum(r["cpu_us"][1:]) for r in flat_out)
        print(f"| {name} | {rate:,.0f} | {cpu:,.0f} | {in_redis:,.0f} | {p99:.1f} |")
    print()
    for name, (cpu, p99) in figures.items():
        if name != "Rollbook":
            ours = figures["Rollbook"]
            print(f"Against {name}: {ours[0] / cpu:.2f} times the CPU, {ours[1] / p99:.2f} times the p99.")


def workers(rounds):
    """Seats land on workers at random, so with two, most tables are open in both."""
    runs = {1: [], 2: []}
    for _ in range(rounds):
        for count, results in runs.items():
            results.append(run_phases("Rollbook", 100, [{"seconds": 3}, {"seconds": 6}], count)[1])
    print(
        "| Workers | Commands a second | CPU µs a command | of which the busiest process |\n|--:|--:|--:|--:|"
    )
    for count, results in runs.items():
        figures = [(each["per_s"], sum(each["cpu_us"]), max(each["cpu_us"])) for each in results]
        print(f"| {count} |", *(f"{median(column):,.0f} |" for column in zip(*figures, strict=True)))
    print()


def soak(minutes, tables=1000):
    results = run_phases("Rollbook", tables, [{"seconds": 60, "rate": tables // 10}] * minutes)
    sizes = ", ".join(f"{each['rss_mb']:.0f}" for each in results)
    print(f"{tables:,} tables, {5 * tables:,} connections, an attack each 10 s. MB by minute: {sizes}.")
    print(f"The worst minute's p99: {max(each['p99_ms'] for each in results):.1f} ms.")
