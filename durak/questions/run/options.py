"""The options of `run`."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import Bot, Name, Names
from durak.inputs.shared import (
    AnyPlayers,
    Games,
    Meters,
    Pool,
    Precision,
    RuleSets,
    Sizes,
    Storing,
    Switch,
)

if TYPE_CHECKING:
    from simulator.players.player import Player


@dataclass
class RunOptions(Storing):
    command = "run"

    strategies: Pool = shared.pool(shared.DEFAULT_POOL)
    _: KW_ONLY
    lineup: AnyPlayers = shared.lineup()
    field: Option[Bot, "Player | None"] = Option(
        parsing.read_strategy,
        None,
        "NAME",
        "Seat each strategy of the pool in turn, alone among copies of this one.",
        names_files=True,
    )
    players: Sizes = shared.players("2-5")
    deck: Sizes = shared.deck("36,52")
    variant: RuleSets = shared.variant("classic,five")
    by: Option[Names, tuple[str, ...] | None] = Option(
        parsing.read_words,
        None,
        "WHAT",
        "Any of strategy, seat, trumps, pairs and your measures of a seat.",
        shown_default="strategy; seat for a lineup",
    )
    measure: Meters = shared.measure()
    games: Games = shared.games("200k", "Games at each table, such as 500k or 1M.")
    precision: Precision = shared.precision()
    save_games: Option[Name, Path | None] = Option(
        parsing.read_destination, None, "FILE", "Write a row for each game, as .csv or .parquet."
    )
    save_moves: Option[Name, Path | None] = Option(
        parsing.read_destination, None, "FILE", "Write a row for each move, as .csv or .parquet."
    )
    all: Switch = shared.all_figures()
    format = shared.output_format()


@dataclass
class MovesOptions(RunOptions):
    """Every move of the usual run would fill the memory, so this has smaller defaults."""

    _: KW_ONLY
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    games: Games = shared.games("10k", "Games at each table.")
