"""What a host is told once the server is ready."""

import platform

import pytest

from rollbook_server.process.main import startup_message
from rollbook_server.settings import Settings


@pytest.mark.parametrize(("given_key", "link"), [(None, "/#key=made"), ("given", "/ and give the host key")])
def test_the_hosts_link_is_at_the_public_url(given_key, link):
    settings = Settings(public_url="https://games.example.org/rollbook/", host_key=given_key)
    assert f"https://games.example.org/rollbook{link}" in startup_message(settings, 8765, "made")


@pytest.mark.parametrize(
    ("kernel", "public_url", "warned"),
    [
        ("5.15.167.4-microsoft-standard-WSL2", None, True),
        ("5.15.167.4-microsoft-standard-WSL2", "http://192.168.1.20:8765", False),
        ("6.1.0-28-amd64", None, False),
    ],
)
def test_a_host_on_wsl2_is_told_that_friends_may_not_reach_its_address(
    monkeypatch, kernel, public_url, warned
):
    monkeypatch.setattr(platform, "release", lambda: kernel)
    message = startup_message(Settings(host="172.30.98.229", public_url=public_url), 8765, "made")
    assert ("mirrored networking" in message) == warned
