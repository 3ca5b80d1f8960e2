"""Numbers, rules and games in a player's words."""
