"""Exact play in two-player endings."""
