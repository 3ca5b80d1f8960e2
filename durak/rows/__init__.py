"""Exporting a row for each game or move of a run."""
