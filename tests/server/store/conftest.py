import pytest

from rollbook_server.store import connect


@pytest.fixture
async def open_store():
    """`connect`, with each store closed after the test."""
    opened = []

    async def open_one(url, **options):
        opened.append(await connect(url, **options))
        return opened[-1]

    yield open_one
    for store in opened:
        await store.close()
