"""The options of `compare`."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import Bot, Names
from durak.inputs.shared import Games, Meters, Pool, Precision, RuleSets, Sizes, Storing, Switch

if TYPE_CHECKING:
    from simulator.players.player import Player


@dataclass
class CompareOptions(Storing):
    command = "compare"

    variant: RuleSets = shared.variant("classic,five")
    _: KW_ONLY
    vary: Option[Names, list[Any] | None] = shared.vary(
        "Make the variants by changing one rule, or the deck."
    )
    strong: Pool = Option(
        parsing.read_strategies,
        "master, expert, pairs",
        "NAME",
        "Who plays every seat. Repeat it for a panel, whose first member gives the figures.",
        is_list=True,
        names_files=True,
    )
    weak: Option[Bot, "Player | None"] = shared.weak()
    learn: Switch = shared.switch(
        "First train the first --strong further on each variant, several times."
    )
    learn_games: Games = shared.games("100k", "Games in each of those trainings.")
    players: Sizes = shared.players("2-5")
    deck: Sizes = shared.deck(36)
    games: Games = Option(
        parsing.read_count,
        "300k",
        "N",
        "Games at each table.",
        shown_default="300k; 140k with a learned player",
    )
    measure: Meters = shared.measure()
    precision: Precision = shared.precision()
    all: Switch = shared.all_figures()
    format = shared.output_format()
