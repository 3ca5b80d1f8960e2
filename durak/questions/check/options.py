"""The options of `check`."""

from dataclasses import KW_ONLY, dataclass

from durak.inputs import shared
from durak.inputs.shared import Games, OnePlayer, Playing, RuleSets


@dataclass
class CheckOptions(Playing):
    command = "check"

    strategy: OnePlayer = shared.strategy(None, "NAME", is_argument=True, is_required=True)
    _: KW_ONLY
    variant: RuleSets = shared.variant("classic")
    games: Games = shared.games("20k", "Games against each built-in strategy.")
    format = shared.output_format()
