"""The options of `duel`."""

from dataclasses import KW_ONLY, dataclass

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.shared import Games, OnePlayer, RuleSets, Sizes, Storing


@dataclass
class DuelOptions(Storing):
    command = "duel"

    first: OnePlayer = shared.strategy("pairs", "[A]", is_argument=True)
    second: OnePlayer = shared.strategy(shared.STRONGEST_FAST, "[B]", is_argument=True)
    _: KW_ONLY
    field: OnePlayer = shared.strategy("pairs", "NAME", "The others, with three players or more.")
    margin: Option[float | str, float] = Option(
        parsing.read_share, "0.5%", "0.5%", "Loss shares this close are equal."
    )
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    games: Games = shared.games("10M", "Give up after this many games.")
    format = shared.output_format()
