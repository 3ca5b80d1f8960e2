"""An option that is overridden, or has no effect, is never dropped in silence."""

import pytest
from support import ONE_TABLE, SMALL

import durak

RUN = f"run -s pairs {ONE_TABLE} --games 10"


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        (
            "compare --strong pairs --players 2 --games 10 --weak pairs --weak saver",
            "--weak is given more than once: using 'saver'",
        ),
        (f"{RUN} --games 20 -q", "--games is given more than once: using '20'"),
        ("replay --lineup lowest,pairs --lineup pairs,pairs", "using 'pairs,pairs'"),
        ("duel pairs lowest --field saver", "--field has no effect: with two players"),
        (f"{RUN} --overwrite", "--overwrite has no effect"),
        (f"{RUN} --no-compile", "--no-compile has no effect"),
        (f"{RUN} --wait 5m", "--wait has no effect"),
        (
            f"{RUN} -s mine.py --no-compile --threads 2",
            "--threads has no effect: with --no-compile, 1",
        ),
        (f"{RUN} --study s.toml", "--games overrides games in 's.toml': using '10'"),
        ("run --lineup pairs,pairs --study s.toml", "--lineup overrides strategies in 's.toml'"),
        ("advise --hand 7h --opponent 8h --trump s --stock 0 --seed 1", "--seed has no effect"),
        (f"{RUN} --variant empty.toml", "'empty.toml' sets no rule"),
    ],
)
def test_the_command_goes_ahead_with_one_warning(command, write, line, warning):
    write("mine.py", "from durak import lead_pairs as lead")
    write("s.toml", "games = 30\nstrategy = 'pairs'")
    write("empty.toml", "# hand_size = 6")
    done = command(line)
    assert (done.status, done.err.count("Warning: "), warning in done.err) == (0, 1, True), done.err


def test_a_value_that_is_repeated_or_a_list_gets_no_warning(command):
    assert "Warning" not in command(f"{RUN} --games 10 --players 3").err


def test_python_logs_the_warning_and_keeps_it_in_the_notes(caplog):
    result = durak.duel("pairs", "lowest", field="saver", seed=1)
    assert "field has no effect: with two players or two sides, pairs meets lowest." in result.notes
    assert "Warning: field has no effect" in caplog.text


def test_none_means_left_out():
    ending = {"opponent": "8h", "trump": "s", "stock": 0}
    left_out = dict.fromkeys(["lead", "turn_up", "discards", "deck", "variant", "all"])
    assert repr(durak.advise("7h", **ending, **left_out)) == repr(durak.advise("7h", **ending))
    duel = durak.duel(None, "lowest", field=None, margin=None, games=None, players=None, seed=1)
    assert duel.table.equals(durak.duel(second="lowest", seed=1).table)
    rules = {"name": None, "base": None, "hand_size": None}
    assert durak.run("pairs", **SMALL | {"variant": rules}).table.variant[0] == "classic"
