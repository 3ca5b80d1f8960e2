import os
import subprocess
import sys
import time
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, chisquare
from support import ROOT, replayed

import durak
from durak.questions.seating import Seating
from simulator.batch.tally import Tally
from simulator.game.house_rules import load_rules
from simulator.game.setting import Setting
from simulator.native.cache import package_digest, prune
from simulator.stats.intervals import RatioSums, proportion
from strategies.registry import find_all

POOL = ["hoarder", "pairs", "lowest", "saver"]


def pool_experiment(size, players, variant="classic"):
    table = Setting(load_rules(variant), 36, players)
    return Seating(tuple(find_all(POOL[:size]))).experiment(table, None, seed=1)


@pytest.mark.parametrize(("size", "players"), [(4, 2), (3, 3), (2, 3), (2, 4), (3, 5)])
def test_every_even_seating_is_equally_likely_and_fully_rotated(size, players):
    block = next(pool_experiment(size, players).blocks(range(1, 3001)))
    lineups = block.outcomes["lineup"][:, :, 1 : players + 1]
    seen = Counter(map(tuple, lineups[:, 0].tolist()))
    seatings = product(range(size), repeat=players)
    assert set(seen) == {s for s in seatings if np.ptp(np.bincount(s, minlength=size)) <= 1}
    assert chisquare(list(seen.values())).pvalue > 0.001
    for turn in range(players):
        assert (lineups[:, turn] == np.roll(lineups[:, 0], -turn, axis=1)).all()


def test_the_tallies_are_those_of_the_replayed_games():
    variant, deals = "classic:stall_limit=10", 600
    experiment, seats = pool_experiment(2, 3, variant), []
    for deal in range(1, deals + 1):
        for arm, lineup in enumerate(experiment.lineups(deal)):
            game = replayed(load_rules(variant), 36, lineup, 1, deal)
            end, places = game.result["end"], game.result["places"]
            for seat, place in enumerate(places, 1):
                seats.append({
                    "deal": deal, "game": (deal, arm), "seat": seat,
                    "strategy": game.lineup[seat - 1], "win_rate": game.result["winner"] == seat,
                    "fool_rate": game.result["fool"] == seat, "mean_place": place,
                    "loss_share": (place == max(places)) / places.count(place),
                    "draw_rate": end == "draw", "stall_rate": end == "stall",
                    "mean_bouts": len(game.bouts), "fair_fool": (end == "fool") / 3,
                    "fair_win": (game.result["winner"] is not None) / 3,
                })  # fmt: skip
    options = {"players": 3, "deck": 36, "variant": variant, "games": 3 * deals, "seed": 1}
    for by in (["strategy"], ["seat"], ["strategy", "seat"]):
        groups = pd.DataFrame(seats).groupby(by)
        expected = groups[list(seats[0])[4:]].mean()
        expected = expected.assign(games=groups.game.nunique(), deals=groups.deal.nunique())
        table = durak.run(strategies=POOL[:2], by=by, **options).table.set_index(by)
        assert expected.stall_rate.min() > 0
        pd.testing.assert_frame_equal(table[expected.columns].sort_index(), expected)


def test_sums_outgrow_int64():
    part = Tally(1, {"squares": np.array([2**62])})
    assert (Tally() + part + part + part).sums["squares"][0] == 3 * 2**62


def coin_tosses(hits, deals, weight=1):
    square = weight**2
    return RatioSums(hits * weight, deals * weight, hits * square, deals * square, hits * square)


def test_independent_games_get_the_exact_binomial_interval():
    ours, exact = proportion(coin_tosses(300, 1000)), binomtest(300, 1000).proportion_ci()
    assert (ours.low, ours.high) == pytest.approx(exact)


def test_copies_of_a_game_on_one_deal_add_no_certainty():
    assert proportion(coin_tosses(30, 100, weight=5)) == proportion(coin_tosses(30, 100))


@pytest.mark.parametrize("hits", [0, 1000])
def test_an_unseen_event_still_has_an_interval(hits):
    estimate = proportion(coin_tosses(hits, 1000))
    assert 0 <= estimate.low < estimate.high <= 1
    assert estimate.margin == pytest.approx(0.00368, abs=1e-5)


def test_hidden_files_are_no_part_of_a_packages_digest(tmp_path):
    for name in ("clean", "from a mac"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "rules.py").write_text("x = 1")
    (tmp_path / "from a mac" / "._rules.py").write_bytes(b"\0\5\26\7\xff")
    assert package_digest(tmp_path / "from a mac") == package_digest(tmp_path / "clean")


def test_pruning_takes_the_old_and_the_excess_and_only_our_own_files(tmp_path, monkeypatch):
    def file(folder, name, days):
        (path := tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(100))
        os.utime(path, (time.time() - days * 24 * 3600,) * 2)
        return path

    a, b, c = ("abc"[n] * 20 for n in range(3))
    stay = [file(a, f"{a}.code", 0), file(f"trainings/{a}", f"{a}.npz", 1), file("mine", "x", 99)]
    old, excess = file(b, f"{a}.code", 31), file(f"trainings/{a}", f"{c}.npz", 2)
    prune(tmp_path)
    assert (old.parent.exists(), excess.exists()) == (False, True)
    monkeypatch.setattr("simulator.native.cache.MOST_BYTES", 250)
    prune(tmp_path)
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == set(stay)


@pytest.mark.slow
def test_the_cache_is_used_and_survives_damage_and_a_bad_folder(tmp_path):
    script = """
from simulator.batch.scoring import _sum_products as kernel
import numpy as np
kernel(np.ones((1, 1), np.int32), np.zeros((1, 1), np.int64))
print(sum(kernel.stats.cache_hits.values()))
"""

    def hits(folder):
        environment = {**os.environ, "DURAK_CACHE_DIR": str(folder), "PYTHONPATH": str(ROOT)}
        return int(subprocess.check_output([sys.executable, "-c", script], env=environment))

    (old := tmp_path / ("a" * 20) / f"{'a' * 20}.code").parent.mkdir()
    old.touch()
    os.utime(old, (0, 0))
    assert [hits(tmp_path), hits(tmp_path)] == [0, 1]
    (code,) = tmp_path.rglob("*.code")
    code.write_bytes(code.read_bytes()[:500])
    assert hits(tmp_path) == 0
    assert hits(Path(code) / "under a file") == 0
