import os
import runpy
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browsers import LAN_NAME, WEB, Remote, Visitors
from support.servers import ServerProcess

expect.set_options(timeout=20_000)


def pytest_configure(config):
    config.addinivalue_line("markers", "sends(*commands, system=None): a page's controls send these commands")


@pytest.fixture(autouse=True)
def _enforce_sends_marks(request):
    """`visitors` checks the mark, so a test cannot claim a command without it."""
    if request.node.get_closest_marker("sends"):
        request.getfixturevalue("visitors")


@pytest.fixture(scope="session")
def built_page():
    toolchain = runpy.run_path(str(WEB / "toolchain.py"))
    if toolchain["page_is_stale"]():
        toolchain["run_script"]("build")


@pytest.fixture(scope="session")
def chromium(built_page):
    """The program's path."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH")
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
def visitors(browser, request):
    """An uncaught error on a page, a breach of its security policy or an unmet `sends` fails the test."""
    opened = Visitors(browser)
    yield opened
    marks = request.node.iter_markers("sends")
    unsent = [name for mark in marks for name in opened.unsent(mark.args, **mark.kwargs)]
    opened.close()
    assert opened.faults == []
    assert not unsent, f"The test is marked as sending {unsent}, but the server accepted none from its pages"


@pytest.fixture
def gm(server):
    """The GM's seat at a new, empty Higher Power table."""
    return Remote.new_table(server)
