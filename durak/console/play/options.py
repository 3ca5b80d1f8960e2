"""The options of `play`."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import Name
from durak.inputs.shared import Pool, RuleSets, Seeded, Sizes


@dataclass
class PlayOptions(Seeded):
    command = "play"

    _: KW_ONLY
    against: Pool = Option(
        parsing.read_strategies,
        "master",
        "NAME",
        "Your opponents, from your left. From easy to hard: master:slips=0.25, master:slips=0.1, "
        "master and grandmaster.",
        flags=("--against", "-s"),
        is_list=True,
    )
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    game: Option[Name, parsing.RecordSource | None] = shared.record("A saved game to go on with.")
    move_time: Option[float | str, float | None] = shared.move_time()
    out: Option[Name, Path | None] = shared.games_folder()
