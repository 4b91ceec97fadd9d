-- Appends and publishes a commit if its parent is the stream's last entry.
-- Returns 0 (stored, now or by an earlier try), 1 (conflict) or 2 (no such room).
local key, id, parent, body, keep_ms = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local last = redis.call('XREVRANGE', key, '+', '-', 'COUNT', '1')[1]
if (last and last[1] or '') ~= parent then
  if not last then return 2 end
  return redis.call('XRANGE', key, id, id)[1] and 0 or 1
end
-- A full Redis refuses only XADD. It must come first, because a script cannot roll back.
redis.call('XADD', key, id, 'parent', parent, 'body', body)
redis.call('PEXPIRE', key, keep_ms)
redis.call('PUBLISH', key, id .. ' ' .. parent .. ' ' .. body)

local before, gap_first, gap_last = ARGV[5], ARGV[6], ARGV[7]
if before then redis.call('XTRIM', key, 'MINID', before) end
if gap_first then
  for _, entry in ipairs(redis.call('XRANGE', key, gap_first, gap_last)) do
    -- A pack that ends in the gap may begin before it. Its parent shows where it begins.
    local parent_number = tonumber(string.match(entry[2][2], '^%d+')) or 0
    if parent_number + 1 >= tonumber(gap_first) then redis.call('XDEL', key, entry[1]) end
  end
end
return 0
