"""The options of `review`."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.shared import Games, OnePlayer, RuleSets, Sizes, Storing

if TYPE_CHECKING:
    from simulator.players.player import Player


@dataclass
class ReviewOptions(Storing):
    command = "review"

    strategy: Option[parsing.Bot, "Player | parsing.RecordSource"] = Option(
        parsing.read_strategy_or_record,
        None,
        "NAME",
        "A strategy, or a game record.",
        is_argument=True,
        is_required=True,
        names_files=True,
    )
    _: KW_ONLY
    against: OnePlayer = shared.strategy("master", "NAME", "Who plays the other seats.")
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    games: Games = shared.games("10k", "Games to review.")
    format = shared.output_format()
