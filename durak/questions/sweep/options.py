"""The options of `sweep`."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import MAX_GAMES, Bot, Names, Variants
from durak.inputs.shared import Games, Meters, OnePlayer, Precision, Sizes, Storing

if TYPE_CHECKING:
    from simulator.game.rules import Rules
    from simulator.players.player import Player


@dataclass
class SweepOptions(Storing):
    command = "sweep"

    variant: Option[Variants, tuple["Rules", ...] | None] = Option(
        parsing.read_variants,
        None,
        "NAME",
        "A preset, PRESET:key=value or a .toml file.",
        shown_default="every preset; classic with --vary",
        is_list=True,
        names_files=True,
    )
    _: KW_ONLY
    vary: Option[Names, list[Any] | None] = shared.vary(
        "Try each of these values; repeat it to try every combination."
    )
    strong: OnePlayer = shared.strategy("master", "NAME", "Who plays every seat.")
    weak: Option[Bot, "Player | None"] = shared.weak()
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    games: Games = shared.games("80k", "Games for each rule set.")
    precision: Precision = shared.precision()
    measure: Meters = shared.measure()
    sort: Option[str, str] = Option(
        parsing.read_word,
        "fairness",
        "WHAT",
        "fairness, skill, length, draws, stalls or a measure of yours.",
    )
    max_bouts: Option[int | str, int | None] = Option(
        parsing.whole_from(1, MAX_GAMES), None, "N", "Recommend no rules that average more bouts."
    )
    max_draws: Option[float | str, float | None] = Option(
        parsing.read_rate, None, "5%", "Recommend no rules with more draws than this."
    )
    max_stalls: Option[float | str, float | None] = Option(
        parsing.read_rate, None, "1%", "Recommend no rules with more stalls than this."
    )
    format = shared.output_format()
