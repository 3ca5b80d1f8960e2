"""Plug-in files: how they are read, what they may do, and how their faults are told."""

import shlex
from pathlib import Path

import pandas as pd
import pytest
from support import ONE_TABLE, ROOT, SMALL

import durak
from simulator.game.rules import PRESETS
from simulator.players.faults import broken_rule
from strategies.registry import find

IMPORT = "from durak import *\n"


def wins(spec):
    return durak.run(lineup=[spec, "lowest"], **SMALL).table.wins.tolist()


def test_a_copy_of_pairs_plays_the_same_games():
    assert wins(ROOT / "benchmarks" / "pairs_copy.py") == wins("pairs")


@pytest.mark.slow
@pytest.mark.parametrize("example", ["cautious.py", "bully.py"])
def test_the_examples_beat_lowest_under_classic_and_play_every_preset(example):
    pool = [ROOT / "examples" / example, "lowest"]
    table = durak.run(
        strategies=pool, variant="classic,five,prostoy,simple", games=2000, seed=1
    ).table
    own = table[(table.strategy != "lowest") & (table.variant == "classic")]
    assert (own.loss_high < own.fair_loss).all()


def test_an_edit_takes_effect_in_the_file_or_in_what_it_reads(write):
    source = "import pathlib\nUSE = int(pathlib.Path('use.txt').read_text())\ndef lead(view):\n"
    source += "    return lead_pairs(view) if USE else cheapest(view, view.hand)"
    write("mine.py", IMPORT + source)
    write("use.txt", "1")
    assert wins("mine.py") == wins("pairs")
    write("use.txt", "0")
    assert wins("mine.py") == wins("lowest") != wins("pairs")
    write("mine.py", IMPORT + source.replace("if USE", "if not USE"))
    assert wins("mine.py") == wins("pairs")


def test_a_file_can_hold_several_strategies(write):
    write("family.py", """
        from durak import *
        def make(use_pairs):
            def lead(view):
                return lead_pairs(view) if use_pairs else cheapest(view, view.hand)
            return Strategy(lead=lead)
        bold, timid = make(True), make(False)
    """)  # fmt: skip
    assert [wins("family.py:bold"), wins("family.py:timid")] == [wins("pairs"), wins("lowest")]
    with pytest.raises(durak.InputError, match="bold, timid"):
        wins("family.py")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251"])
def test_a_file_is_read_as_python_reads_it(encoding):
    source = (
        "# coding: cp1251\n" * (encoding == "cp1251") + f'"""Пары."""\n{IMPORT}lead = lead_pairs\n'
    )
    Path("mine.py").write_text(source, encoding=encoding, newline="\r\n")
    assert (find("mine.py").source, find("mine.py").about) == (source, "Пары.")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251"])
def test_an_encoding_that_python_cannot_read_is_refused(encoding):
    Path("mine.py").write_text(f"{IMPORT}lead = lead_pairs\n# Пары.", encoding=encoding)
    with pytest.raises(durak.InputError, match="Save it as UTF-8"):
        find("mine.py")


def test_a_plug_in_named_like_a_built_in_keeps_its_file_name(write):
    write("pairs.py", IMPORT + "def lead(view): return lowest(view.hand)")
    table = durak.run(strategies="pairs,pairs.py", **SMALL).table
    assert table.strategy.tolist() == ["pairs", "pairs.py"]


def test_memory_is_private_to_a_seat_and_a_game(write):
    write("notes.py", """
        from durak import *
        def lead(view):
            assert view.memory[0] in (0, view.seat) and view.memory[1] in (0, view.turn_up)
            view.memory[0], view.memory[1] = view.seat, view.turn_up
            return lead_pairs(view)
    """)  # fmt: skip
    pd.testing.assert_series_equal(
        durak.run(lineup="notes.py,notes.py", **SMALL).table.wins,
        durak.run(lineup="pairs,pairs", **SMALL).table.wins,
    )


@pytest.mark.parametrize(
    ("decision", "message"),
    [
        ("lead(view): return view.hand", "cannot be led together"),
        ("lead(view): raise ValueError('no idea')", "ValueError: no idea At: bad.py, line 2"),
        ("lead(view): return view.memory[8]", "IndexError"),
        ("lead(view):\n  if view.stock_size: return lowest(view.hand)", "without returning"),
    ],
)
def test_a_fault_names_the_strategy_the_rule_and_a_replay(command, write, decision, message):
    write("bad.py", f"{IMPORT}def {decision}")
    line = f"run -s bad.py -s lowest {ONE_TABLE} --seed 1"
    failed = command(line, "--threads", 3)
    assert (failed.status, failed.out) == (1, "")
    assert failed.err.startswith("Error: bad ")
    assert message in failed.words
    assert " is to lead" in failed.err
    assert command(line, "--threads", 1) == failed
    replayed = command("replay", *shlex.split(failed.err.split("durak replay")[1]))
    assert (replayed.status, replayed.err) == (1, failed.err)
    assert "The game stops here." in replayed.out


@pytest.mark.parametrize(
    ("lead", "move", "rule"),
    [
        ("", "", "at least one card"),
        ("", "AS", "does not hold A♠"),
        ("", "7C 8D", "7♣ 8♦ cannot be led together"),
        ("", "7C 7D 8D", "no more cards than the defender, who holds 2"),
        ("7C", "9H", "one cover for each"),
        ("7C", "7C 9H", "9♥ cannot beat 7♣"),
    ],
)
def test_an_illegal_move_is_told_by_its_rule(lead, move, rule):
    game = durak.Game(hands=["7C 7D 8D", "9H 9C"], trump="S")
    if lead:
        game.play(lead)
    assert rule in broken_rule(game.view, durak.cards(move), PRESETS["classic"])
    assert "must be a set of cards" in broken_rule(game.view, -1, PRESETS["classic"])


def test_a_view_refuses_a_seat_that_is_not_there():
    with pytest.raises(IndexError, match="no such seat"):
        durak.Game(seed=1).view.known(9)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def lead(view)\n    pass", "line 2"),
        ("import no_such_module", "line 2: ModuleNotFoundError"),
        ("def lead(view):\n    return view.hnd", "line 3: This does not compile: the view has no"),
        ("def lead(view):\n    view.hand = 1\n    return 1", "3: This does not compile: the view"),
        ("def lead(view):\n    return view._game.hands[1]", "line 3"),
        ("def f(x):\n    return nowhere(x)\ndef lead(view):\n    return f(1)", "line 3"),
        ("def lead(view):\n    return cheapest(view.hand)", "line 3"),
        ("def lead(view):\n    return count('a')", "line 3"),
        ("def lead(view):\n    return 1.5", "must return cards"),
        ("def lead(view):\n    import json\n    return 1", "line 3"),
        ("import random\ndef lead(view):\n    return random.randrange(3)", "random_below"),
        ("def lead(view, deep):\n    return 1", "needs a number"),
        ("def defence(view):\n    return 0", "Call the function 'defend'"),
        ("x = 1", "no strategy"),
    ],
)  # fmt: skip
def test_a_broken_file_gets_its_own_name_and_line(command, write, source, message):
    write("bad.py", IMPORT + source)
    failed = command(f"run -s bad.py {ONE_TABLE}")
    assert failed.status == 2
    assert failed.err.startswith("Error: bad.py")
    assert message in failed.err
    assert len(failed.err.splitlines()) <= 4
    assert ("--no-compile" in failed.err) == ("does not compile" in failed.err)


@pytest.mark.parametrize(
    ("body", "cure"),
    [
        ("for card in view.hand: return card", "each(cards)"),
        ("return first(len(view.hand))", "count(cards)"),
        ("return first(view.turn_up in view.hand)", "card & cards"),
        ("return cheapest(view.hand)", "cheapest(view, cards)"),
        ("return lowst(view.hand)", "Did you mean lowest?"),
        ("return at_least(HIGH[0])", "must be a tuple"),
        ("return len(card_names(view.hand))", "card_names works only in plain Python"),
    ],
)
def test_a_common_mistake_is_told_with_its_cure(command, write, body, cure):
    write("mine.py", f"{IMPORT}HIGH = [11]\ndef first(n): return n\ndef lead(view):\n    {body}")
    refused = command(f"run -s mine.py {ONE_TABLE}")
    assert (refused.status, cure in refused.words) == (2, True), refused.err
    assert "mine.py, line 5" in refused.err


def test_a_print_at_the_top_of_the_file_stays_out_of_the_data(command, write):
    write("mine.py", IMPORT + "print('hello')\ndef lead(view): return lowest(view.hand)")
    done = command(f"run -s mine.py {ONE_TABLE} --games 10 --format csv")
    assert (done.out[:8], done.err[:5]) == ("variant,", "hello")


def test_a_function_in_place_of_a_strategy_is_refused_with_the_way_out():
    with pytest.raises(durak.InputError, match=r"Pass durak\.Strategy"):
        durak.run([durak.lead_pairs, "pairs"])


@pytest.mark.parametrize("name", ["my,bot.py", "a, b/it's (new) & ok.py"])
def test_any_path_takes_parameters_and_its_commands_run_as_printed(command, write, name):
    Path(name).parent.mkdir(exist_ok=True)
    write(name, IMPORT + "def lead(view, cards=1): return lowest(view.hand) * cards")
    assert command(f"run {ONE_TABLE} --games 10 -s", f"pairs,{name}:cards=1,lowest").status == 0
    write("s.toml", f'strategies = "{name}:cards=1,pairs"')
    assert len(durak.run(study="s.toml", **SMALL).table) == 2
    failed = command("run --deck 36 --variant five --lineup", f"{name}:cards=0,pairs")
    printed = failed.err.split("To see the game: durak ")[1].strip()
    assert command("", *shlex.split(printed)).err == failed.err
    # cmd.exe knows only double quotes, and outside them these signs are its own.
    assert not set("'&()") & set("".join(printed.split('"')[::2]))


def test_plain_python_plays_the_same_games_and_allows_any_library(command, write):
    source = """
        from durak import *
        def lead(view, shift=1):
            leads = legal_leads(view)
            view.memory[0] += shift
            choice = random_below(view, 50) + view.memory[0] + cost(view, view.hand)
            return leads[choice % len(leads)]
        def defend(view):
            return cheapest_cover(view) if count(beaters(view, highest(view.lead))) > 3 else TAKE
    """
    write("mine.py", source)
    line = "run -s mine.py:shift=2 -s pairs --players 3 --variant prostoy --games 60 --seed 1"
    assert command(line, "--no-compile").out == command(line).out != ""
    write(
        "mine.py",
        "import json\ndef lead(view):\n    print(json.dumps(view.seat))\n    return {}[1]",
    )
    assert "--no-compile" in command(f"run -s mine.py {ONE_TABLE}").err
    failed = command(f"run -s mine.py {ONE_TABLE} --no-compile")
    assert (failed.status, failed.out) == (1, "1\n")
    assert failed.err.endswith(" --no-compile\n")
    assert "KeyError: 1 At: mine.py, line 4" in failed.words
