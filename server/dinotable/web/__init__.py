"""A node's HTTP and WebSocket side: routes, sockets, limits for addresses, and metrics."""
