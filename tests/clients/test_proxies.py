"""The Python client when the environment names a proxy."""

import socket

import pytest

from rollbook_clients.client import Disconnected, Host
from rollbook_clients.client.links import is_local


@pytest.fixture
def dead_proxy(monkeypatch):
    """Names a loopback port that refuses connections as the proxy, under the given scheme."""
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))

        def use(scheme):
            for name in ("ws_proxy", "https_proxy", "http_proxy"):
                monkeypatch.setenv(name, f"{scheme}://ann:hunter2@127.0.0.1:{refusing.getsockname()[1]}")
            monkeypatch.setenv("no_proxy", "")

        yield use


@pytest.mark.parametrize(
    "host", ["localhost", "LocalHost.", "127.0.0.1", "127.1", "[::1]", "[0:0:0:0:0:0:0:1]", "0.0.0.0", "[::]"]
)
def test_every_spelling_of_this_machine_is_local(host):
    assert is_local(f"http://{host}:8765/#token=t")


@pytest.mark.parametrize("host", ["127.example.org", "localhost.example.org", "192.168.1.20", "[fd00::1]"])
def test_no_other_host_is_local(host):
    assert not is_local(f"{host}:8765")


async def test_the_host_key_for_a_loopback_server_goes_past_a_socks_proxy(server, dead_proxy):
    dead_proxy("socks5")
    assert await server.create()


@pytest.mark.parametrize(
    ("scheme", "advice"),
    [
        ("socks5", "python-socks.*no_proxy"),
        ("gopher", "proxy.*gopher isn't supported"),
        ("http", "its proxy"),
    ],
)
async def test_a_proxy_that_cannot_be_used_is_one_message_without_its_password(dead_proxy, scheme, advice):
    dead_proxy(scheme)
    with pytest.raises(Disconnected, match=advice) as failure:
        await Host("ws://table.test/ws", "key").__aenter__()
    assert "hunter2" not in str(failure.value)
