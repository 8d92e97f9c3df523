import pytest

from support.servers import running_server
from support.stores import single_redis


@pytest.fixture(scope="session")
def shared_redis():
    """Tables never meet, so the tests that do Redis no harm can share one."""
    with single_redis() as deployment:
        yield deployment


@pytest.fixture
async def server(shared_redis):
    async with running_server(redis=shared_redis.url) as running:
        yield running
