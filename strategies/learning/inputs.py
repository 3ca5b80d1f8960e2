"""The network's inputs. Each is one-hot, so it is the number of a row of weights.

Weights files depend on this layout: changing it makes a new format.
"""

import math
from typing import NamedTuple

from simulator.game.state import DECISIONS

RANKS = 13
SIZES = 20  # Classes of a hand's size.
RANK_STATES = 8  # Up to three plain cards, with or without the trump.
CARD_CLASSES = 2 * 7 * 3 * 3  # Trump or not; higher ones unseen; the rival's higher and lower ones.

STAGES = 3  # A deep stock, a late one, and none.
LATE_STOCK = 8
MOST_IDLE_BOUTS = 8  # Training stalls soon after this, so a longer circle must look the same.
# What becomes of a card that moves.
LAID, SPENT, PICKED_UP = range(ROLES := 3)
# What a move does.
(
    LEADS,
    THROWS_IN,
    PASSES_ON,
    ADDS_TO_A_TAKE,
    LETS_TAKE,
    LETS_OFF,
    BEATS,
    TAKES_PART,
    TAKES,
    STANDS,
) = range(KINDS := 10)


class Block(NamedTuple):
    """A run of rows, with one for each combination of up to four numbers."""

    first: int
    sizes: tuple[int, int, int, int]


_blocks: list[Block] = []


def _rows_so_far() -> int:
    return sum(math.prod(each.sizes) for each in _blocks)


def _block(*sizes: int) -> Block:
    a, b, c, d = (*sizes, 1, 1, 1)[:4]
    _blocks.append(Block(_rows_so_far(), (a, b, c, d)))
    return _blocks[-1]


# These are the same for every move of a decision.
TABLE_SIZE = _block(9, 14)  # The hand size and the deck.
BOUT_RULES = _block(2, 2, 2, 3)  # Defence, refill, the last bout and the players still in.
OPEN_RULES = _block(4, 2, 3, 9)  # Throwing in, after a take, passing and the attack's limit.
SHAPES_ALLOWED = _block(9, 8)  # Three shapes to a row.
STOCK = _block(2, 32)
CROWD = _block(2, 8, 8)  # Whether you attack, the players still in, and the rival's hidden cards.
NEIGHBOUR = _block(2, 2, 14)  # The size of your other neighbour's hand.
SMALLEST_HAND = _block(2, 8)  # Among the others.
IDLE = _block(2, 8)
BEATEN = _block(len(DECISIONS), 7)
UNSEEN_RANKS = _block(STAGES, RANKS, RANK_STATES)
RIVAL_RANKS = _block(2, STAGES, RANKS, RANK_STATES)
NEIGHBOUR_RANKS = _block(2, RANKS, RANK_STATES)
HAND_CARDS = _block(STAGES, CARD_CLASSES)
LEAD_RANKS = _block(STAGES, RANKS, RANK_STATES)
LONGEST_LEADS = _block(STAGES, 7, 7, 7)  # The rival's, yours, and the rival's hidden cards.

# These describe the position just after a move.
NOT_KNOWN = _block(1)
HAND_RANKS = _block(STAGES, RANKS, RANK_STATES)
MOVE = _block(KINDS, STAGES, 7)
GROUPS = _block(2, 5, 8, 2)  # Pairs, loose cards, and whether they make one lead.
MOVED_CARD = _block(ROLES, STAGES, CARD_CLASSES)  # For each card that leaves or joins your hand.
MOVED_RANK = _block(ROLES, STAGES, RANKS, 8)  # Trump or not, with a twin, leaving one.
HAND_SIZES = _block(2, 2, SIZES, SIZES)
TRUMPS = _block(2, 6, 5, 5)
SURE_CARDS = _block(4, 5, 5, 5)
GUARD = _block(STAGES, 9)  # The share of the others' plain cards that yours can beat.
DRAWS = _block(3, 7, 8)
STOCK_LEFT = _block(3, 14)
TURN_UP = _block(3, RANKS)
CHANCE_BEATEN = _block(STAGES, 4, 12)
KNOWN_COVER = _block(STAGES, 5, 3)
NEXT_LEAD = _block(2, 3, 7, 7)
THROW_IN_RISK = _block(4, 4, 7, 4)
FOLLOW_UP = _block(4, 4, 2, 4)
LONGEST_LEAD = _block(4, 6, 7, 7)  # Its length, the cards that it leaves, and your ranks.
SURPLUS = _block(KINDS, 14, 9)  # The stock, and your cards against the rules' hand size.

# These rows are not added to the first layer: their sum scales it. So a rule can change what a fact
# is worth. Most have a row for each situation: the stage, whether you defend, whether three are in.
SITUATIONS = STAGES * 2 * 2
HAND_SIZE_GATE = _block(SITUATIONS, 9)
DECK_GATE = _block(SITUATIONS, 14)
LIMIT_GATE = _block(SITUATIONS, 9)
STOCK_GATE = _block(4, 32)
CROWD_GATE = _block(SITUATIONS, 8, 2)
OWN_SIZE_GATE = _block(SITUATIONS, SIZES)
RIVAL_SIZE_GATE = _block(SITUATIONS, SIZES)
GATE_ROWS = 7

INPUTS = _rows_so_far()
MOST_ROWS = 128  # Of one position, without its gates.
MOST_HAND_CARDS, MOST_MOVED_CARDS = 12, 6  # Only the highest get rows of their own.

# The later layers are chosen by the decision, the stage, and whether three are in.
HEAD = Block(0, (len(DECISIONS), STAGES, 2, 1))
HEADS = math.prod(HEAD.sizes)
