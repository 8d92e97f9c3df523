"""Frame times on a phone-sized page while fingers pan and pinch a map with 50 tokens."""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from support.browsers import LAN_NAME, Remote, Visitors
from support.map_screen import AtTheMap
from support.servers import ServerProcess

TOKENS = 50
LATE_MS = 25  # At 60 frames a second, one that takes longer has missed its turn.

# Only frames in which the map moved count, so that an idle page cannot flatter the figures.
_RECORD = """(viewport) => {
    const mat = viewport.querySelector(".zoomed");
    const pose = () => mat.style.cssText + mat.parentNode.style.cssText;
    let before = { time: performance.now(), pose: pose() };
    window.frameTimes = [];
    requestAnimationFrame(function frame(time) {
        if (pose() !== before.pose) frameTimes.push(time - before.time);
        before = { time, pose: pose() };
        requestAnimationFrame(frame);
    });
}"""


def crowded_table(server, side):
    """A square of hexes, a sixth of them painted, with the tokens in its middle."""
    gm = Remote.new_table(server, "fallout")
    ids = [
        who
        for _ in range(TOKENS // 10)
        for who in gm.command("npc.add", {"opponent": "Raider", "count": 10})["characters"]
    ]
    gm.command("encounter.start", {"name": "A crowd", "characters": ids})
    gm.command("map.set", {"grid": "hex", "columns": side, "rows": side})
    for row in range(0, side, 4):
        cells = [[column, row] for column in range(side) if column % 6 < 4]
        gm.command("map.paint", {"cells": cells, "terrain": ("wall", "rough", "mud")[row % 3]})
    middle = side // 8 * 4
    for place, who in enumerate(ids):
        at = [middle - 5 + place % 10, middle - 3 + 2 * (place // 10)]
        gm.command("map.place", {"character": who, "at": at})
    return gm


def pan(session):
    for way in (1, -1) * 4:
        stroke = {"x": 187 - 80 * way, "y": 300, "xDistance": 160 * way, "yDistance": 60 * way, "speed": 300}
        session.send("Input.synthesizeScrollGesture", stroke | {"gestureSourceType": "touch"})


def pinch(session):
    for factor in (2, 0.5) * 4:
        squeeze = {"x": 187, "y": 300, "scaleFactor": factor, "relativeSpeed": 200}
        session.send("Input.synthesizePinchGesture", squeeze | {"gestureSourceType": "touch"})


def busy_ms(session):
    """The CPU time that the page's main thread has used."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")


def measure(person, side):
    expect(person.map.get_by_role("img")).to_have_count(TOKENS, timeout=20_000)
    person.map.evaluate(_RECORD)
    session = person.page.context.new_cdp_session(person.page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    for gesture in pan, pinch:
        person.page.evaluate("frameTimes.length = 0")
        before = busy_ms(session)
        gesture(session)
        spent, times = busy_ms(session) - before, person.page.evaluate("frameTimes")
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        late = sum(each > LATE_MS for each in times) / len(times)
        print(
            f"| {side} by {side} | {gesture.__name__} | {len(times)} | {median:.1f} | {p95:.1f} "
            f"| {late:.0%} | {spent / len(times):.1f} |"
        )


def panning():
    print("| Map | Gesture | Frames | Median ms | p95 ms | Late | Main thread, ms a frame |")
    print("|---|---|--:|--:|--:|--:|--:|")
    flags = [f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1", "--no-proxy-server"]
    with (
        tempfile.TemporaryDirectory() as data,
        ServerProcess(Path(data)) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for side in 40, 200:
            person = AtTheMap(Visitors(browser).sit(crowded_table(server, side), phone=True))
            measure(person, side)
            person.page.close()
    print()
