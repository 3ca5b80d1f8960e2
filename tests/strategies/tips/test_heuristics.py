"""Every heuristic makes legal moves, reads as a sentence, and is written out as it plays."""

import re
import runpy
from functools import cache
from itertools import islice, product, starmap
from pathlib import Path

import pytest
from support import views_in

import durak
from simulator.game.house_rules import load_rules
from simulator.game.legality import is_legal_move
from simulator.game.setting import Setting
from simulator.game.state import DECISIONS
from simulator.game.view import game_behind
from simulator.players.course import replay_deal
from strategies.registry import find_all
from strategies.tips.catalogue import HEURISTICS, in_order, stages_at, variations_of
from strategies.tips.heuristic import Tip
from strategies.tips.player import as_numbers, move_by
from strategies.tips.sentences import sentence
from strategies.tips.source import plug_in_source

VARIANTS = ["classic", "perevodnoy", "prostoy:throw_in=all:passing=always:attack_limit=4"]
CLASSIC = Setting(load_rules("classic"), 36, 2)


def written(tips):
    Path("bot.py").write_text(plug_in_source(in_order(tips), "A test."), encoding="utf-8")
    return "bot.py"


@cache
def positions():
    """Of every kind of decision, with large hands and small ones."""
    views = []
    for variant, players, deal in product([*VARIANTS, "проездной"], (2, 3), range(1, 9)):
        lineup = find_all(["random", "hoarder", "pairs"][:players])
        views += views_in(replay_deal(load_rules(variant), 36, lineup, 1, deal))
    return views


# What the heuristics that make exceptions are exceptions to.
EARLIER = {
    "lead": Tip("lead_many_low_cards", 14),
    "defend": Tip("take_rather_than_trump"),
    "throw_in": Tip("throw_in_low_trumps", 14),
    "pass_on": Tip("pass_on_with_low_trumps", 14),
}


@pytest.mark.parametrize("name", HEURISTICS)
def test_a_heuristic_changes_moves_legally_and_its_written_form_does_the_same(name):
    heuristic, decision = HEURISTICS[name], DECISIONS[HEURISTICS[name].phase]
    tip = Tip(name, heuristic.thresholds[len(heuristic.thresholds) // 2], 0, 19)
    other, changes = EARLIER[decision], 0
    for earlier in [[], [other]] if in_order([tip, other])[0].name != name else [[]]:
        from_the_file = runpy.run_path(written([*earlier, tip]))[decision]
        with_it, without_it = as_numbers([*earlier, tip]), as_numbers(earlier)
        views = (view for view in positions() if view.decision == decision)
        for view in islice((v for v in views if move_by(v, with_it) != move_by(v, without_it)), 10):
            assert is_legal_move(game_behind(view), from_the_file(view))
            assert from_the_file(view) == move_by(view, with_it)
            changes += 1
    assert changes


@pytest.mark.parametrize(
    ("variant", "hand", "tips", "lead"),
    [
        (
            "classic",
            "8h 10h Jd Jh Ks",
            [("lead_an_odd_card", 13), ("lead_many_low_cards", 12)],
            "Jd",
        ),
        ("five", "6s 10d Jc Jd Kd", [("lead_the_lowest_pair", 14)], "6s"),
        ("classic", "6s 10d Jc Jd Kd", [("lead_the_lowest_pair", 14)], "Jc Jd"),
        ("classic", "6s 6h 9c 9d Ah", [("lead_many_with_low_trumps", 9)], "6s 6h 9c 9d"),
    ],
)
def test_a_lead_is_what_the_sentences_say(variant, hand, tips, lead):
    view = durak.Game(variant, hands=[hand, "7c 7d 8c 8d Qc"], trump="h").view
    assert move_by(view, as_numbers(starmap(Tip, tips))) == durak.cards(lead)


def test_every_tip_is_a_whole_sentence():
    for name, heuristic in HEURISTICS.items():
        for threshold, stage in product(heuristic.thresholds, stages_at(CLASSIC)):
            words = sentence(Tip(name, threshold, *stage))
            assert re.fullmatch(r"[A-Z][a-z0-9 ,']+\.", words)
            assert not re.search(r"\bone cards|ace or higher|than ace|\bnone\b(?! higher)", words)


def test_a_tip_names_its_stage_and_threshold():
    assert sentence(Tip("take_rather_than_trump_high", 9, 10)) == (
        "While ten or more cards are in the stock, "
        "take rather than spend a trump of nine or higher."
    )


def test_variations_change_one_thing_a_little():
    nearby = variations_of(Tip("take_rather_than_trump_high", 9, 10), CLASSIC)
    assert {tip[1:3] for tip in nearby} == {
        *((rank, 10) for rank in (7, 8, 10, 11)),
        *((9, stock) for stock in (5, 7, 12, 15)),
    }
