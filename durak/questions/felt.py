"""The least changes that a player would notice. Verdicts measure findings by these."""

LOSS_SHARE = 0.01
WIN_RATE = 0.03  # Between decks or variants.
LENGTH = 0.05  # As a share of a game's bouts.
COST_OF_WEAK_PLAY = 0.2  # As a share of that cost.

# With a wider interval than this many times a felt change, the games are too few to rule it out.
TOO_VAGUE = 3
