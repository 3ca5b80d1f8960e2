"""One game: cards, rules, what a player sees, and the steps from deal to fool."""
