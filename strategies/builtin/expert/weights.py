"""How much `expert` cares about each thing. docs/strong-play.md has the command that tuned it."""

from strategies.builtin.expert.deep import DeepDefence, DeepLead
from strategies.builtin.expert.ending import EndingDefence, EndingLead
from strategies.builtin.expert.late import LateDefence, LateLead

# fmt: off
LEAD_DEEP = DeepLead(
    cards=0.972, cards_surplus=-1.02, cards_crowd=0.0252, single=-10.1, ranks=-1.58,
    pairs_kept=3.58, pair_ranks=15.7, drawn=8.48,
)
LEAD_LATE = LateLead(
    cards=14.7, cards_surplus=-6.27, cards_crowd=4.55, plain_ranks=-8.59, trumps=-28.6,
    pairs_kept=22.5, pair_ranks=6.71, drawn=-3.11, held_at_the_end=-20.2, covered=-11.0,
    covered_cards=0.858, covered_surplus=-5.6, covered_crowd=-2.6, gives_turn_up=-25.9,
    draws_trumps=-5.14,
)
LEAD_ENDING = EndingLead(
    cards=58.6, cards_crowd=-2.23, last_cards=21.3, plain_ranks=-0.744, trumps=-28.6,
    trump_ranks=-0.848, leads_left=-71.2, covered=-3.59, covered_cards=-6.37,
    covered_surplus=-0.428, covered_crowd=-0.631, covered_singles=-3.75,
    covered_one_lead_left=-4.07, taken_one_lead_left=-9.02, taken_ranks=-2.36, draws_trumps=3.77,
    splits_pairs=12.4, lets_out=-104.0, meets_reply=40.8,
)
DEFEND_DEEP = DeepDefence(
    lead=20.1, lead_crowd=2.86, lead_singles=24.1, cards=-2.81, beaten_ranks=-16.0,
    beaten_trumps=-2.33, trumps=-39.2, trumps_crowd=-1.6, trumps_singles=-10.5, trump_ranks=-21.9,
    pair_ranks=3.46, leads_left=-1.94, leads_by_taking=-0.166, drawn=5.89,
)
DEFEND_LATE = LateDefence(
    lead=2.07, lead_crowd=3.08, lead_singles=4.46, cards=9.87, beaten_ranks=-10.3,
    beaten_trumps=-36.0, plain_ranks=-3.35, trumps=-0.917, trumps_stock=-51.5, trumps_crowd=-1.15,
    trumps_singles=0.0812, pairs_kept=6.21, leads_left=-7.08, leads_by_taking=6.8, drawn=-11.8,
    turn_up=46.3, stock_runs_out=18.7, unseen_ranks=41.5,
)
DEFEND_ENDING = EndingDefence(
    lead=0.485, lead_crowd=3.58, lead_singles=3.93, cards=2.01, beaten_ranks=-5.08,
    plain_ranks=18.3, trumps=3.61, trump_ranks=4.5, pairs_kept=26.2, pairs_by_taking=0.939,
    leads_by_taking=7.4, held=-7.49, attacker_holds=1.83,
)
# fmt: on
