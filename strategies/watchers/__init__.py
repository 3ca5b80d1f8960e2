"""Watchers with which `master` prices the moves of an experiment's games."""
