"""The games of a run, move by move."""
