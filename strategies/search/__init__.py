"""Judging moves by playing them out: the `search` strategy, and advice."""
