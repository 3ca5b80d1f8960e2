"""The game, and the machinery that plays and measures batches of it. Knows no strategy by name."""
