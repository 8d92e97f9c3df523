"""`./run bench [PART...]`. Everything stays on loopback, and every loop ends by itself."""

import argparse
import resource
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))

PARTS = (
    "stages",
    "peers",
    "turns",
    "workers",
    "campaign",
    "realistic",
    "revisions",
    "maps",
    "odds",
    "panning",
    "neighbours",
    "soak",
)


def node_version():
    try:
        return int(subprocess.check_output(["node", "--version"], text=True)[1:].partition(".")[0])
    except OSError:
        sys.exit("The load generator needs Node.js 20 or later on PATH, and Colyseus needs 22.")


def install_peers():
    if not (HERE / "node_modules").exists():
        subprocess.run(["npm", "install", "--no-package-lock", "--silent"], cwd=HERE, check=True)
    if not find_spec("eventsourcing"):
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "--quiet", "eventsourcing==9.5.6"], check=True
        )


def main():
    parser = argparse.ArgumentParser(prog="./run bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--rounds", type=int, default=3, help="of the comparison with the peers")
    parser.add_argument("--floor-only", action="store_true", help="leave out the other peers")
    parser.add_argument("--commits", type=int, default=100_000, help="in the long campaign")
    parser.add_argument("--minutes", type=int, default=10, help="of the soak")
    options = parser.parse_args()
    parts = options.parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    node = node_version()
    install_peers()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    sys.stdout.reconfigure(line_buffering=True)

    from bad_neighbours import bad_neighbours
    from long_campaign import long_campaign
    from machine import hardware
    from on_a_map import on_a_map
    from panning import panning
    from realistic_campaign import realistic_campaign
    from revisions import revisions
    from simulations import simulations
    from stages import stages
    from under_load import PEERS, beside_the_peers, real_turns, soak, workers

    print(f"On {hardware()}; Python {sys.version.split()[0]}, Node {node}.\n")
    if "stages" in parts:
        stages()
    if "peers" in parts:
        peers = ["The floor"] if options.floor_only else list(PEERS)
        if node < 22 and "Colyseus" in peers:
            peers.remove("Colyseus")
            print("Colyseus is left out: it needs Node 22.\n")
        beside_the_peers(options.rounds, ["Rollbook", *peers])
    if "turns" in parts:
        real_turns(options.rounds)
    if "workers" in parts:
        workers(options.rounds)
    if "campaign" in parts:
        long_campaign(options.commits)
    if "realistic" in parts:
        realistic_campaign()
    if "revisions" in parts:
        revisions()
    if "maps" in parts:
        on_a_map()
    if "panning" in parts:
        panning()
    if "odds" in parts:
        simulations()
    if "neighbours" in parts:
        bad_neighbours()
    if "soak" in parts:
        soak(options.minutes)


if __name__ == "__main__":
    main()
