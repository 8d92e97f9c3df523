"""Stock Firefox and WebKitGTK behind one small interface, so that a test is written once for both.

Playwright needs its own builds of them. Selenium drives WebKit, and Mozilla's Marionette client Firefox, for
which Debian has no geckodriver. Elements are named by XPath, and every step waits until it can be done.
"""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium.common import WebDriverException
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.support.wait import WebDriverWait

from support.stores import free_port

PATIENCE_S = 60
WINDOW = {"width": 500, "height": 900}  # narrow enough for the phone's layout
# The page ignores a click on a control that has only just appeared, and says so by cancelling it.
# A driver clicks where the control was a moment ago, so it can also miss one that has moved.
WATCH_CLICK = """void (window.click = null, addEventListener("click", (event) => {
    const found = document.evaluate(%s, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    const wanted = Array.from({ length: found.snapshotLength }, (_, n) => found.snapshotItem(n));
    const missed = !wanted.some((each) => each.contains(event.target));
    if (missed) event.preventDefault(), event.stopImmediatePropagation();
    window.click = missed ? "missed" : event.defaultPrevented ? "ignored" : "taken";
}, { capture: true, once: true }))"""


def wait_for(condition, what):
    ignored = [MarionetteException, WebDriverException]  # an element is covered, or has just been drawn again
    return WebDriverWait(None, PATIENCE_S, 0.1, ignored).until(lambda _: condition(), what)


@contextmanager
def running(command, home):
    """In a process group of its own, which ends with it, and with a home folder that takes its downloads."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_"))}
    with subprocess.Popen(command, env=env | {"HOME": str(home)}, start_new_session=True) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


class Browser:
    def __init__(self, driver, home):
        self._driver, self._home = driver, home

    def see(self, xpath, then=lambda element: None):
        """Waits for one that is in sight, and not held against a second tap."""

        def attempt():
            for element in self._driver.find_elements("xpath", f"{xpath}[not(@data-held)]"):
                if element.is_displayed():
                    then(element)
                    return True
            return False

        wait_for(attempt, xpath)

    def click(self, xpath):
        def taken():
            self.evaluate(WATCH_CLICK % json.dumps(xpath))
            self.see(xpath, lambda element: element.click())
            return wait_for(lambda: self.evaluate("window.click"), f"a click on {xpath}") == "taken"

        assert any(taken() for _ in range(5)), f"The page ignores {xpath}"

    def type(self, xpath, text):
        self.see(xpath, lambda element: element.send_keys(text))

    def choose_file(self, xpath, path):
        wait_for(lambda: self._driver.find_element("xpath", xpath), xpath).send_keys(str(path))

    def downloaded(self, pattern, ending):
        """The text of the saved file, once it is whole."""

        def whole():
            texts = (file.read_text(errors="replace") for file in self._home.glob(pattern))
            return next((text for text in texts if text.rstrip().endswith(ending)), None)

        return wait_for(whole, f"a download named {pattern}")


class Firefox(Browser):
    PROGRAMS = ("firefox-esr",)

    @classmethod
    @contextmanager
    def launched(cls, home, program):
        port, profile = free_port(), home / "profile"
        preferences = {
            "marionette.port": port,
            "browser.download.folderList": 2,
            "browser.download.dir": str(home),
            "browser.download.alwaysOpenPanel": False,
            "network.proxy.type": 0,
            "network.dns.disabled": True,  # or it would fetch its maker's settings
        }
        profile.mkdir()
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items()
        )
        (profile / "user.js").write_text("\n".join(lines))
        with running([program, "--headless", "--marionette", "--no-remote", "--profile", profile], home):
            driver = Marionette(port=port)
            driver.start_session({})
            try:
                driver.set_window_rect(**WINDOW)
                yield cls(driver, home)
            finally:
                driver.cleanup()

    def open(self, url):
        self._driver.navigate(url)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}", sandbox=None)

    def screenshot(self):
        return self._driver.screenshot(format="binary", full=False)


class WebKit(Browser):
    PROGRAMS = ("WebKitWebDriver", "xvfb-run")

    @classmethod
    @contextmanager
    def launched(cls, home, program, xvfb_run):
        port = free_port()
        with running([xvfb_run, "--auto-servernum", program, f"--port={port}"], home):
            wait_for(lambda: is_connectable(port, "127.0.0.1"), program)
            address, files = f"http://127.0.0.1:{port}", UselessFileDetector()  # a path is sent as it is
            with Remote(address, options=WebKitGTKOptions(), file_detector=files) as driver:
                driver.set_window_size(**WINDOW)
                yield cls(driver, home)

    def open(self, url):
        self._driver.get(url)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def screenshot(self):
        return self._driver.get_screenshot_as_png()
