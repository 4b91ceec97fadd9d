"""The store that nodes share. Each room is one Redis stream, which a Lua script appends to.

Start with `store.py`, which explains how the parts fit together.
"""
