"""The options of `learn`."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import Name
from durak.inputs.shared import AnyPlayers, Games, RuleSets, Sizes, Switch, Working

if TYPE_CHECKING:
    from simulator.players.player import Player


@dataclass
class LearnOptions(Working):
    command = "learn"

    file: Option[Name, Path] = Option(
        parsing.read_destination, None, "FILE", "", is_argument=True, is_required=True
    )
    _: KW_ONLY
    against: AnyPlayers = Option(
        parsing.read_pool,
        None,
        "NAME",
        "Train against these, to see how exploitable they are.",
        shown_default="self-play",
        is_list=True,
        names_files=True,
    )
    start: Option[Name, "Player | None"] = Option(
        parsing.read_start, "master", "NAME", "master, scratch or an .npz file.", names_files=True
    )
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    games: Games = shared.games("200k", "Training games, shared among the tables.")
    out: Option[Name, Path | None] = Option(
        parsing.read_destination, None, "DIR", "Where to save the learning curve and the tables."
    )
    overwrite: Switch = shared.switch("Replace a FILE that was trained in another way.")
    format = shared.output_format()
