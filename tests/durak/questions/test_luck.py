"""How many games it takes until the better player is surely ahead."""

import pytest

import durak

pytestmark = pytest.mark.usefixtures("without_pictures")
THREE = {"variant": "classic", "deck": 36, "seed": 1}


def test_the_better_player_is_as_sure_to_be_ahead_as_series_says():
    options = {"lineup": "pairs,lowest", **THREE}
    result = durak.series(games="100k", **options)
    luck = result.tables["luck"].iloc[0]
    assert (luck.better, luck.worse) == ("pairs", "lowest")
    assert f"pairs ends ahead of lowest in {luck.ahead * 100:.0f} evenings" in result.verdict
    sure = int(luck.games_until_sure)
    at_that, at_half = (
        durak.series(length=length, games=length * 20_000, **options | {"seed": 2}).tables["luck"]
        for length in (sure, sure // 2)
    )
    assert at_that.ahead[0] == pytest.approx(0.95, abs=0.015)
    assert at_half.ahead[0] < 0.9


def test_equal_players_seldom_get_a_better_one():
    options = {"strategies": "random:salt=1,random:salt=2", "players": 2, "games": 2000}
    results = [durak.series(**options, seed=seed) for seed in range(100)]
    undecided = [each for each in results if "do not show which of" in each.verdict]
    assert len(undecided) >= 90  # Five in a hundred may err.
    assert all(each.tables["luck"].games_until_sure.isna().all() for each in undecided)
