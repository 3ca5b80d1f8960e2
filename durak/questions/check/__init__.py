"""Trying a strategy's legality, speed and strength."""
