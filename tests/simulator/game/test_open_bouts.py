"""Throwing in and passing on, beyond what the referee and the reference games show."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from referee import can_pair_off
from scipy.stats import chisquare
from support import SMALL, cards, played_out, position, replayed, tables

import durak
from durak.questions.seating import Seating
from simulator.game.cards import ALL_CARDS
from simulator.game.house_rules import load_rules
from simulator.game.legality import beats_one_for_one, is_legal_move
from simulator.game.notation import card_codes
from simulator.game.open_bouts import apply_move
from simulator.game.rules import PRESETS, Rules
from simulator.game.setting import Setting
from strategies.registry import find_all

IMPORT = "from durak import *\n"


@settings(max_examples=25)
@given(table=tables())
def test_both_loops_play_the_same_games(table):
    rules = replace(table[0], throw_in="none", passing="none", opening_limit="none", teams="no")
    seating = Seating(tuple(find_all(["pairs", "random", "expert"])))

    def games():
        experiment = seating.experiment(Setting(rules, *table[1:]), None, seed=1)
        block = next(replace(experiment, detailed=True).blocks(range(1, 100)))
        return block.outcomes.tobytes(), block.details.tobytes()

    straight = games()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rules, "is_open", True)
        assert games() == straight


@given(st.permutations(card_codes(ALL_CARDS)), st.integers(6, 20), st.floats(0, 1))
def test_a_huge_defence_is_checked_as_a_matching_would_check_it(deck, size, help):
    # Sorting some of the cards makes the defence likelier to hold.
    ranked = sorted(deck[: 2 * size], key=lambda card: (card[-1] == "S", cards(card)))
    order = ranked if help > 0.3 else deck
    beaten, covers = order[:size], order[size : 2 * size]
    game = position(PRESETS["classic"], ["", ""], trump="S")
    assert beats_one_for_one(game, cards(covers), cards(beaten)) == can_pair_off(
        covers, beaten, "S"
    )


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("подкидной", "podkidnoy"),
        ("Throw-in", "podkidnoy"),
        ("ПЕРЕВОДНОЙ", "perevodnoy"),
        ({"base": "transfer", "passing": False}, "podkidnoy"),
        (
            {"throw_in": True, "passing": "yes", "full_deal": True},
            "classic:throw_in=all:passing=always:full_deal=yes",
        ),
        ("perevodnoy:throw_in=no:full_deal=false", "perevodnoy:throw_in=none:full_deal=no"),
    ],
)
def test_the_usual_names_and_truth_values(written, meant):
    assert load_rules(written) == load_rules(meant)


def test_a_draw_of_three_and_a_stall_of_two_are_told_apart(command):
    for variant, lineup, deck in (
        ("podkidnoy", "pairs,pairs,pairs", 20),
        ("perevodnoy", "pairs,pairs", 36),
    ):
        line = f"run --lineup {lineup} --variant {variant} --deck {deck} --games 20k --seed 1"
        row = command(line, "--format", "csv", "--save-games", "g.csv").table.iloc[0]
        saved = pd.read_csv("g.csv")
        ends = saved.end.value_counts() / len(saved)
        assert (row.draw_rate, row.stall_rate) == pytest.approx(
            (ends["draw"], ends.get("stall", 0))
        )
        odd = saved[saved.winner.isna() & (saved.end == ("draw" if deck == 20 else "stall"))].iloc[
            0
        ]
        game = replayed(PRESETS[variant], deck, find_all(lineup.split(",")), 1, odd.deal)
        assert (game.result["end"], len(set(game.result["places"]))) == (odd.end, 1)


def test_random_is_uniform_over_its_throw_ins():
    rules, lineup, answers = (
        load_rules("podkidnoy:leads=1"),
        find_all(["random", "lowest"]),
        Counter(),
    )
    for key in range(2000):
        game = position(rules, ["AC AD AH AS", "6C 6D 7C"], trump="S")
        game.deal_key = key
        first_bout = played_out(game, rules, lineup).bouts[0]["moves"]
        if first_bout[0]["cards"] == ["AC"]:
            answers[tuple(first_bout[2]["cards"])] += 1
    assert len(answers) == 1 + 3 + 3
    assert chisquare(list(answers.values())).pvalue > 0.001


@pytest.mark.parametrize(
    ("name", "added"),
    [("pairs", "7D JD JH"), ("shedder", "7D 7S JD JH"), ("saver", "7D"), ("lowest", "7D")],
)
def test_each_style_has_its_habit(name, added):
    rules = load_rules("podkidnoy:leads=1")
    game = position(rules, ["7C 7D 7S JD JH KC", "JC QD QH KD KH AD"], ["8C", "6S"])
    moves = played_out(game, rules, find_all([name, "lowest"])).bouts[0]["moves"]
    assert cards(moves[2]["cards"]) == cards(added)


@pytest.mark.parametrize(
    ("decision", "variant", "rule"),
    [
        ("throw_in(view): return lowest(view.hand)", "podkidnoy", "a rank that is on the table"),
        (
            "throw_in(view): return playable(view)",
            "podkidnoy:attack_limit=2",
            "rules allow no more",
        ),
        ("throw_in(view): return playable(view)", "podkidnoy", "the defender held no more"),
        ("pass_on(view): return highest(view.hand)", "perevodnoy", "the attack's rank"),
        ("pass_on(view): return view.lead", "perevodnoy", "does not hold"),
        (
            "lead(view): return cheapest_pair(view, view.hand) or lowest(view.hand)",
            "podkidnoy:attack_limit=1",
            "limit this bout to 1",
        ),
    ],
)
def test_an_illegal_move_names_its_rule(command, write, decision, variant, rule):
    write("bad.py", f"{IMPORT}def {decision}")
    failed = command(f"run -s bad.py --variant {variant} --players 2 --deck 36 --seed 1")
    assert (failed.status, rule in failed.words) == (1, True), failed.err


def wins(spec, **more):
    options = SMALL | {"variant": "perevodnoy", "players": 3, "games": 300}
    return durak.run(lineup=[spec, "lowest", spec], **options, **more).table.wins.tolist()


@pytest.mark.parametrize(
    "source",
    [
        "throw_in = 3\nlead = lead_pairs",
        "def throw_in(view): return lead_pairs(view)\nmine = Strategy('', throw_in)",
    ],
)
def test_a_plug_in_without_the_open_decisions_makes_them_as_pairs_does(write, source):
    write("mine.py", IMPORT + source)
    assert wins("mine.py") == wins("pairs")


def test_a_function_called_throw_in_is_that_decision_even_if_lead_uses_it(write):
    source = (
        IMPORT + "def {0}(v): return NOTHING\ndef lead(view): return lead_pairs(view) | {0}(view)"
    )
    write("mine.py", source.format("throw_in"))
    write("plain.py", IMPORT + "lead = lead_pairs\ndef throw_in(view): return NOTHING")
    assert wins("mine.py") == wins("plain.py") != wins("pairs")


@pytest.mark.parametrize(
    ("helper", "reason"),
    [
        ("def pass_on(view, cards): return cards", "'cards' needs a number"),
        ("def pass_on(): return 0", r"pass_on\(view, name=1"),
        ("def pass_on(cards: Cards): return cards", "must be the view"),
        ("def pass_on(cards): return lowest(cards)", "does not compile"),
    ],
)
def test_one_that_cannot_be_that_decision_is_refused_with_the_reason(write, helper, reason):
    write("mine.py", f"{IMPORT}{helper}\nlead = lead_pairs")
    with pytest.raises(durak.InputError, match=f"(?s){reason}.*If it is a helper, rename it"):
        wins("mine.py")


def test_a_plug_in_makes_the_new_decisions_compiled_or_not(write):
    write("mine.py", """
        from durak import *
        def throw_in(view):
            cards, added = playable(view), NOTHING
            assert count(view.beaten) == count(view.covers) and view.taking == (view.lead != 0)
            assert not can_lead(view, lowest(view.hand))
            for _ in range(view.room if view.taking else 1):
                added |= cheapest(view, cards & ~added)
            return added
        def pass_on(view):
            return throw_in(view) if view.taking else cheapest(view, playable(view))
    """)  # fmt: skip
    assert wins("mine.py") == wins("mine.py", no_compile=True) == wins("lowest") != wins("pairs")


def test_compare_measures_attacks_and_passes_as_the_replayed_games_show():
    options = {"strong": "pairs", "players": 3, "seed": 1, "games": 800}
    result = durak.compare("podkidnoy,perevodnoy", **options)
    value, lineup = result.table.set_index("measure").value, find_all(["pairs"] * 3)
    games = [replayed(PRESETS["perevodnoy"], 36, lineup, 1, deal) for deal in range(1, 201)]
    bouts = [bout["moves"] for game in games for bout in game.bouts]
    sizes = [sum(len(m["cards"]) for m in bout if m["decision"] != "defend") for bout in bouts]
    passed = [any(m["decision"] == "pass_on" and m["cards"] for m in bout) for bout in bouts]
    assert (value["mean_attack"], value["pass_rate"]) == (np.mean(sizes), np.mean(passed))
    assert {"mean_attack", "pass_rate"} <= set(result.figures)
    measures = set(durak.compare("classic,classic:throw_in=all", **options).table.measure)
    assert measures & {"mean_attack", "pass_rate"} == {"mean_attack"}


def test_replay_rules_and_the_report_tell_open_bouts(command):
    table = "--variant perevodnoy --players 6 --deck 36 --seed 1"
    told = command(f"replay -s pairs {table} --deal 1-3 --view 2").words
    for words in (
        "the dealer's last card is",
        "throws in",
        "passes it on",
        "picks up",
        "may throw in",
    ):
        assert words in told
    game = json.loads(command(f"replay -s pairs {table} --format json").out)
    assert game["turn_up"] in game["hands"][-1]
    assert "may pass an attack of one rank" in command("rules transfer").words
    assert command(f"run -s pairs {table} --games 10 --out o").status == 0
    assert "throws in" in durak.report("o").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "duel pairs lowest",
        "tournament -s pairs -s saver",
        "series -s pairs",
        "tune saver --generations 1",
    ],
)
def test_seven_can_play(command, line):
    assert (
        command(
            f"{line} --variant perevodnoy:max_players=7 --players 7 --deck 52 --games 70"
        ).status
        == 0
    )


@pytest.mark.parametrize("step", [apply_move, is_legal_move])
def test_an_unknown_decision_is_not_taken_for_a_throw_in(step):
    game = position(PRESETS["podkidnoy"], ["7H", "8H"])
    game.phase = 4
    with pytest.raises(ValueError, match="does not know the decision"):
        step(game, 0)
