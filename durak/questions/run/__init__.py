"""Who wins and who is the fool, over a grid of settings."""
