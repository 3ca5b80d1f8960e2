"""The options of `tips`."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import Count, Name
from durak.inputs.shared import Games, RuleSets, Sizes, Storing


@dataclass
class TipsOptions(Storing):
    command = "tips"

    variant: RuleSets = shared.variant("classic")
    _: KW_ONLY
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    games: Games = shared.games("30k", "Games against master that prove each tip.")
    search_games: Option[Count, int | None] = Option(
        parsing.read_count,
        None,
        "N",
        "The size of the search. A larger one finds smaller tips.",
        shown_default="as --games",
    )
    bot: Option[Name, Path | None] = Option(
        parsing.read_destination, None, "FILE.py", "Write the player who follows the tips."
    )
    format = shared.output_format()
