"""Evenings in which the fool deals the next game."""
