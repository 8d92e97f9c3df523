"""The cookie in which the page keeps a spare copy of its seats."""

import asyncio
from http.client import HTTPConnection

import pytest

from rollbook_server import limits


async def get(server, path, headers):
    def ask():
        connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read(), response.headers

    return await asyncio.to_thread(ask)


async def test_it_is_kept_from_scripts_other_sites_and_caches_and_handed_back(server):
    _, _, headers = await get(server, "/seats?https", {"Rollbook-Seats": "c2VhdHM="})
    cookie, *attributes = headers["Set-Cookie"].split("; ")
    assert set(attributes) == {"Path=/seats", "Max-Age=34560000", "HttpOnly", "SameSite=Strict", "Secure"}
    sent = {"Cookie": f'theirs={{"a": 1}}; rollbook-seats-1=b3RoZXI=; {cookie}'}
    _, body, headers = await get(server, "/seats", sent | {"Rollbook-Seats": "?"})
    assert (body, headers["Cache-Control"]) == (b"c2VhdHM=", "no-store")
    assert "Access-Control-Allow-Origin" not in headers
    assert (await get(server, "/seats", sent))[0] == 400
    assert "Max-Age=0" in (await get(server, "/seats", {"Rollbook-Seats": ""}))[2]["Set-Cookie"]


@pytest.mark.parametrize(
    "text", ["a; Domain=test", "a" * (limits.SEAT_COOKIE_BYTES + 1)], ids=["odd", "long"]
)
async def test_it_holds_only_a_little_base64(server, text):
    status, _, headers = await get(server, "/seats", {"Rollbook-Seats": text})
    assert (status, headers["Set-Cookie"]) == (400, None)
