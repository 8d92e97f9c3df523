"""The I/O: websockets, one runner for each open table, and the store."""
