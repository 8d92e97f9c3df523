"""The Lua that makes each change atomic. A script does not roll back, so each checks before it writes.

Every name here is a script's SHA-1. Numbers travel as strings, which Lua cannot round or reformat.
"""

import hashlib
import re

from rollbook_server.store.keys import TableKeys

SOURCES: dict[object, str] = {}
KEY_NAMES: dict[bytes, list[str]] = {}


def _script(source: str) -> bytes:
    sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest().encode()
    SOURCES[sha] = source
    return sha


def table_script(body: str) -> bytes:
    """A script that is given the table's keys that it names, and its channel as a last argument.

    While a Cluster moves a slot, it runs a script only if all its keys exist on one node, or it has only one.
    """
    names = [name for name in TableKeys._fields if name != "wake" and re.search(rf"\b{name}\b", body)]
    sha = _script(f"local {', '.join(names)} = unpack(KEYS)\nlocal wake = table.remove(ARGV)\n{body}")
    KEY_NAMES[sha] = names
    return sha


# Answers 0 for stored, -1 for a conflict, -2 if another process holds the table, or the seq of a repeat.
# Waking is by pcall, as it must not fail
# a write that has happened, and is skipped when the only subscriber is the sender.
APPEND = _script("""
local log, commands, wake = KEYS[1], KEYS[2], table.remove(ARGV)
local key, expected, seq, hash, data, sender, own_subscriptions = unpack(ARGV, 1, 7)
local known = redis.call('HMGET', commands, '', key, 'held')
if key ~= '' and known[2] then
    -- Written again, because WAIT covers only what this connection wrote.
    redis.call('HSET', commands, key, known[2])
    return tonumber(known[2])
end
if known[3] then
    local deadline, holder = string.match(known[3], '^(%d+):(.*)')
    if holder ~= sender and tonumber(deadline) > tonumber(redis.call('TIME')[1]) then return -2 end
end
if known[1] ~= expected then return -1 end
-- The rest of ARGV is the seq and data of each entry that goes in just before this one.
for i = 8, #ARGV, 2 do redis.call('XADD', log, ARGV[i] .. '-0', 'd', ARGV[i + 1]) end
redis.call('XADD', log, seq .. '-0', 'd', data)
-- The head comes last, so it wins when the key is empty.
redis.call('HSET', commands, key, seq, '', seq .. ':' .. hash)
if (redis.pcall('PUBSUB', 'SHARDNUMSUB', wake)[2] or 0) > tonumber(own_subscriptions) then
    redis.pcall('SPUBLISH', wake, sender)
end
return 0
""")

# ARGV: the sender, and for how many seconds it holds the table; 0 lets go. Answers whether it could.
HOLD = table_script("""
local now, sender, seconds = tonumber(redis.call('TIME')[1]), ARGV[1], tonumber(ARGV[2])
local deadline, holder = string.match(redis.call('HGET', commands, 'held') or '0:', '^(%d+):(.*)')
if redis.call('EXISTS', commands) == 0 or (holder ~= sender and tonumber(deadline) > now) then return 0 end
if seconds == 0 then redis.call('HDEL', commands, 'held')
else redis.call('HSET', commands, 'held', string.format('%d:', now + seconds) .. sender) end
return 1
""")

PROBE_FOR_REPLICAS = table_script("""
local known = redis.call('HMGET', commands, '', ARGV[1])
if known[2] then redis.call('HSET', commands, ARGV[1], known[2]) end
return known
""")

# ARGV: lifetime, the seq that the entries follow, whether to pass over those that are staged already, and
# then seq, hash, command key and data for each.
STAGE = table_script("""
if redis.call('EXISTS', record) == 1 then return 'published' end
local head = redis.call('HGET', commands, '') or '0:'
local staged = tonumber(string.match(head, '^%d+')) - tonumber(ARGV[2])
if staged < 0 then return 'missing' end -- they expired, or a failover lost the last of them
if staged > 0 and ARGV[3] ~= '1' then return 'out of order' end
for i = 4 + 4 * staged, #ARGV, 4 do
    redis.call('XADD', log, ARGV[i] .. '-0', 'd', ARGV[i + 3])
    redis.call('HSETNX', commands, ARGV[i + 2], ARGV[i])
    head = ARGV[i] .. ':' .. ARGV[i + 1]
end
redis.call('HSET', commands, '', head)
for _, key in ipairs({log, commands, snapshots, pictures}) do redis.call('PEXPIRE', key, ARGV[1]) end
return 'staged'
""")

# ARGV: the head that must be staged, if it matters, and then the record's fields.
PUBLISH = table_script("""
if redis.call('EXISTS', record) == 1 then
    redis.call('HINCRBY', record, 'repeats', 1) -- a write, since WAIT covers only this connection's
    return 1
end
local head = redis.call('HGET', commands, '')
if not head or (ARGV[1] ~= '' and head ~= ARGV[1]) then return 0 end
redis.call('HSET', record, unpack(ARGV, 2))
for _, key in ipairs({log, commands, snapshots, pictures}) do redis.call('PERSIST', key) end
return 1
""")

RECORD_FOR_REPLICAS = table_script("""
local name = redis.call('HGET', record, 'name')
if name then redis.call('HSET', record, 'name', name) end -- a write, for WAIT to cover
return redis.call('HMGET', record, unpack(ARGV))
""")

RENAME = table_script("""
local known = redis.call('HMGET', record, 'name', 'named_at')
if known[1] and tonumber(known[2] or 0) <= tonumber(ARGV[2]) then
    redis.call('HSET', record, 'name', ARGV[1], 'named_at', ARGV[2])
end
""")

# ARGV: the field, its value or "" for none, and what it must now hold, if that matters.
SAVE_ALERT_SETTING = table_script("""
local known = redis.call('HMGET', record, 'name', ARGV[1])
if not known[1] or (ARGV[3] and known[2] ~= ARGV[3]) then return end
if ARGV[2] == '' then return redis.call('HDEL', record, ARGV[1]) end
redis.call('HSET', record, ARGV[1], ARGV[2])
""")

# A table that a repeated command could make again leaves a record with no name, which stops that.
DELETE = table_script("""
local repeatable = redis.call('HEXISTS', record, 'repeats')
redis.call('UNLINK', log, commands, record, snapshots, summaries, online, pictures)
if repeatable == 1 then redis.call('HSET', record, 'repeats', 0) end
redis.pcall('SPUBLISH', wake, ARGV[1])
""")

_CLEAR_JUNK = """
local kind = redis.call('TYPE', snapshots).ok
if kind ~= 'zset' and kind ~= 'none' then redis.call('UNLINK', snapshots) end
"""

SAVE_SNAPSHOT = table_script(f"""{_CLEAR_JUNK}
local lifetime = redis.call('PTTL', commands)
if lifetime == -2 then return end
redis.call('ZREMRANGEBYSCORE', snapshots, ARGV[3], ARGV[1])
redis.call('ZADD', snapshots, ARGV[1], ARGV[2])
if lifetime >= 0 then redis.call('PEXPIRE', snapshots, lifetime) end
""")

FIND_SNAPSHOT = table_script(f"""{_CLEAR_JUNK}
while true do
    local found = redis.call('ZRANGE', snapshots, ARGV[1], 0, 'BYSCORE', 'REV', 'LIMIT', 0, 1, 'WITHSCORES')
    if not found[1] or tonumber(string.match(found[1], '^(%d+):') or -1) == tonumber(found[2]) then
        return found[1]
    end
    redis.call('ZREM', snapshots, found[1])
end
""")

DROP_SNAPSHOT = table_script(f"""{_CLEAR_JUNK}
redis.call('ZREMRANGEBYSCORE', snapshots, ARGV[1], ARGV[1])
""")

SAVE_SUMMARY = table_script("""
if redis.call('EXISTS', commands) == 1 then redis.call('HSET', summaries, ARGV[1], ARGV[2]) end
""")

# Expiry uses Redis's clock, so that the processes' clocks need not agree.
_PRESENCE = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local live, lapsed, fields = {}, {}, redis.call('HGETALL', online)
for i = 1, #fields, 2 do
    local deadline, seats = string.match(fields[i + 1], '^(%d+):(.*)')
    if deadline and tonumber(deadline) > now then live[fields[i]] = seats
    else table.insert(lapsed, fields[i]) end
end
"""

SET_ONLINE = table_script(f"""{_PRESENCE}
local sender, seats, lifetime = unpack(ARGV)
if redis.call('EXISTS', commands) == 0 then return end
for _, process in ipairs(lapsed) do redis.call('HDEL', online, process) end
if seats == '[]' then
    redis.call('HDEL', online, sender)
else
    redis.call('HSET', online, sender, string.format('%.0f:', now + lifetime) .. seats)
    if redis.call('PTTL', online) < tonumber(lifetime) then redis.call('PEXPIRE', online, lifetime) end
end
-- A lapse is news to the sender too.
if #lapsed > 0 then redis.pcall('SPUBLISH', wake, '')
elseif seats ~= (live[sender] or '[]') then redis.pcall('SPUBLISH', wake, sender) end
""")

ONLINE = table_script(f"""{_PRESENCE}
local lists = {{}}
for _, seats in pairs(live) do table.insert(lists, seats) end
return lists
""")
