"""What `master` thinks of tips that a player might add to his own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simulator.batch.experiment import Block, Experiment
from simulator.batch.playing import Plan
from simulator.batch.tally import Sums
from simulator.game.cards import Cards
from simulator.game.dealing import deal_hands, shuffle
from simulator.game.positions import play_move
from simulator.game.setting import Setting
from simulator.game.state import UNFINISHED, GameState
from simulator.game.view import View, view_of
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import compilable, inlined, kernel
from simulator.native.records import Array
from simulator.native.vectors import Pointer
from simulator.players.roster import ask_player, seat_player
from strategies.network.evaluation import evaluate, move_space
from strategies.network.layers import loss_share_of, network_in
from strategies.network.master import shipped_network
from strategies.tips.catalogue import HABITS
from strategies.tips.habit import Tip, Tips
from strategies.tips.player import as_numbers

GAIN_UNIT = 10_000  # To a game. Whole numbers add up alike on any number of threads.


@dataclass(frozen=True)
class TipPricer:
    """A `MoveLogger` for games in which the first player follows `tips`.

    Its log is what `master` expects each candidate to gain, by the size of the stock.
    """

    tips: Tips
    candidates: Sequence[Tip]

    def __call__(
        self, experiment: Experiment, game: GameState, plan: Plan, first_deal: int, block: Block
    ) -> Array:
        setting = Setting(experiment.arms[0].rules, experiment.deck, experiment.seats)
        lists = np.array([as_numbers([*self.tips, each]) for each in self.candidates])
        phases = np.array([HABITS[each.name].phase for each in self.candidates])
        gains = np.zeros((len(lists), FULL_DECK_SIZE), np.int64)
        deals, network = len(block.outcomes), shipped_network(setting.setup)
        _price_deals(game, plan, first_deal, deals, network, lists, phases, gains)
        return gains


def gains_of(block: Block) -> Sums:
    """The scorer that goes with a `TipPricer`."""
    return {"gains": block.moves}


@kernel
def _price_deals(
    game: GameState,
    plan: Plan,
    first_deal: int,
    deals: int,
    network: Array,
    lists: Array,
    phases: Array,
    gains: Array,
) -> None:
    game.setup = plan.setups[0]
    for deal in range(first_deal, first_deal + deals):
        shuffle(game, plan.seed, deal)
        for lineup in plan.lineups:
            for place, player in enumerate(lineup):
                seat_player(game, place + 1, player, plan.rosters[0, player])
            deal_hands(game)
            while game.end == UNFINISHED:
                move = ask_player(game)
                if game.lineup[game.turn] == 0:
                    _price_others(game, move, network_in(network), lists, phases, gains)
                play_move(game, move)


@compilable
def _price_others(
    game: GameState, move: Cards, network: Pointer, lists: Array, phases: Array, gains: Array
) -> None:
    """The player is lent each list of tips in turn, and asked again."""
    view, own_list = view_of(game), game.player_data[game.turn]
    own_chance = _loss_chance(view, network, move)
    priced, gain = move, 0  # Neighbours in the list often choose alike.
    for candidate in range(len(lists)):
        if phases[candidate] == game.phase:
            game.player_data[game.turn] = lists[candidate].ctypes.data
            other = ask_player(game)
            if other != move:
                if other != priced:
                    saved = own_chance - _loss_chance(view, network, other)
                    priced, gain = other, round(GAIN_UNIT * saved)
                gains[candidate, game.stock_size] += gain
    game.player_data[game.turn] = own_list


@inlined
def _loss_chance(view: View, network: Pointer, move: Cards) -> float:
    moves, logits = move_space(), move_space()
    moves[0] = move
    evaluate(view, network, moves, logits, 1)
    return loss_share_of(logits[0])
