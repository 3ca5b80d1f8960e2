"""The options of `tune`."""

from dataclasses import KW_ONLY, dataclass
from functools import partial

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import Count
from durak.inputs.shared import Games, OnePlayer, Pool, RuleSets, Sizes, Storing

MAX_GENERATIONS = 100_000


@dataclass
class TuneOptions(Storing):
    command = "tune"

    strategy: OnePlayer = shared.strategy(None, "[NAME]", is_argument=True, is_required=True)
    _: KW_ONLY
    against: Pool = Option(
        parsing.read_pool, "pairs", "NAME", "The opponents.", is_list=True, names_files=True
    )
    generations: Option[Count, int] = Option(
        partial(parsing.read_count, most=MAX_GENERATIONS), 40, "N", "Rounds of the search."
    )
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    games: Games = shared.games("10k", "Games for each candidate in each round.")
    format = shared.output_format()
