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
    cards=1.04, plain_ranks=-7.1, trumps=-9.74, trump_ranks=-6.13, pairs_kept=2.03, drawn=4.35,
    covered=-9.2, covered_cards=-0.195, covered_whole_hand=0.361, rest_is_a_lead=-1.71,
    last_cards=-0.151, turn_up=1.79, crowd_cards=-0.486, crowd_covered=-3.35, pair_ranks=1.39,
    gives_turn_up=0.572,
)
LEAD_LATE = LeadWeights(
    cards=12.4, plain_ranks=-2.2, trumps=-11.1, trump_ranks=-0.929, pairs_kept=7.25, drawn=-9.58,
    covered=-0.355, covered_cards=-1.37, covered_whole_hand=2.13, rest_is_a_lead=-4.01,
    last_cards=-0.424, turn_up=5.36, crowd_cards=4.32, crowd_covered=-1.73, pair_ranks=1.82,
    gives_turn_up=-4.89,
)
LEAD_ENDING = LeadWeights(
    cards=7.46, plain_ranks=-1.27, trumps=-4.19, trump_ranks=-2.26, pairs_kept=4.45, drawn=-0.804,
    covered=-3.12, covered_cards=-1.04, covered_whole_hand=-3.85, rest_is_a_lead=3.97,
    last_cards=7.62, turn_up=0.85, crowd_cards=-0.125, crowd_covered=8.09, pair_ranks=-1.76,
    gives_turn_up=-1.65,
)
DEFEND_DEEP = DefenceWeights(
    lead=1.38, cards=3.21, beaten_ranks=-4.45, beaten_trumps=-1.74, plain_ranks=-1.22, trumps=-9.35,
    trump_ranks=-7.16, pairs_lost=-1.81, held=0.783, attacker_holds=3.26, stock=-2.67,
    rest_is_a_lead=-1.1, turn_up=3.05, crowd=-1.7, pair_ranks=-0.151, last_trump=-1.62,
)
DEFEND_LATE = DefenceWeights(
    lead=10.1, cards=6.08, beaten_ranks=-0.572, beaten_trumps=-3.79, plain_ranks=-0.783,
    trumps=-5.87, trump_ranks=-1.92, pairs_lost=-4.94, held=4.01, attacker_holds=-6.85,
    stock=-0.428, rest_is_a_lead=2.76, turn_up=7.84, crowd=2.14, pair_ranks=1.76, last_trump=0.768,
)
DEFEND_ENDING = DefenceWeights(
    lead=38.8, cards=4.81, beaten_ranks=-0.601, beaten_trumps=-0.0688, plain_ranks=0.53,
    trumps=-0.0449, trump_ranks=-5.02, pairs_lost=-2.44, held=-5.11, attacker_holds=1.53,
    stock=10.2, rest_is_a_lead=0.879, turn_up=1.37, crowd=-2.87, pair_ranks=-0.392,
    last_trump=0.065,
)
# fmt: on
