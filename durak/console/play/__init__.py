"""A seat at the table, in the terminal."""
