"""Better parameters for a strategy."""
