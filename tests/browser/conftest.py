import os
import runpy
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browsers import LAN_NAME, WEB, Remote, Visitors
from support.servers import ServerProcess

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium():
    """The program's path. The page is built first if it is stale."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH")
    toolchain = runpy.run_path(str(WEB / "toolchain.py"))
    if toolchain["page_is_stale"]():
        toolchain["run_script"]("build")
    return found


# For one module at a time: while Playwright's event loop runs, no asyncio test can.
@pytest.fixture(scope="module")
def browser(chromium):
    flags = [f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def visitors(browser):
    """Any uncaught error on a page, or breach of its security policy, fails the test."""
    opened = Visitors(browser)
    yield opened
    opened.close()
    assert opened.faults == []


@pytest.fixture
def gm(server):
    """The GM's seat at a new, empty Higher Power table."""
    return Remote.new_table(server)
