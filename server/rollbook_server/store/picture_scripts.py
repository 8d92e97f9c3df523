"""The Lua for a table's pictures, which are all in one Redis hash.

| Field | Holds |
|---|---|
| PICTURE | How many pieces it has |
| PICTURE:N | Its piece N, from 0 |
| PICTURE/ACCOUNT | What it costs that account |
"""

from rollbook_server.store.scripts import table_script

_CHARGES = """
local charges = {}
for _, field in ipairs(redis.call('HKEYS', pictures)) do
    local picture, account = string.match(field, '^(%x+)/(.*)')
    if picture then table.insert(charges, {picture, account, redis.call('HGET', pictures, field)}) end
end
"""

CHARGES = table_script(f"{_CHARGES} return charges")

# ARGV: the picture, the account, the cost, the quota or "", and then each piece. Answers 0 for no room.
# A table that is gone takes nothing, and one that is only staged lends its lifetime.
STORE = table_script(f"""
local picture, account, cost, quota = unpack(ARGV, 1, 4)
local lifetime = redis.call('PTTL', commands)
if lifetime == -2 then return 1 end
if quota ~= '' and redis.call('HEXISTS', pictures, picture .. '/' .. account) == 0 then
    {_CHARGES}
    local used = tonumber(cost)
    for _, each in ipairs(charges) do if each[2] == account then used = used + each[3] end end
    if used > tonumber(quota) then return 0 end
end
local fields = {{picture .. '/' .. account, cost}}
if redis.call('HEXISTS', pictures, picture) == 0 then
    table.insert(fields, picture)
    table.insert(fields, #ARGV - 4)
    for i = 5, #ARGV do
        table.insert(fields, picture .. ':' .. (i - 5))
        table.insert(fields, ARGV[i])
    end
end
redis.call('HSET', pictures, unpack(fields))
if lifetime >= 0 then redis.call('PEXPIRE', pictures, lifetime) end
return 1
""")

# ARGV: the picture, and the account that gives it up, if not all of them. Its bytes go with the last.
REMOVE = table_script("""
local picture, account = ARGV[1], ARGV[2]
if account and redis.call('HDEL', pictures, picture .. '/' .. account) == 0 then return end
local fields = {}
for _, field in ipairs(redis.call('HKEYS', pictures)) do
    if string.sub(field, 1, #picture) == picture then
        if account and string.sub(field, #picture + 1, #picture + 1) == '/' then return end
        table.insert(fields, field)
    end
end
if #fields > 0 then redis.call('HDEL', pictures, unpack(fields)) end
""")
