"""The options of `replay`."""

from dataclasses import KW_ONLY, dataclass
from functools import partial

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import MAX_GAMES, Count
from durak.inputs.shared import AnyPlayers, Pool, RuleSets, Seeded, Sizes, Switch


@dataclass
class ReplayOptions(Seeded):
    command = "replay"

    _: KW_ONLY
    strategies: Pool = shared.pool(shared.DEFAULT_POOL)
    lineup: AnyPlayers = shared.lineup()
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    deal: Option[int | str, range] = Option(
        partial(parsing.read_range, low=1, high=MAX_GAMES),
        1,
        "N",
        "A deal's number, or a range such as 1-200.",
    )
    fool: Option[str, str | None] = Option(
        parsing.as_written, None, "NAME", "Show only games in which this strategy is the fool."
    )
    games: Option[Count, int | None] = Option(
        parsing.read_count, None, "N", "Stop after this many games.", shown_default="3 with --fool"
    )
    view: Option[int | str, int | str | None] = Option(
        parsing.as_written, None, "SEAT", "Also show what this seat saw at each decision."
    )
    review: Switch = shared.switch("Mark the mistakes, which takes a few seconds a game.")
    no_compile: Switch = shared.no_compile()
    move_time: Option[float | str, float | None] = shared.move_time()
    format = shared.output_format("table", "json")
