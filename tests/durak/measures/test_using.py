"""Measures as users meet them: files, faults, stored runs, saved games and pages."""

import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from support import ONE_TABLE, ROOT, SMALL

import durak
from durak.inputs.measure_names import is_ours

pytestmark = pytest.mark.usefixtures("without_pictures")

RUN = f"run -s pairs -s lowest {ONE_TABLE} --seed 1 --format csv"
COMPARE = "compare --strong pairs --players 2 --seed 1 --format csv"
SWEEP = "sweep classic five --strong pairs --seed 1 --format csv"
LONG = "@per_game\ndef long(game):\n    return game.bouts > 20\n"


@pytest.fixture(autouse=True)
def examples(in_scratch_folder):
    shutil.copy(ROOT / "examples" / "measures.py", "m.py")


@pytest.fixture
def measures(write):
    return lambda text, name="q.py": write(name, f"from durak import *\n{text}")


@pytest.mark.parametrize("line", [RUN, COMPARE, SWEEP])
def test_the_other_figures_are_the_same_bytes(command, line):
    plain = command(line, "--games=3000", "--out=plain")
    assert command(line, "--games=3000", "--out=with", "--measure=m.py").status == plain.status == 0
    for file in Path("plain").glob("*.csv"):
        before, after = (pd.read_csv(each, dtype=str) for each in (file, f"with/{file.name}"))
        if "measure" in before:
            after = after[after.measure.isin(before.measure)].reset_index(drop=True)
        pd.testing.assert_frame_equal(after[before.columns], before)


@pytest.mark.parametrize("line", [RUN, COMPARE, SWEEP])
def test_it_is_added_to_a_stored_run_and_extended(command, measures, line):
    measures(LONG)
    command(line, "--games=900", "--out=o")
    assert "stored" in command(line, "--games=900", "--out=o", "--measure=q.py").words
    measures(f"{LONG}@per_seat\ndef won(game, seat):\n    return game.winner == seat\n")
    extended = command(line, "--games=3000", "--out=o", "--measure=q.py")
    assert extended[:2] == command(line, "--games=3000", "--measure=q.py", "--threads=1")[:2]
    Path("q.py").unlink()
    assert command("show o --format=csv").out == extended.out
    assert "won" in durak.report("o").read_text(encoding="utf-8")


def test_a_stored_measure_must_be_named_again_and_be_the_same(command, measures, write):
    text = f"import numpy\nLEAST = numpy.loadtxt('least.txt').item()\n{LONG.replace('20', 'LEAST')}"
    measures(text), write("least.txt", "20")
    first = command(RUN, "--games=500", "--out=o", "--measure=q.py")
    stored = Path("o/run.sqlite").read_bytes()
    refused = command("run --out o")
    assert refused.status == 2
    assert "measure long too" in command(RUN, "--out=o", "--measure=m.py").words
    write("least.txt", "21")
    assert "reads other values" in command(RUN, "--out=o", "--measure=q.py").words
    write("least.txt", "20"), measures(text.replace(">", ">="))
    assert "has been edited" in command(RUN, "--out=o", "--measure=q.py").words
    assert Path("o/run.sqlite").read_bytes() == stored
    measures(text)
    again = shlex.split(refused.err.splitlines()[-1])[1:]
    assert command("", *again, "--format=csv").out == first.out


def test_a_notebooks_function_is_known_again_by_its_check():
    def ask(source, games):
        exec(f"from durak import *\n{source}", cell := {"__name__": "__main__"})
        return durak.run("pairs", **SMALL | {"games": games}, measure=cell["long"], out="o")

    ask(LONG, 300)
    assert ask(LONG, 600).table.counted[0] == 600
    with pytest.raises(durak.InputError, match="other values on the same deals"):
        ask(LONG.replace("20", "18"), 900)


def test_a_stored_run_can_be_split_by_a_new_measure(command):
    command(RUN, "--games=500", "--out=o")
    by = "--games=500", "--measure=m.py", "--by=Trump-Ace"
    split = command(RUN, *by, "--out=o")
    assert split.table.trump_ace.tolist() == [0, 1]
    assert split.out == command(RUN, *by).out
    assert list(command("show o --by seat --format csv").table)[3:5] == ["seat", "measure"]


@pytest.mark.parametrize("flags", [[], ["--no-compile"]])
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 // (game.bouts - 22)", "ZeroDivisionError"),
        ("return 1001 if game.bouts == 22 else 0", "returned 1001"),
        ("return float('nan') if game.bouts == 22 else 0", "returned nan"),
        ("return game.end if game.bouts == 22 else None", "returned 'fool'"),
        ("return game.hand(0 if game.bouts == 22 else 1) > 0", "no such seat"),
    ],
)
def test_a_fault_names_the_measure_its_line_and_the_game(command, measures, body, said, flags):
    measures(f"@per_game\ndef odd(game):\n    pass\n    {body}\n")
    done = command(RUN, "--games=20k", "--measure=q.py", *flags)
    assert done.status == 1
    assert "The measure odd" in done.words
    assert said in done.words
    assert f"q.py, line 5: {body}" in done.words
    replay = shlex.split(done.err.partition("To see the game: durak ")[2])
    assert command("", *replay, "--format=json").out.count('"attacker"') == 22


def test_a_fault_in_an_added_measure_loses_nothing(command, measures):
    measures(
        "@per_game\ndef odd(game):\n    return 1 // (count(game.dealt(1) & game.trumps) - 5)\n"
    )
    command(RUN, "--games=50k", "--out=o")
    before = {file: file.read_bytes() for file in Path("o").iterdir()}
    assert "--seed 1 " in command(RUN, "--games=50k", "--out=o", "--measure=q.py").err
    assert {file: file.read_bytes() for file in Path("o").iterdir()} == before


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        ("def long(game): return 1", "", "There is no measure in q.py"),
        ("@per_seat\ndef long(game): return 1", "", "write long(game, seat)"),
        ("@per_game\ndef bouts(game): return 1", "", "durak has a bouts of its own"),
        ("@per_game\ndef draw(game): return 1", "", "durak has a draw_low of its own"),
        ("@per_game\ndef Comeback(game): return 1", "--measure m.py", "both need the name"),
        ("@per_game\ndef a(game): return game.bout", "", "Did you mean game.bouts?"),
        ("@per_move\ndef a(view, move): return view.memory[0]", "", "line 3: A measure only looks"),
        ("roll = random_below\n@per_move\ndef a(v, m): return roll(v, 2)", "", "use random_below"),
        ("@per_move\ndef a(v, m): return m == master_move(v)", "--no-compile", "use master_move"),
        (LONG, "--by long", "takes a measure of a seat"),
        (LONG, "--by lung", "Unknown --by value"),
        (LONG, "--measure q.py:lung", "Did you mean 'long'?"),
        (LONG, "--measure long", "FILE.py or FILE.py:NAME"),
    ],
)
def test_bad_input_is_refused(command, measures, text, flags, said):
    done = command(f"{RUN} --games 10 --measure {measures(text)} {flags}")
    assert (done.status, said in done.words) == (2, True), done.err


def test_a_factor_needs_small_whole_numbers(command, measures):
    measures("@per_seat\ndef half(game, seat):\n    return seat / 2\n")
    assert "whole number from 0 to 63" in command(RUN, "--measure=q.py", "--by=half").words
    with pytest.raises(durak.InputError, match="put @per_game"):
        durak.run(measure=lambda game: 1)


@pytest.mark.parametrize("line", [RUN, f"{RUN} --by never", COMPARE, f"{SWEEP} --sort never"])
def test_a_measure_that_counted_nothing_says_so(command, measures, line):
    measures("@per_seat\ndef never(game, seat):\n    return None\n")
    done = command(line, "--games=600", "--measure=q.py", "--out=o", "--format=table")
    assert "never counted nothing" in done.words
    assert not re.search(r"\bnan\b", command("show o --all").out + done.out)
    assert command("show o --format=json").status == 0
    assert "never counted nothing" in durak.report("o").read_text(encoding="utf-8")


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_saved_games_gain_a_column_for_each_measure_of_a_game(command, suffix):
    command(RUN, "--games=400", "--out=o")
    done = command(RUN, "--games=900", "--out=o", "--measure=m.py", f"--save-games=g.{suffix}")
    games, table = getattr(pd, f"read_{suffix}")(f"g.{suffix}"), done.table.set_index("measure")
    assert list(games)[-3:] == ["losers", "epaulettes", "comeback"]
    assert games.comeback.count() == table.counted["comeback"] < 900
    assert games.epaulettes.mean() == pytest.approx(table.value["epaulettes"])


def test_moves_can_be_saved_beside_measures(command):
    plain = command(RUN, "--games=100", "--measure=m.py")
    assert command(RUN, "--games=100", "--measure=m.py", "--save-moves=x.csv").out == plain.out


def test_the_starter_and_a_study_file_make_a_page_on_which_labels_stay_text(command, write):
    Path("d").mkdir()
    assert command("new --measure d/q.py").status == 0
    hostile = "=<script>$x^{ {y}"
    write("d/q.py", Path("d/q.py").read_text().replace("Aces in the opening hand", hostile))
    write("d/s.toml", 'measure = "q.py"\nplayers = 2\ndeck = 36\ngames = 300\nstrategies = "pairs"')
    assert command("report --study d/s.toml --out o").status == 0
    page = Path("o/report.html").read_text(encoding="utf-8")
    assert hostile not in page
    assert "=&lt;script&gt;$x^{ {y}: how much?" in page
    anchors = re.findall(r'<a href="#(aces-\d+)">aces</a>', page)
    assert [f'id="{each}"' in page for each in anchors] == [True]
    assert "To add a measure" in command("report o --measure m.py").words


def test_every_name_of_ours_is_refused():
    options = {"games": 10, "players": 3, "variant": "five,perevodnoy", "deck": 36}
    run = durak.run(**options, by="trumps,pairs,seat,strategy", save_games="g.csv")
    compare, sweep = durak.compare(**options), durak.sweep(**options)
    names = {*run.table, *pd.read_csv("g.csv"), *compare.table.measure, *sweep.table}
    names |= {*sweep.tables["ranking"], *run.figures, *compare.figures, *sweep.figures}
    assert [name for name in names if name.isidentifier() and not is_ours(name)] == []


def test_a_measure_may_be_silent_at_some_tables(command, measures):
    measures(
        "@per_seat\ndef nothing(game, seat):\n    return game.bouts if game.players == 2 else None"
    )
    line = "--players 2-3 --deck 36 --games 600 --seed 1 --measure q.py"
    assert (
        "play Five"
        in command(f"sweep classic:hand_size=3 five --strong pairs --sort nothing {line}").words
    )
    command(f"run -s pairs --variant five --by nothing --out o {line}")
    assert pd.read_csv("o/measures.csv").set_index("players").counted[3] == 0


def test_a_small_mean_is_no_rate(command, measures):
    measures("@per_game\ndef tiny(game):\n    return game.bouts / 100_000")
    assert "0.000 on average" in command(RUN, "--games=9", "--measure=q.py").words
