"""What plug-ins are written with, gathered from the packages below."""

from simulator.game.cards import (
    ACE,
    JACK,
    KING,
    NOTHING,
    QUEEN,
    Cards,
    at_least,
    count,
    each,
    highest,
    lowest,
    paired,
    rank,
    same_rank,
    same_suit,
)
from simulator.game.finished import FinishedGame
from simulator.game.leads import legal_leads
from simulator.game.move_lists import legal_moves
from simulator.game.moves import (
    TAKE,
    beaters,
    can_beat,
    can_lead,
    cheapest,
    cheapest_cover,
    cheapest_pair,
    cost,
    cover_from,
    playable,
    show_trump,
)
from simulator.game.notation import card_names
from simulator.game.samples import deal_hidden, play_on
from simulator.game.typed_cards import cards
from simulator.game.view import View, random_below
from simulator.players.strategy import Between, Strategy
from strategies.builtin.yardsticks import lead_pairs
from strategies.measures.declaring import per_game, per_move, per_seat
from strategies.plugins.borrowed_moves import expert_move, master_move
