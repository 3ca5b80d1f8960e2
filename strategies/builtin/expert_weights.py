"""What `expert` cares about, and how much. docs/strong-play.md has the command that tuned it."""

from typing import NamedTuple


class LeadWeights(NamedTuple):
    cards: float  # For each card led.
    plain_ranks: float  # For how high its plain cards are.
    trumps: float  # For each trump in it.
    trump_ranks: float  # For how high those are.
    pairs_kept: float  # For each pair left in hand.
    drawn: float  # For each card drawn afterwards.
    covered: float  # For the chance that it is beaten.
    covered_cards: float  # The same, for each card.
    covered_whole_hand: float  # The same, if that would empty the defender's hand.
    rest_is_a_lead: float  # If it is taken, and the rest of the hand makes one lead.
    last_cards: float  # If it empties the hand.
    turn_up: float  # If it draws the turn-up, by that card's rank.
    crowd_cards: float  # For each card, while three or more are in.
    crowd_covered: float  # For the chance that it is beaten, while three or more are in.
    pair_ranks: float  # For how high the pairs left in hand are.
    gives_turn_up: float  # If the defender would draw the turn-up by beating it.


class DefenceWeights(NamedTuple):
    lead: float  # For winning the lead.
    cards: float  # For each card beaten.
    beaten_ranks: float  # For how high those are.
    beaten_trumps: float  # For each trump beaten rather than taken.
    plain_ranks: float  # For how high the plain covers are.
    trumps: float  # For each trump spent.
    trump_ranks: float  # For how high those are.
    pairs_lost: float  # For each pair fewer than taking would leave.
    held: float  # For the size of the hand.
    attacker_holds: float  # For the size of the attacker's.
    stock: float  # For the size of the stock.
    rest_is_a_lead: float  # If the rest of the hand makes one lead.
    turn_up: float  # If it draws the turn-up, by that card's rank.
    crowd: float  # For winning the lead while three or more are in.
    pair_ranks: float  # For how much higher the pairs are than taking would leave.
    last_trump: float  # If it spends the last trump in hand.


# fmt: off
LEAD_DEEP = LeadWeights(
    cards=0.195, plain_ranks=-2.01, trumps=-3.32, trump_ranks=-2.88, pairs_kept=0.399, drawn=1.26,
    covered=-2.29, covered_cards=1.01, covered_whole_hand=0.468, rest_is_a_lead=0.025,
    last_cards=-0.881, turn_up=0.133, crowd_cards=1.35, crowd_covered=-1.79, pair_ranks=0.0,
    gives_turn_up=0.0,
)
LEAD_LATE = LeadWeights(
    cards=2.52, plain_ranks=-1.17, trumps=-3.11, trump_ranks=-0.91, pairs_kept=1.83, drawn=-3.32,
    covered=-2.04, covered_cards=0.0263, covered_whole_hand=-0.861, rest_is_a_lead=-2.25,
    last_cards=2.03, turn_up=3.98, crowd_cards=1.05, crowd_covered=-1.24, pair_ranks=0.0,
    gives_turn_up=0.0,
)
LEAD_ENDING = LeadWeights(
    cards=2.98, plain_ranks=-0.642, trumps=-2.24, trump_ranks=-0.44, pairs_kept=1.44, drawn=0.412,
    covered=-2.24, covered_cards=0.0553, covered_whole_hand=-2.04, rest_is_a_lead=1.4,
    last_cards=3.55, turn_up=-1.0, crowd_cards=-0.168, crowd_covered=1.83, pair_ranks=0.0,
    gives_turn_up=0.0,
)
DEFEND_DEEP = DefenceWeights(
    lead=0.387, cards=1.14, beaten_ranks=-2.83, beaten_trumps=0.31, plain_ranks=0.172, trumps=-5.02,
    trump_ranks=-2.98, pairs_lost=-0.915, held=0.207, attacker_holds=1.5, stock=-0.292,
    rest_is_a_lead=-0.534, turn_up=1.56, crowd=1.13, pair_ranks=0.0, last_trump=0.0,
)
DEFEND_LATE = DefenceWeights(
    lead=2.55, cards=2.34, beaten_ranks=-0.418, beaten_trumps=0.337, plain_ranks=-0.439,
    trumps=-1.99, trump_ranks=-0.743, pairs_lost=-1.87, held=0.837, attacker_holds=-1.64,
    stock=0.326, rest_is_a_lead=2.4, turn_up=2.97, crowd=-0.253, pair_ranks=0.0, last_trump=0.0,
)
DEFEND_ENDING = DefenceWeights(
    lead=5.59, cards=2.3, beaten_ranks=0.551, beaten_trumps=1.24, plain_ranks=-1.68, trumps=-1.55,
    trump_ranks=-1.22, pairs_lost=-2.16, held=-0.738, attacker_holds=3.24, stock=2.29,
    rest_is_a_lead=1.35, turn_up=1.09, crowd=-2.22, pair_ranks=0.0, last_trump=0.0,
)
# fmt: on
