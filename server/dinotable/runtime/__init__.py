"""What a node hands to its rooms: alarms, its heartbeat, rate limits and a meter."""
