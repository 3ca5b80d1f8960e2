"""The options of `report`."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import Count, Name, Names
from durak.inputs.shared import Meters, Pool, RuleSets, Sizes, Storing


@dataclass
class ReportOptions(Storing):
    command = "report"

    folders: Option[Names, list[Path] | None] = Option(
        parsing.read_paths, None, "[DIR]...", "", is_argument=True, is_list=True
    )
    _: KW_ONLY
    out: Option[Name, Path | None] = Option(
        parsing.read_destination,
        None,
        "PATH",
        "An .html file or a folder.",
        shown_default="the first DIR",
    )
    title: Option[str, str | None] = Option(
        parsing.read_title, None, "TEXT", "The page's title.", shown_default="the game's name"
    )
    strategies: Pool = shared.pool(shared.DEFAULT_POOL)
    players: Sizes = shared.players("2-5")
    deck: Sizes = shared.deck("36,52")
    variant: RuleSets = shared.variant("classic,five")
    measure: Meters = shared.measure()
    games: Option[Count, int | None] = Option(
        parsing.read_count, None, "N", "Games at each table.", shown_default="that of each command"
    )
