"""One live room on one node: its loop, its members, its timers and its robots' seats."""
