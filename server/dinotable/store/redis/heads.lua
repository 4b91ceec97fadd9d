-- Returns the id of each room's last commit, or an empty string for a key that holds no room.
local heads = {}
for index, key in ipairs(KEYS) do
  local found = redis.pcall('XREVRANGE', key, '+', '-', 'COUNT', '1')
  if found.err and not found.err:find('WRONGTYPE') then return found end
  heads[index] = found[1] and found[1][1] or ''
end
return heads
