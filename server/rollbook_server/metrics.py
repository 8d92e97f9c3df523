"""The Prometheus metrics that a process records. They name no table or seat."""

from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, ProcessCollector

from rollbook_events.refusal import Code

_BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    """One process's metrics, in a registry of their own."""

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
