"""Strategies that are objects in a script or a notebook."""

import sys

import pytest
from support import wins

import durak

KEEP = 1


def picky_lead(view):
    return (durak.lowest(view.hand) if KEEP else durak.highest(view.hand)) | 0


def test_a_strategy_object_plays_with_todays_globals_and_is_stored(write, monkeypatch):
    mine = durak.Strategy("Mine.", lead=picky_lead)
    monkeypatch.setattr(sys.modules["__main__"], "picky", mine, raising=False)
    first = wins(mine, "pairs", out="run")
    as_a_file = write("mine.py", "from durak import *\ndef lead(view): return lowest(view.hand)")
    assert first == wins(as_a_file, "pairs") == wins(mine, "pairs", out="run")
    assert durak.show("run").table.strategy[0] == "picky"
    monkeypatch.setitem(globals(), "KEEP", 0)
    assert first != wins(mine, "pairs") == wins(mine, "pairs", no_compile=True)
    with pytest.raises(durak.InputError, match="edited or replaced"):
        wins(mine, "pairs", out="run")


def test_an_object_that_does_not_compile_is_shown_at_its_own_line():
    mine = durak.Strategy(lead=lambda view: view.hnad)
    with pytest.raises(durak.InputError, match=r"(?s)test_objects\.py, line .*view\.hnad"):
        wins(mine, "pairs")


def test_a_notebooks_strategy_is_given_no_command_that_cannot_be_typed():
    mine = durak.Strategy(lead=lambda view, high=3: durak.lowest(view.hand))
    tuned = durak.tune(mine, against="pairs", games=20, generations=1, seed=1)
    assert "To use the tuned values:\nhigh=" in repr(tuned)
