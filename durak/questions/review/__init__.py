"""Where a strategy loses its games."""
