"""Every habit makes legal moves, reads as a sentence, and is written out as it plays."""

import re
import runpy
from itertools import product
from pathlib import Path

import pytest

import durak
from simulator.game.house_rules import load_rules
from simulator.game.setting import Setting
from simulator.players.transcript import replay_deal
from strategies.registry import find
from strategies.tips.catalogue import HABITS, in_order, stages_at, variations_of
from strategies.tips.habit import Tip
from strategies.tips.player import TipsPlayer
from strategies.tips.sentences import sentence
from strategies.tips.source import plug_in_source

VARIANTS = ["classic", "perevodnoy", "prostoy:throw_in=all:passing=always:attack_limit=4"]
CLASSIC = Setting(load_rules("classic"), 36, 2)


def written(tips):
    Path("bot.py").write_text(plug_in_source(in_order(tips), "A test."), encoding="utf-8")
    return "bot.py"


@pytest.mark.parametrize("name", HABITS)
def test_the_written_habit_plays_the_games_of_the_compiled_one(name):
    thresholds = HABITS[name].thresholds
    tips = [Tip("lead_many_low_cards", 10, 3)] if name != "lead_many_low_cards" else []
    tips.append(Tip(name, thresholds[len(thresholds) * 2 // 3], 0, 19))
    decisions = runpy.run_path(written(tips))

    def watch(view):
        if view.seat == 1 and view.decision in decisions:
            from_the_file.append(durak.card_names(decisions[view.decision](view)))

    for variant, deal in product(VARIANTS, (1, 2)):
        from_the_file, lineup = [], [TipsPlayer.of(tips), find("random"), find("pairs")]
        game = replay_deal(load_rules(variant), 36, lineup, 1, deal, watch)
        own = [m for b in game.bouts for m in b["moves"] if m["seat"] == 1]
        played = [durak.cards(m["cards"]) for m in own if m["decision"] in decisions]
        assert (game.fault, from_the_file) == (None, [*map(durak.card_names, played)])


def test_every_tip_is_a_whole_sentence():
    for name, habit in HABITS.items():
        for threshold, stage in product(habit.thresholds, stages_at(CLASSIC)):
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
