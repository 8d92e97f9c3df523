"""The tables that route queries and host calls."""

import pytest

from rollbook_domain.engine.commands import LogQuery
from rollbook_server.handlers.host_calls import HostCall
from rollbook_server.handlers.routes import HOST_CALLS, QUERY_HANDLERS


def names(classes):
    return {cls.__name__ for cls in classes}


@pytest.mark.parametrize("table", [HOST_CALLS, QUERY_HANDLERS])
def test_nothing_can_be_added_later(table):
    with pytest.raises(TypeError):
        table["late"] = None


def test_every_host_call_and_log_query_has_a_route():
    assert names(HOST_CALLS.values()) == names(HostCall.__subclasses__())
    assert names(QUERY_HANDLERS) == names(LogQuery.__subclasses__())
