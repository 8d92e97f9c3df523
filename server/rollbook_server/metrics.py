"""Prometheus metrics. They have a port of their own, and name no table or seat."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, ProcessCollector
from prometheus_client.exposition import start_http_server
from prometheus_client.registry import Collector

from rollbook_events.refusal import Code
from rollbook_server.listening import cannot_listen
from rollbook_server.settings import Settings

_BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    """Those of one process."""

    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self.commands = Histogram(
            "rollbook_command_seconds", "From a command to its ack.", buckets=_BUCKETS_S, registry=own
        )
        self.queries = Histogram(
            "rollbook_query_seconds", "From a query to its result.", buckets=_BUCKETS_S, registry=own
        )
        self.errors = Counter("rollbook_errors", "Frames refused.", ["code"], registry=own)
        for code in get_args(Code):
            self.errors.labels(code)
        self.connections = Gauge("rollbook_connections", "Open websockets.", registry=own)
        self.tables = Gauge("rollbook_tables", "Tables in memory.", registry=own)
        self.unreadable = Gauge("rollbook_unreadable_tables", "Tables that failed to load.", registry=own)

    def read(self) -> list[Metric]:
        return [family for family in self._registry.collect() if family.samples]


Readings = Callable[[], Mapping[int, Iterable[Metric]]]


class _ByWorker(Collector):
    """Each worker's series stay apart, so that one's replacement reads as an ordinary counter reset."""

    def __init__(self, readings: Readings) -> None:
        self._readings = readings

    def collect(self) -> Iterable[Metric]:
        readings = self._readings()
        workers = Metric("rollbook_workers", "Workers that answered this scrape.", "gauge")
        workers.add_sample(workers.name, {}, len(readings))
        merged = {workers.name: workers}
        for worker, families in readings.items():
            for family in families:
                into = merged.setdefault(family.name, Metric(family.name, family.documentation, family.type))
                for each in family.samples:
                    if not each.name.endswith("_created"):
                        into.add_sample(each.name, each.labels | {"worker": str(worker)}, each.value)
        return merged.values()


@contextmanager
def exposed(settings: Settings, readings: Readings) -> Iterator[None]:
    """Answer scrapes from a thread, if the host has asked for metrics."""
    if settings.metrics_port is None:
        yield
        return
    registry = CollectorRegistry()
    registry.register(_ByWorker(readings))
    try:
        server, _ = start_http_server(settings.metrics_port, settings.metrics_host, registry)
    except (OSError, UnicodeError) as fault:
        raise cannot_listen(settings.metrics_host, settings.metrics_port, fault) from None
    with server:
        try:
            yield
        finally:
            server.shutdown()
