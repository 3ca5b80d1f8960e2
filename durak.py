"""Study the card game Fool with Couples: the Python API, and the vocabulary of plug-ins.

Only the names in `__all__` are promised. Each is imported when first used.
"""

from importlib import import_module as _import_module
from importlib.util import find_spec as _find_spec
from pathlib import Path as _Path
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from reports.questions.advise import advise
    from reports.questions.check import check
    from reports.questions.compare import compare
    from reports.questions.duel import duel
    from reports.questions.report import report
    from reports.questions.run import run
    from reports.questions.series import series
    from reports.questions.show import show
    from reports.questions.tournament import tournament
    from reports.questions.tune import tune
    from reports.result import Result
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
    )
    from simulator.game.notation import card_names
    from simulator.game.strategy import Between, Strategy
    from simulator.game.view import View, random_below
    from strategies.builtin.yardsticks import lead_pairs

    __version__: str

_HOMES = {
    "reports.questions.compare": "compare",
    "reports.questions.duel": "duel",
    "reports.questions.report": "report",
    "reports.questions.show": "show",
    "reports.questions.advise": "advise",
    "reports.questions.check": "check",
    "reports.questions.tune": "tune",
    "simulator.game.notation": "card_names",
    "reports.questions.run": "run",
    "reports.questions.series": "series",
    "reports.questions.tournament": "tournament",
    "reports.result": "Result",
    "simulator.errors": "DurakError InputError StrategyError",
    "simulator.game.cards": "ACE JACK KING NOTHING QUEEN Cards at_least count each highest lowest "
    "paired rank same_rank same_suit",
    "simulator.game.moves": "TAKE beaters can_beat can_lead cheapest cheapest_cover cheapest_pair "
    "cost cover_from",
    "simulator.game.leads": "legal_leads",
    "simulator.game.strategy": "Between Strategy",
    "simulator.game.view": "View random_below",
    "strategies.builtin.yardsticks": "lead_pairs",
}

__all__ = [
    "ACE",
    "JACK",
    "KING",
    "NOTHING",
    "QUEEN",
    "TAKE",
    "Between",
    "Cards",
    "DurakError",
    "InputError",
    "Result",
    "Strategy",
    "StrategyError",
    "View",
    "advise",
    "at_least",
    "beaters",
    "can_beat",
    "can_lead",
    "card_names",
    "cheapest",
    "cheapest_cover",
    "cheapest_pair",
    "check",
    "compare",
    "cost",
    "count",
    "cover_from",
    "duel",
    "each",
    "highest",
    "lead_pairs",
    "legal_leads",
    "lowest",
    "paired",
    "random_below",
    "rank",
    "report",
    "run",
    "same_rank",
    "same_suit",
    "series",
    "show",
    "tournament",
    "tune",
]  # fmt: skip


def _refuse_if_shadowed() -> None:
    """Our packages have common names, and Python looks in the user's folder first."""
    for package in ("reports", "strategies", "simulator"):
        spec = _find_spec(package)
        ours = _Path(__file__).with_name(package) / "__init__.py"
        if spec and spec.origin and not ours.samefile(spec.origin):
            theirs = spec.origin.removesuffix("__init__.py")
            raise ImportError(f"{theirs} hides durak's own '{package}' package. Rename it.")


if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                _refuse_if_shadowed()
                globals()[name] = getattr(_import_module(home), name)
                return globals()[name]
        if name == "__version__":
            return _import_module("importlib.metadata").version("durak-sim")
        raise AttributeError(f"module 'durak' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
