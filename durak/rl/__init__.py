"""Environments for reinforcement learning. docs/learning.md describes them.

`actions` builds a move a card at a time, `observations` writes what a seat sees, and `episodes`
steps many games with the two. The environments and `policy` are thin layers over those.
"""
