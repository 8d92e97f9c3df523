"""Real Chromium at a real server, over plain http under a name that is not localhost, as on a LAN."""

import itertools
import json
import secrets
from pathlib import Path

from playwright.sync_api import expect
from websockets.sync.client import connect

from rollbook_events import wire
from support.servers import HOST_KEY

WEB = Path(__file__).parents[2] / "clients" / "web"
LAN_NAME = "table.test"
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}


class Remote:
    """A seat without a page, for setting a scene. Each call is a connection of its own."""

    def __init__(self, server, token):
        self.server, self.token = server, token

    @classmethod
    def new_table(cls, server, system="higher-power", *, demo=False, name="Test table"):
        with connect(server.url, proxy=None) as socket:
            socket.send(
                json.dumps({"type": "create", "key": HOST_KEY, "name": name, "system": system, "demo": demo})
            )
            return cls(server, json.loads(socket.recv(60))["token"])

    def command(self, name, args=None, **options):
        return self.send([{"type": "command", "name": name, "args": args or {}, **options}])[0]

    def query(self, name, args=None):
        return self.send([{"type": "query", "name": name, "args": args or {}}])[0]

    def invite(self, name, role="player"):
        invitation = self.command("seat.invite", {"name": name, "role": role})
        invited = Remote(self.server, invitation["token"])
        invited.seat = invitation["seat"]
        return invited

    def send(self, frames):
        """The results of these frames, sent in order."""
        with connect(self.server.url, proxy=None, max_size=None) as socket:
            socket.send(json.dumps({"type": "hello", "token": self.token}))
            incoming = (json.loads(socket.recv(60)) for _ in itertools.count())
            results = []
            for frame in frames:
                socket.send(json.dumps({"id": secrets.token_hex(8), **frame}))
                answer = next(each for each in incoming if each["type"] in ("ack", "result", "error"))
                assert answer["type"] != "error", answer
                results.append(answer["result"])
            return results


class Tab:
    """One person's page."""

    def __init__(self, page):
        self.page = page

    @property
    def dialog(self):
        return self.page.locator("dialog[open]").last

    def panel(self, name):
        """Bring a panel into sight: Log, Characters, Encounter, History, Table or Audit."""
        tab = self.page.get_by_role("tablist", name="Panels").get_by_role("tab", name=name)
        if tab.count():
            tab.click()
        return self.page.get_by_role("region", name=name, exact=True)

    def press(self, name):
        """Press a button of the top dialog, or of the page if none is open."""
        within = self.dialog if self.dialog.count() else self.page
        within.get_by_role("button", name=name, exact=True).click()

    def choose(self, item):
        self.page.get_by_role("menuitem", name=item).click()

    def chat(self, line):
        box = self.panel("Log").get_by_role("textbox", name="Chat")
        box.fill(line)
        box.press("Enter")
        return box

    def entry(self, text):
        """The newest entry of the log that has this text."""
        return self.panel("Log").locator(".entry").filter(has_text=text).last

    def on_entry(self, text, item):
        self.entry(text).get_by_role("button", name="Actions for").click()
        self.choose(item)

    def wait_until_seated(self):
        expect(self.page.get_by_role("tablist", name="Panels")).to_be_visible()
        return self

    def accessibility_faults(self):
        """What axe-core finds serious or critical in what is on screen."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        return [
            (rule["id"], node["html"][:200], node["failureSummary"])
            for rule in found
            for node in rule["nodes"]
            if rule["impact"] in ("serious", "critical")
        ]


class Visitors:
    """Opens pages, each in a browser profile of its own, and gathers their errors."""

    def __init__(self, browser):
        self._browser, self._contexts, self.faults = browser, [], []
        self._accepted = set()  # (system, command) for each command that the server accepted from a page

    def visit(self, server, fragment="", *, phone=False, dark=False, host=LAN_NAME, beside=None):
        """With `beside`, it is another tab of the same browser."""
        if beside is None:
            scheme = "dark" if dark else "light"
            self._contexts.append(
                self._browser.new_context(**(PHONE if phone else LAPTOP), color_scheme=scheme)
            )
        page = (beside.page.context if beside else self._contexts[-1]).new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        page.on(
            "console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text)
        )
        page.on("websocket", self._record_commands)
        page.goto(f"http://{host}:{server.port}/{fragment}")
        return Tab(page)

    def _record_commands(self, socket):
        names, system = {}, None

        def sent(data):
            frame = wire.decode(data, wire.MSGPACK)
            if frame["type"] == "command":
                names[frame["id"]] = frame["name"]

        def received(data):
            nonlocal system
            frame = wire.decode(data, wire.MSGPACK)
            if frame["type"] == "welcome":
                system = frame["view"]["table"]["system"]
            elif frame["type"] == "ack" and frame["id"] in names:
                self._accepted.add((system, names[frame["id"]]))

        socket.on("framesent", sent)
        socket.on("framereceived", received)

    def unsent(self, commands, system=None):
        """Those of the commands that no page has had accepted, at a table of `system` if one is given."""
        pages = [page for context in self._contexts for page in context.pages]
        for _ in range(100):
            missing = set(commands) - {name for at, name in self._accepted if system in (None, at)}
            if not missing or not pages:
                break
            pages[0].wait_for_timeout(100)  # A page may show a commit before its acknowledgement arrives.
        return sorted(missing)

    def sit(self, remote, **options):
        """A page in this `Remote`'s seat."""
        return self.visit(remote.server, f"#token={remote.token}", **options).wait_until_seated()

    def close(self):
        for context in self._contexts:
            context.close()
