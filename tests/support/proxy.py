"""A loopback proxy that can cut its connections, and lose a reply to something that was carried out."""

import asyncio
from contextlib import suppress


class Proxy:
    """`choose` names the port for each new connection. `relay` sees, and may change, all that comes back."""

    def __init__(self, choose, relay=lambda data: data):
        self.choose, self.relay = choose, relay
        self.links = set()
        self.down = False  # hang up on whoever comes
        self._trap = None

    async def __aenter__(self):
        self._server = await asyncio.get_running_loop().create_server(lambda: _Near(self), "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        for link in list(self.links):
            link.cut()

    def drop_reply_to(self, words, dropped):
        """Pass on the next request that holds `words`, swallow its reply, cut the link and set `dropped`."""
        self._trap = words, dropped

    def spring_trap(self, request):
        if self._trap and self._trap[0] in request:
            (_, dropped), self._trap = self._trap, None
            return None if dropped.is_set() else dropped
        return None


class _Near(asyncio.Protocol):
    def __init__(self, proxy):
        self.proxy, self.far, self.dropping = proxy, None, None
        self._early = b""

    def connection_made(self, transport):
        self.near = transport
        self.proxy.links.add(self)
        self._dialling = asyncio.create_task(self._dial())

    async def _dial(self):
        if self.proxy.down:
            self.cut()
            return
        with suppress(OSError):
            self.far, _ = await asyncio.get_running_loop().create_connection(
                lambda: _Far(self), "127.0.0.1", self.proxy.choose()
            )
        if self.far is None or self.near.is_closing():
            self.cut()
        elif self._early:
            self.data_received(self._early)

    def data_received(self, data):
        if self.far is None:
            self._early += data
        elif not self.far.is_closing():
            self.dropping = self.dropping or self.proxy.spring_trap(data)
            self.far.write(data)

    def connection_lost(self, _):
        self.proxy.links.discard(self)
        if self.far:
            self.far.close()

    def cut(self):
        self.near.abort()
        if self.far:
            self.far.abort()


class _Far(asyncio.Protocol):
    def __init__(self, link):
        self._link = link

    def data_received(self, data):
        link = self._link
        if link.dropping:
            link.dropping.set()
            link.cut()
        elif not link.near.is_closing():
            link.near.write(link.proxy.relay(data))

    def connection_lost(self, _):
        self._link.near.close()
