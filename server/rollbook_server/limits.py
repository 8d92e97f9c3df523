"""Limits on connections. Limits on a frame's contents are in `rollbook_events.limits`."""

COMMANDS_PER_SECOND = 50  # the default for each connection; the next two scale with the host's setting
QUERIES_PER_SECOND = 100
LARGE_BYTES_PER_SECOND = 8 * 1024  # of large commits, for a player's seat
BURST_S = 4  # bucket size, in seconds of the rate
LARGE_BYTES_AT_ONCE = 1024 * 1024
LARGE_COMMIT_BYTES = 16 * 1024
SLICE_MS = 10
REFUSED_BYTES_PER_SECOND = 1024 * 1024
WRONG_TOKENS_PER_MINUTE = 60
WRONG_KEYS_PER_MINUTE = 20
REQUEST_S = 10
SLOWEST_BYTES_PER_SECOND = 2_000  # a link of 16 kbit/s still gets a whole HTTP reply
SEAT_COOKIE_BYTES = 3_800  # a browser keeps 4,096 for a cookie
HELLO_S = 30
BACKLOG_BYTES = 8 * 1024 * 1024
UNREAD_S = 60
PLAYER_REACH = 2_000  # commits
CONNECTIONS_PER_SEAT = 20  # this and the next two are for each process
CONNECTIONS_PER_ADDRESS = 500
UNSEATED_PER_ADDRESS = 100

GM_UPLOAD_BYTES = 64 * 1024 * 1024  # a picture's file
PLAYER_UPLOAD_BYTES = 24 * 1024 * 1024
GM_PIXELS = 100_000_000  # as decoded
PLAYER_PIXELS = 30_000_000
PICTURE_ENCODING_S = 60
PICTURE_SIDE = 4_096  # pixels, as stored
PORTRAIT_SIDE = 512
PICTURE_BYTES = 4 * 1024 * 1024  # as stored
GM_PICTURES_BYTES = 128 * 1024 * 1024  # for all of a table's GMs
PLAYER_PICTURES_BYTES = 4 * 1024 * 1024  # for each player
LEAST_PICTURE_BYTES = 32 * 1024
TUNNEL_S = 60  # for cloudflared to connect
