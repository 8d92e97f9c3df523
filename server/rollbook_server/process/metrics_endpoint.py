"""The HTTP endpoint that Prometheus scrapes, on a port of its own."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, Metric
from prometheus_client.exposition import start_http_server
from prometheus_client.registry import Collector

from rollbook_server.net.sockets import cannot_listen
from rollbook_server.settings import Settings

Readings = Callable[[], Mapping[int, Iterable[Metric]]]


class _ByWorker(Collector):
    """Labels each series by worker, so that a worker's restart looks like an ordinary counter reset."""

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
def metrics_endpoint(settings: Settings, readings: Readings) -> Iterator[None]:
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
