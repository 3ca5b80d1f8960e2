"""What `master` thinks of tips that might be added to a player's list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.batch.experiment import Block, Experiment, Watcher
from simulator.batch.playing import Hooks
from simulator.batch.tally import Sums
from simulator.game.cards import Cards
from simulator.game.state import GameState
from simulator.game.view import View, view_of
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import compilable, inlined
from simulator.native.records import Array
from simulator.native.vectors import Pointer
from simulator.players.roster import ask_player
from strategies.code_key import watched_kernels
from strategies.network.evaluation import evaluate, move_space
from strategies.network.layers import loss_share_of, network_in
from strategies.network.master import shipped_network
from strategies.tips.catalogue import HEURISTICS
from strategies.tips.heuristic import Tip, Tips
from strategies.tips.player import as_numbers

GAIN_UNIT = 10_000  # To a game. Whole numbers add up alike on any number of threads.


class _Prices(NamedTuple):
    network: Array
    lists: Array  # By candidate: the player's tips with that one added.
    phases: Array  # By candidate.
    gains: Array


@inlined
def _price_candidates(game: GameState, prices: _Prices) -> tuple[Cards, _Prices]:
    network, lists, phases, gains = prices
    move = ask_player(game)
    if game.lineup[game.turn] == 0:
        _price_others(game, move, network_in(network), lists, phases, gains)
    return move, prices


@dataclass(frozen=True)
class TipPricer(Watcher):
    """For games in which the first player follows `tips`.

    It finds what `master` expects each candidate to gain, by the size of the stock.
    """

    kernels = watched_kernels("tip_pricer", Hooks(_price_candidates))

    tips: Tips
    candidates: Sequence[Tip]

    def blank_notes(self, experiment: Experiment, deals: range) -> _Prices:
        return _Prices(
            network=shipped_network(experiment.setting.setup),
            lists=np.array([as_numbers([*self.tips, each]) for each in self.candidates]),
            phases=np.array([HEURISTICS[each.name].phase for each in self.candidates]),
            gains=np.zeros((len(self.candidates), FULL_DECK_SIZE), np.int64),
        )

    def found(self, experiment: Experiment, notes: _Prices) -> Array:
        return notes.gains


def gains_of(block: Block) -> Sums:
    """The scorer that goes with a `TipPricer`."""
    return {"gains": block.watched}


@compilable
def _price_others(
    game: GameState, move: Cards, network: Pointer, lists: Array, phases: Array, gains: Array
) -> None:
    """The player is lent each list of tips in turn, and asked again."""
    view, followed = view_of(game), game.player_data[game.turn]
    chance = _loss_chance(view, network, move)
    priced, gain = move, 0  # Neighbours in the list often choose alike.
    for candidate in range(len(lists)):
        if phases[candidate] == game.phase:
            game.player_data[game.turn] = lists[candidate].ctypes.data
            other = ask_player(game)
            if other != move:
                if other != priced:
                    saved = chance - _loss_chance(view, network, other)
                    priced, gain = other, round(GAIN_UNIT * saved)
                gains[candidate, game.stock_size] += gain
    game.player_data[game.turn] = followed


@inlined
def _loss_chance(view: View, network: Pointer, move: Cards) -> float:
    moves, logits = move_space(), move_space()
    moves[0] = move
    evaluate(view, network, moves, logits, 1)
    return loss_share_of(logits[0])
