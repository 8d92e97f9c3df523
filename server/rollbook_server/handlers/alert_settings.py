"""Answers the queries by which a seat sets up its own alerts."""

from rollbook_domain.table.alert_queries import AlertStatus, ReadAlerts, SetAlerts, TryAlerts
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_server.alerts.destinations import Destination
from rollbook_server.handlers.queries import QueryContext
from rollbook_server.settings import Settings


def _status(settings: Settings, destination: Destination | None) -> AlertStatus:
    return {
        "offered": settings.alerts,
        "ntfy_server": settings.ntfy_server,
        "service": destination.service if destination else None,
        "always": destination.always if destination else False,
        "stopped": destination.stopped if destination else None,
    }


def _require_offered(settings: Settings) -> None:
    if not settings.alerts:
        raise Refusal("forbidden", "The host has turned alerts off on this server")


async def read_alerts(context: QueryContext, _: ReadAlerts) -> AlertStatus:
    services = context.services
    return _status(services.settings, await services.alerts.destination(context.runner.id, context.seat))


async def set_alerts(context: QueryContext, question: SetAlerts) -> AlertStatus:
    settings, store = context.services.settings, context.services.store
    if destination := Destination.asked_for(settings, context.seat, question):
        _require_offered(settings)
    await store.save_alert_setting(
        context.runner.id, context.seat.id, destination.pack() if destination else None
    )
    return _status(settings, destination)


async def try_alerts(context: QueryContext, _: TryAlerts) -> JsonMap:
    _require_offered(context.services.settings)
    await context.services.alerts.try_out(context.runner.id, context.runner.state.table.name, context.seat)
    return {}
