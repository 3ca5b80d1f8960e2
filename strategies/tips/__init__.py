"""Rules of thumb that a person can follow, and the player who follows them."""
