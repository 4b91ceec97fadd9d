-- Records a node's heartbeat in a sorted set, and forgets the nodes that have long been silent.
-- Returns Redis's time in seconds and microseconds, and each node with its last heartbeat's time.
-- It also publishes on the node's own channel, so that the node can check that pub/sub works.
local key, node, channel, keep_ms = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZADD', key, now, node)
redis.call('PEXPIRE', key, keep_ms)
redis.call('ZREMRANGEBYSCORE', key, '-inf', now - keep_ms)
redis.call('PUBLISH', channel, '')
return {time[1], time[2], redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')}
