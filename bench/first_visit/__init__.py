"""How long an invited player waits at their first visit, on a slow line."""
