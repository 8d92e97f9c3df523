"""The network: sockets, HTTP, websocket connections, origin checks and rate limits."""
