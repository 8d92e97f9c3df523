"""Every command has a browser test that sends it from a control.

A test claims its commands with the `sends` mark, and the `visitors` fixture fails it unless the server
accepted each of them from one of its pages. This file checks that the claims leave no command out. It reads
the marks and not the results, so it holds whichever tests are run, in any order and on any number of workers.
"""

import json
import runpy
import urllib.request
from pathlib import Path

# It exists only to be refused, with word of what to do instead.
NEVER_OFFERED = {("fallout", "xp.spend")}
# The starters differ only in their files, so a command that is sent at one counts for all.
SAME_COMMANDS = dict.fromkeys(("d20", "percentile", "two-d6", "dice-pool"), "custom")


def claimed_commands():
    for path in Path(__file__).parent.glob("test_*.py"):
        tests = (each for name, each in runpy.run_path(str(path)).items() if name.startswith("test_"))
        marks = (mark for test in tests for mark in getattr(test, "pytestmark", ()) if mark.name == "sends")
        yield from ((mark.kwargs.get("system"), command) for mark in marks for command in mark.args)


def test_every_command_is_sent_by_some_browser_test(server):
    with urllib.request.urlopen(f"{server.http}/schema.json", timeout=30) as response:
        commands = json.load(response)["x-rollbook"]["commands"]
    offered = {(SAME_COMMANDS.get(each.get("system"), each.get("system")), each["name"]) for each in commands}
    claimed = {(SAME_COMMANDS.get(system, system), command) for system, command in claimed_commands()}
    assert claimed == offered - NEVER_OFFERED
