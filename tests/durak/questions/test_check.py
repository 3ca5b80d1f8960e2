"""`durak new` and `durak check`."""

from pathlib import Path

import pytest

import durak


def test_a_new_strategy_passes_its_check_and_is_never_overwritten(command):
    assert command("new mine.py").status == 0
    report = command("check mine.py --games 2k --seed 1").words
    assert "no illegal move at 56 tables" in report
    assert "2 to 6 players" in report
    assert "In Fool with Couples for two, it beats" in report
    assert "loses to" in report
    assert "grandmaster and search are left out" in report
    Path("mine.py").write_text(
        Path("mine.py").read_text().replace(" and can_lead(view, attack)", "")
    )
    assert command("new mine.py").status == 2
    failed = command("check mine.py --games 2k --seed 1")
    assert (failed.status, "illegal lead" in failed.err, " is to lead" in failed.err) == (
        1,
        True,
        True,
    )


def test_check_judges_under_the_variant_and_tries_its_largest_table(write):
    write("shy.py", "def throw_in(view): return 0")
    result = durak.check("shy.py", variant="podkidnoy:max_players=7", games=40, seed=1)
    assert set(result.table.variant) == {"podkidnoy:max_players=7"}
    for words in (
        "In podkidnoy (room for 7) for two",
        "2 to 7 players",
        "search --variant podkidnoy",
    ):
        assert words in " ".join(repr(result).split())
    write("six.py", "def throw_in(view): return view.hand if view.players == 6 else 0")
    with pytest.raises(durak.StrategyError, match="illegal throw-in"):
        durak.check("six.py", games=400, seed=1)
