"""A study's life: planned, played, stored, resumed and returned."""
