"""The options of `series`."""

from dataclasses import KW_ONLY, dataclass

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.shared import AnyPlayers, Games, Pool, RuleSets, Sizes, Storing

MAX_EVENING = 1000


@dataclass
class SeriesOptions(Storing):
    command = "series"

    _: KW_ONLY
    length: Option[int | str, int] = Option(
        parsing.whole_from(2, MAX_EVENING), 10, "N", "Games in an evening."
    )
    strategies: Pool = shared.pool(shared.STRONGEST_FAST)
    lineup: AnyPlayers = shared.lineup()
    players: Sizes = shared.players("2-5")
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    games: Games = shared.games("200k", "Games at each table.")
    format = shared.output_format()
