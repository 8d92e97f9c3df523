"""The tables in memory: the write path, reading the log, snapshots, and fan-out to subscribers."""
