"""Limits on connections. Those on what a frame may hold are in `rollbook_events.limits`."""

COMMANDS_PER_SECOND = 50  # for each connection, unless the host sets another; the next two keep in proportion
QUERIES_PER_SECOND = 100
COSTLY_PER_SECOND = 20
BURST_S = 4  # a connection that has been quiet may use this many seconds' worth at once
COSTLY_FRAME_BYTES = 32 * 1024
REFUSED_BYTES_PER_SECOND = 1024 * 1024
WRONG_TOKENS_PER_MINUTE = 60
WRONG_KEYS_PER_MINUTE = 20
HELLO_S = 30
BACKLOG_BYTES = 8 * 1024 * 1024
UNREAD_S = 60
PLAYER_REACH = 2_000  # commits
