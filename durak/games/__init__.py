"""Single games, a move at a time."""
