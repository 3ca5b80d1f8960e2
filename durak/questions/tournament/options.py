"""The options of `tournament`."""

from dataclasses import KW_ONLY, dataclass

from durak.inputs import shared
from durak.inputs.shared import AnyPlayers, Games, Precision, RuleSets, Sizes, Storing, Switch


@dataclass
class TournamentOptions(Storing):
    command = "tournament"

    strategies: AnyPlayers = shared.pool(None, "every fast built-in one")
    _: KW_ONLY
    gauntlet: Switch = shared.switch(
        "Play the first strategy against each other one, and no other pairs."
    )
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    games: Games = shared.games("100k", "Games between each pair.")
    precision: Precision = shared.precision()
    format = shared.output_format()
