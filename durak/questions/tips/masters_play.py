"""What `master` itself does, counted from the moves of its games against itself."""

import numpy as np

from simulator.batch.experiment import Arm, Block, Experiment
from simulator.batch.tally import Sums, Tally
from simulator.game.cards import ACE, JACK, at_least
from simulator.game.setting import Setting
from simulator.game.state import LEAD, LOSS_UNIT, SEAT_SLOTS
from simulator.native.records import Array
from simulator.players.player import Player
from simulator.stats.intervals import Estimate, RatioSums, proportion
from strategies.watchers.move_log import MoveLog

# Stored runs hold sums in the order of these lists.
STAGES = {"20 or more": 20, "15 to 19": 15, "10 to 14": 10, "5 to 9": 5, "1 to 4": 1, "none": 0}
PRICES = ("low plain cards", "a plain J–A", "a low trump", "a trump J–A", "several trumps")
LEADS = ("a low plain card", "a plain J–A", "a trump", "2 or 3 cards", "4 or more")
KINDS = ("trump", "plain")
RANKS = range(2, ACE + 1)

_FACES = at_least(JACK)


def self_play(master: Player, setting: Setting, seed: int) -> Experiment:
    arms = (Arm(setting.rules, (0,) * setting.players),)
    return Experiment(setting.deck, (master,), arms, _counts, seed, watcher=MoveLog())


def shares(tally: Tally, name: str) -> dict[tuple[int, int], Estimate]:
    """By the row and the column of each cell that was met."""
    sums = tally.sums[name]
    cells = {cell: RatioSums(*map(int, sums[cell])) for cell in np.ndindex(sums.shape[:2])}
    return {cell: proportion(each) for cell, each in cells.items() if each.bottom}


def _counts(block: Block) -> Sums:
    moves, deals = block.watched, len(block.outcomes)
    defences, leads = moves[moves["cheapest_cover"] != 0], moves[moves["phase"] == LEAD]
    return {
        "takes": _takes(defences, deals),
        "leads": _leads(leads, deals),
        "losses by card": _losses_by_card(moves, deals),
    }


def _takes(defences: Array, deals: int) -> Array:
    """Of the attacks that it could beat whole, by stage and price."""
    cover, trumps = defences["cheapest_cover"], defences["cheapest_cover"] & defences["trumps"]
    fits = [np.bitwise_count(trumps) > 1, trumps & _FACES != 0, trumps != 0, cover & _FACES != 0]
    prices, has_taken = np.select(fits, [4, 3, 2, 1]), defences["lead"] & ~defences["move"] != 0
    taken = _counted(defences[has_taken], deals, prices[has_taken], len(PRICES))
    return _ratio_sums(taken, _counted(defences, deals, prices, len(PRICES)))


def _leads(leads: Array, deals: int) -> Array:
    """Each kind's share of the leads of a stage."""
    move, size = leads["move"], np.bitwise_count(leads["move"])
    fits = [size > 3, size > 1, move & leads["trumps"] != 0, move & _FACES != 0]
    led = _counted(leads, deals, np.select(fits, [4, 3, 2, 1]), len(LEADS))
    return _ratio_sums(led, np.broadcast_to(led.sum(axis=2, keepdims=True), led.shape))


def _losses_by_card(moves: Array, deals: int) -> Array:
    """The loss share of those who were dealt a card, by its kind and rank."""
    _, first_moves = np.unique(moves["deal"] * SEAT_SLOTS + moves["seat"], return_index=True)
    openings = moves[first_moves]
    by_kind = (
        np.stack([openings["trumps"], ~openings["trumps"]], axis=1) & openings["hand"][:, None]
    )
    of_each_rank = np.array([at_least(rank) & ~at_least(rank + 1) for rank in RANKS])
    dealt = np.bitwise_count(by_kind[..., None] & of_each_rank).astype(np.int64)
    lost, held = np.zeros((2, deals, len(KINDS), len(RANKS)), np.int64)
    np.add.at(lost, openings["deal"] % deals, dealt * openings["loss"][:, None, None])
    np.add.at(held, openings["deal"] % deals, dealt * LOSS_UNIT)
    return _ratio_sums(lost, held)


def _counted(moves: Array, deals: int, columns: Array, width: int) -> Array:
    """By deal, stage and column. A block's deals are consecutive, so their remainders differ."""
    counts = np.zeros((deals, len(STAGES), width), np.int64)
    stages = np.digitize(moves["stock_size"], list(STAGES.values()))
    np.add.at(counts, (moves["deal"] % deals, stages, columns), 1)
    return counts


def _ratio_sums(top: Array, bottom: Array) -> Array:
    """The fields of `RatioSums` on the last axis, from figures by deal."""
    sums: Array = np.stack([top, bottom, top**2, bottom**2, top * bottom], axis=-1).sum(axis=0)
    return sums
