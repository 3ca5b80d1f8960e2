"""Rules of thumb for the table, each proved by play."""
