"""A watcher sees the games that an experiment plays without it, and changes none of them."""

from dataclasses import replace

import numpy as np
import pytest

from simulator.batch.experiment import Experiment, rotations
from simulator.batch.tally import Tally
from simulator.game.rules import PRESETS
from simulator.players.course import replay_deal
from strategies.registry import find_all
from strategies.watchers.move_log import MoveLog

DEALS = range(3, 9)


@pytest.mark.parametrize("is_arm_by_arm", [False, True])
@pytest.mark.parametrize("variant", ["classic", "perevodnoy"])
def test_a_watcher_sees_every_move_in_order(monkeypatch, variant, is_arm_by_arm):
    rules, pool = PRESETS[variant], tuple(find_all(["random", "master", "pairs"]))
    plain = Experiment(52, pool, rotations(rules, 3), dict, seed=1)
    (unwatched,) = plain.blocks(DEALS)
    monkeypatch.setattr(Experiment, "is_played_arm_by_arm", is_arm_by_arm)
    (block,) = replace(plain, watcher=MoveLog()).blocks(DEALS)
    assert block.outcomes.tobytes() == unwatched.outcomes.tobytes()
    games = (replay_deal(rules, 52, seats, 1, n) for n in DEALS for seats in plain.lineups(n))
    assert block.watched["move"].tolist() == [move for game in games for move in game.moves]


def test_the_least_rows_are_kept_however_the_deals_are_split():
    rows = np.array([[5, 1], [2, 9], [2, 3], [7, 0], [1, 1]])
    for cut in range(len(rows) + 1):
        parts = (Tally(1, {"least 3 rows": part}) for part in (rows[:cut], rows[cut:]))
        assert sum(parts, Tally()).sums["least 3 rows"].tolist() == [[1, 1], [2, 3], [2, 9]]
