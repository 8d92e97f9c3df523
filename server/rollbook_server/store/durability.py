"""Warnings about Redis settings that can lose acknowledged writes."""

from rollbook_server.store.router import RedisRefused, Router
from rollbook_server.store.url import Address

_SETTINGS = {
    "appendonly": ("yes", "a crash loses everything since its last dump"),
    "appendfsync": ("always", "a power cut loses acknowledged commands"),
    "no-appendfsync-on-rewrite": ("no", "a power cut during a rewrite loses acknowledged commands"),
    "maxmemory-policy": ("noeviction", "it may throw data away when memory is short"),
}

FAILOVER_WARNING = (
    "Commands are acknowledged without waiting for a replica, so a Redis failover can lose the newest ones."
)


async def warnings_for(router: Router, address: Address) -> list[str]:
    try:
        reply = await router.call_at(address, ("CONFIG", "GET", *_SETTINGS))
    except RedisRefused:
        reply = []
    found = {name.decode(): value.decode() for name, value in zip(reply[::2], reply[1::2], strict=True)}
    warnings = [
        f"Redis at {address} has `{name} {found[name]}`, so {risk}. Set `{name} {safe}`."
        for name, (safe, risk) in _SETTINGS.items()
        if found.get(name, safe) != safe
    ]
    if hidden := [f"`{name} {safe}`" for name, (safe, _) in _SETTINGS.items() if name not in found]:
        warnings.append(
            f"Redis at {address} does not show its settings. Check that it is version 7.0 or later, "
            f"with {', '.join(hidden)}, or it can lose acknowledged commands."
        )
    return warnings
