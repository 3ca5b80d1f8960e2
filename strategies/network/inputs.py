"""The network's inputs. Each is one-hot, so it is the number of a row of weights.

The rows come in named blocks, which a weights file lists. A block never moves or changes its size.
A new one goes at the end, where older files have no rows and so count as zeros.
"""

import math
from typing import NamedTuple

PHASES = 4  # The kinds of decision that have rows. A later kind would need blocks of its own.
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


class InputBlock(NamedTuple):
    """A run of rows, with one for each combination of up to four numbers."""

    first: int
    sizes: tuple[int, int, int, int]


Layout = list[tuple[str, tuple[int, ...]]]  # The name and the sizes of each block, in order.

LAYOUT: Layout = []


def rows_of(layout: Layout) -> int:
    return sum(math.prod(sizes) for _, sizes in layout)


def _block(name: str, *sizes: int) -> InputBlock:
    a, b, c, d = (*sizes, 1, 1, 1)[:4]
    block = InputBlock(rows_of(LAYOUT), (a, b, c, d))
    LAYOUT.append((name, sizes))
    return block


# Inputs that are the same for every move of a decision.
TABLE_SIZE = _block("table_size", 9, 14)  # The hand size and the deck.
# By the defence, the refill, the last bout and the players still in.
BOUT_RULES = _block("bout_rules", 2, 2, 2, 3)
# By throwing in, after a take, passing and the attack's limit.
OPEN_RULES = _block("open_rules", 4, 2, 3, 9)
SHAPES_ALLOWED = _block("shapes_allowed", 9, 8)  # Three shapes to a row.
STOCK = _block("stock", 2, 32)
# By whether you attack, the players still in, and the rival's hidden cards.
CROWD = _block("crowd", 2, 8, 8)
NEIGHBOUR = _block("neighbour", 2, 2, 14)  # The size of your other neighbour's hand.
SMALLEST_HAND = _block("smallest_hand", 2, 8)  # Among the others.
IDLE = _block("idle", 2, 8)
BEATEN = _block("beaten", PHASES, 7)
UNSEEN_RANKS = _block("unseen_ranks", STAGES, RANKS, RANK_STATES)
RIVAL_RANKS = _block("rival_ranks", 2, STAGES, RANKS, RANK_STATES)
NEIGHBOUR_RANKS = _block("neighbour_ranks", 2, RANKS, RANK_STATES)
HAND_CARDS = _block("hand_cards", STAGES, CARD_CLASSES)
LEAD_RANKS = _block("lead_ranks", STAGES, RANKS, RANK_STATES)
# By the rival's longest lead, your own, and the rival's hidden cards.
LONGEST_LEADS = _block("longest_leads", STAGES, 7, 7, 7)

# Inputs that describe the position just after a move.
NOT_KNOWN = _block("not_known", 1)
HAND_RANKS = _block("hand_ranks", STAGES, RANKS, RANK_STATES)
MOVE = _block("move", KINDS, STAGES, 7)
GROUPS = _block("groups", 2, 5, 8, 2)  # Pairs, loose cards, and whether they make one lead.
# For each card that leaves or joins your hand.
MOVED_CARD = _block("moved_card", ROLES, STAGES, CARD_CLASSES)
# The last number says whether the card is a trump, has a twin, and leaves one behind.
MOVED_RANK = _block("moved_rank", ROLES, STAGES, RANKS, 8)
HAND_SIZES = _block("hand_sizes", 2, 2, SIZES, SIZES)
TRUMPS = _block("trumps", 2, 6, 5, 5)
SURE_CARDS = _block("sure_cards", 4, 5, 5, 5)
GUARD = _block("guard", STAGES, 9)  # The share of the others' plain cards that yours can beat.
DRAWS = _block("draws", 3, 7, 8)
STOCK_LEFT = _block("stock_left", 3, 14)
TURN_UP = _block("turn_up", 3, RANKS)
CHANCE_BEATEN = _block("chance_beaten", STAGES, 4, 12)
KNOWN_COVER = _block("known_cover", STAGES, 5, 3)
NEXT_LEAD = _block("next_lead", 2, 3, 7, 7)
THROW_IN_RISK = _block("throw_in_risk", 4, 4, 7, 4)
FOLLOW_UP = _block("follow_up", 4, 4, 2, 4)
# By your longest lead's length, the cards that it leaves, and your ranks.
LONGEST_LEAD = _block("longest_lead", 4, 6, 7, 7)
SURPLUS = _block("surplus", KINDS, 14, 9)  # The stock, and your cards against the rules' hand size.

# These rows are not added to the first layer: their sum scales it. So a rule can change what a fact
# is worth. Most have a row for each situation: the stage, whether you defend, whether three are in.
SITUATIONS = STAGES * 2 * 2
HAND_SIZE_GATE = _block("hand_size_gate", SITUATIONS, 9)
DECK_GATE = _block("deck_gate", SITUATIONS, 14)
LIMIT_GATE = _block("limit_gate", SITUATIONS, 9)
STOCK_GATE = _block("stock_gate", 4, 32)
CROWD_GATE = _block("crowd_gate", SITUATIONS, 8, 2)
OWN_SIZE_GATE = _block("own_size_gate", SITUATIONS, SIZES)
RIVAL_SIZE_GATE = _block("rival_size_gate", SITUATIONS, SIZES)
GATE_ROWS = 7

MOST_ROWS = 192  # The most rows that describe one position, without its gates.
MOST_HAND_CARDS, MOST_MOVED_CARDS = 12, 6  # Only the highest get rows of their own.

# The later layers are chosen by the decision, the stage, and whether three are in.
HEAD = InputBlock(0, (PHASES, STAGES, 2, 1))
HEADS, HEAD_ROWS = math.prod(HEAD.sizes), 18
HEAD_LAYERS = _block("head_layers", HEADS, HEAD_ROWS)

FORMAT_1_LAYOUT = LAYOUT.copy()  # Files of format 1 list no blocks. New blocks go below this line.

# Inputs that only teams have. The partner and the next rival are the ones next in rotation.
# By the decision and whether you are the attacker, and the others still in on each side.
SIDES = _block("sides", 2 * PHASES, STAGES, 3, 3)
PARTNER = _block("partner", 2, STAGES, SIZES, 4)  # His cards, and his known trumps.
NEXT_RIVAL = _block("next_rival", 2, STAGES, SIZES, 4)
SIDE_SIZES = _block("side_sizes", 2, 14, 14)  # The cards of all your partners, and of all rivals.
PARTNER_RANKS = _block("partner_ranks", 2, 2, RANKS, RANK_STATES)
NEXT_RIVAL_RANKS = _block("next_rival_ranks", 2, 2, RANKS, RANK_STATES)
# After a move: the known cards that your partners and the other rivals hold of the table's ranks.
SUPPORT = _block("support", KINDS, 4, 4, 3)
# After a move: its outcome and whether the stock is gone, and your, the partner's and the next
# rival's cards.
RACE = _block("race", 8, 5, 6, 6)

# Inputs that only the rules about trumps have. The rest of the inputs take a safe card as plain.
SAFE_CARDS = _block("safe_cards", 2, STAGES, CARD_CLASSES // 2)  # Of your hand, and of the attack.
SWAP = _block("swap", 2, STAGES, RANKS)  # Whether it is still to come, and the turn-up.
# After a move: for each safe card that leaves or joins your hand.
MOVED_SAFE_CARD = _block("moved_safe_card", ROLES, STAGES, CARD_CLASSES // 2)
MOVED_SAFE_RANK = _block("moved_safe_rank", ROLES, STAGES, RANKS)
# After a move: your safe cards, the rival's known ones, and the unseen.
SAFE_COUNTS = _block("safe_counts", STAGES, 6, 5, 6)
# After a move: your safe cards that nobody can beat, and the known and unseen that you cannot.
SAFE_TOPS = _block("safe_tops", 2 * STAGES, 4, 4, 6)
# After a move, by the stock: how many of the second trumps you and the rival can expect to hold.
SECOND_TRUMPS = _block("second_trumps", 10, 13, 7)
# After a move: the stock, the cards that you lack, and the chance that trumps stay as they are.
SECOND_SUIT = _block("second_suit", 2, 10, 5, 5)
# After a move: where the trump of the attack's rank is, and whether it can be shown only once.
ATTACKS_TRUMP = _block("attacks_trump", KINDS, STAGES, 5, 2)
# After a move: the trumps that you could yet show, and the rival's known ones.
SHOWS_LEFT = _block("shows_left", 2, STAGES, 6, 4)
