"""`compare --learn`: training the players before they are compared."""

from pathlib import Path

import pytest

from durak.inputs.grid import Grid
from durak.questions.compare import trainings
from simulator.game.keys import OneOf
from simulator.game.rules import KEYS, Rules
from strategies.registry import find

pytestmark = pytest.mark.usefixtures("without_pictures")


@pytest.mark.slow
def test_learning_first_trains_each_side_apart_and_keeps_the_trainings(command, monkeypatch):
    line = (
        "compare classic classic --strong master --players 2 --learn --learn-games 600 --format csv"
    )
    first = command(line, "--games", 600, "--seed", 1, "--out", "o")
    assert len({path.read_bytes() for path in Path("o/trainings").iterdir()}) == 12
    change = first.table.set_index("measure").loc["mean_bouts"]
    assert change.difference_low < change.difference < change.difference_high != 0
    assert "spread between those trainings" in first.words
    monkeypatch.setattr("durak.questions.learn.training_run.Trainer", None)
    fresh = command(line, "--games", 1200, "--seed", 1)
    monkeypatch.setattr(trainings, "cache_root", lambda: Path("empty cache"))
    assert command("compare --out o --games 1200 --format csv").out == fresh.out != ""
    assert command("show o --format csv").out == fresh.out


def test_a_folder_with_another_study_is_refused_before_any_training(command, monkeypatch):
    command("compare --strong pairs --players 2 --games 30 --out o")
    monkeypatch.setattr(trainings, "trained", None)
    assert "holds a different study" in command("compare --learn --strong master --out o").err


def test_a_trainings_name_outlasts_new_rule_keys_but_its_cache_not_a_new_engine(monkeypatch):
    (plan, *_) = trainings.configs(Grid((Rules(),), (36,), (2,)), find("master"), 1)
    name = trainings.file_name(plan)
    monkeypatch.setitem(KEYS, "jokers", OneOf(no="", yes=""))
    monkeypatch.setattr(Rules, "jokers", "no", raising=False)
    assert trainings.file_name(plan) == name
    monkeypatch.setattr(Rules, "jokers", "yes")
    assert trainings.file_name(plan) != name
    before = trainings.cache_of_trainings()
    monkeypatch.setattr(trainings, "engine_digest", lambda: "another")
    assert trainings.cache_of_trainings() != before


def test_learning_is_suggested_outside_what_master_learned_and_needs_a_learned_player(command):
    assert (
        "check this with --learn"
        in command("compare --vary hand_size=2 --players 2 --games 30").words
    )
    assert "--learn" in command("compare --vary hand_size=7 --players 2 --games 30").words
    assert "--learn" not in command("compare --vary last_bout=defender_loses --games 30").words
    assert "--learn" in command("compare classic podkidnoy --deck 52 --players 2 --games 9").words
    assert "little practice" in command("sweep --vary hand_size=5,7 --games 30").words
    assert "must be master" in command("compare --strong pairs --learn").err
