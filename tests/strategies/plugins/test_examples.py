"""The starter, the examples, and the moves that a plug-in can borrow."""

import pytest
from support import ROOT, SMALL, wins

import durak

EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize("name", ["expert", "master"])
def test_borrowed_moves_are_the_built_in_players(write, name):
    write("mine.py", f"import durak\nlead = defend = throw_in = pass_on = durak.{name}_move")
    table = {"variant": "perevodnoy", "games": 100}
    expected = wins(name, "pairs", **table)
    assert wins("mine.py", "pairs", **table) == expected
    assert wins("mine.py", "pairs", no_compile=True, **table) == expected


@pytest.mark.slow
def test_the_starter_and_the_examples_beat_pairs(command):
    command("new mine.py")
    for file, games in (
        ("mine.py", 20_000),
        (EXAMPLES / "monte_carlo.py", 500),
        (EXAMPLES / "stubborn.py", 500),
    ):
        assert durak.run([file, "pairs"], **SMALL | {"games": games}).table.loss_high[0] < 0.48
    monte_carlo = f"{EXAMPLES / 'monte_carlo.py'}:deals=3"
    assert wins(monte_carlo, "pairs", games=6) == wins(
        monte_carlo, "pairs", games=6, no_compile=True
    )
