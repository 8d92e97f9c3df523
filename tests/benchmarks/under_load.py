"""Many tables at once: Rollbook beside its peers and the floor, and Rollbook through a long soak."""

import asyncio
import json
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from statistics import median

from machine import HERE, children_of, durable_redis, listening
from real_turns import rehearse, seat_rehearsed
from workload import seat_tables

from support.servers import ServerProcess
from support.stores import free_port

PEERS = {
    "The floor": ("floor", [sys.executable, "peers/floor.py"]),
    "boardgame.io": ("boardgame", ["node", "peers/boardgame.cjs"]),
    "boardgame.io, with deltas": ("boardgame", ["node", "peers/boardgame.cjs", "delta"]),
    "Colyseus": ("colyseus", ["node", "peers/colyseus.mjs"]),
}
# Warming up, flat out, settling, and at a steady rate.
PHASES = [{"seconds": 2}, {"seconds": 4}, {"seconds": 1, "rate": 200}, {"seconds": 8, "rate": 200}]


def run_phases(name, tables, phases, workers=1, seat=seat_tables):
    """One server, freshly started, under each phase of load in turn."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        redis = stack.enter_context(durable_redis()) if name in ("Rollbook", "The floor") else None
        if name == "Rollbook":
            server = stack.enter_context(
                ServerProcess(folder, "--redis", redis.url, "--workers", str(workers))
            )
            adapter, port, process = "rollbook", server.port, server.process
            names = asyncio.run(seat(redis.url, tables))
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
    runs = {name: [] for name in names}
    for _ in range(rounds):
        for name in names:
            runs[name].append(run_phases(name, 100, PHASES))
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


def real_turns(rounds):
    tables = list(rehearse(100, 200))
    runs = [run_phases("Rollbook", tables, PHASES, seat=seat_rehearsed) for _ in range(rounds)]
    mix = Counter(command["name"] for table in tables for command in table.script)
    print("Real turns:", ", ".join(f"{name} {count / mix.total():.0%}" for name, count in mix.most_common(8)))
    figures = [(run[1]["per_s"], sum(run[1]["cpu_us"]), run[3]["p99_ms"]) for run in runs]
    rate, cpu, p99 = map(median, zip(*figures, strict=True))
    print(f"{rate:,.0f} commands a second, {cpu:,.0f} µs of CPU each; p99 {p99:.1f} ms at 200 a second.\n")


def soak(minutes, tables=1000):
    phases = [{"seconds": 60, "rate": tables // 10}] * minutes
    results = run_phases("Rollbook", rehearse(tables, 8 * minutes + 20), phases, seat=seat_rehearsed)
    print(f"{tables:,} tables, {5 * tables:,} connections, and a command at each every 10 s. By minute:")
    for label, key in (("MB", "rss_mb"), ("p99 ms", "p99_ms")):
        print(f"{label}:", ", ".join(f"{each[key]:.0f}" for each in results))
