"""Study the card game Fool with Couples: the Python API, and the vocabulary of plug-ins.

Only the names in `__all__` are promised. Each is imported when first used.
"""

import ast as _ast
from importlib import import_module as _import_module
from importlib.util import find_spec as _find_spec
from pathlib import Path as _Path
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from reports.games.game import Game
    from reports.questions.advise.question import advise
    from reports.questions.check import check
    from reports.questions.compare.question import compare
    from reports.questions.duel import duel
    from reports.questions.learn.question import learn
    from reports.questions.replay import replay
    from reports.questions.report import report
    from reports.questions.review.question import review
    from reports.questions.run.question import run
    from reports.questions.series.question import series
    from reports.questions.show import show
    from reports.questions.sweep.question import sweep
    from reports.questions.tournament.question import tournament
    from reports.questions.tune import tune
    from reports.runs.result import Result
    from simulator.errors import DurakError, InputError, StrategyError
    from simulator.game.cards import (
        ACE,
        JACK,
        KING,
        NOTHING,
        QUEEN,
        Cards,
        at_least,
        count,
        each,
        highest,
        lowest,
        paired,
        rank,
        same_rank,
        same_suit,
    )
    from simulator.game.leads import legal_leads
    from simulator.game.move_lists import legal_moves
    from simulator.game.moves import (
        TAKE,
        beaters,
        can_beat,
        can_lead,
        cheapest,
        cheapest_cover,
        cheapest_pair,
        cost,
        cover_from,
        playable,
    )
    from simulator.game.notation import card_names
    from simulator.game.samples import deal_hidden, play_on
    from simulator.game.typed_cards import cards
    from simulator.game.view import View, random_below
    from simulator.players.strategy import Between, Strategy
    from strategies.builtin.yardsticks import lead_pairs
    from strategies.plugins.borrowed_moves import expert_move, master_move

    __version__: str


def _homes() -> dict[str, str]:
    """The module of each name that is imported above, where only type checkers run the imports."""
    source = _ast.parse(_Path(__file__).read_text(encoding="utf-8"))
    public = next(node for node in source.body if isinstance(node, _ast.If))
    return {
        alias.name: node.module
        for node in public.body
        if isinstance(node, _ast.ImportFrom) and node.module
        for alias in node.names
    }


def _refuse_if_shadowed() -> None:
    """Our packages have common names, and Python looks in the user's folder first."""
    for package in ("reports", "strategies", "simulator"):
        spec = _find_spec(package)
        ours = _Path(__file__).with_name(package) / "__init__.py"
        if spec and spec.origin and not ours.samefile(spec.origin):
            theirs = spec.origin.removesuffix("__init__.py")
            raise ImportError(f"{theirs} hides durak's own '{package}' package. Rename it.")


if not _TYPE_CHECKING:
    _HOMES = _homes()
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            _refuse_if_shadowed()
            globals()[name] = getattr(_import_module(_HOMES[name]), name)
            return globals()[name]
        if name == "__version__":
            return _import_module("importlib.metadata").version("durak-sim")
        raise AttributeError(f"module 'durak' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
