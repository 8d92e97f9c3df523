"""What a host is told once the server is ready."""

import pytest

from rollbook_server.process.main import startup_message
from rollbook_server.settings import Settings


@pytest.mark.parametrize(("given_key", "link"), [(None, "/#key=made"), ("given", "/ and give the host key")])
def test_the_hosts_link_is_at_the_public_url(given_key, link):
    settings = Settings(public_url="https://games.example.org/rollbook/", host_key=given_key)
    assert f"https://games.example.org/rollbook{link}" in startup_message(settings, 8765, "made")
