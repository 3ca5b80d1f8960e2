"""What a page is made from."""

from dataclasses import dataclass
from typing import NamedTuple

from reports.answer import Answer
from simulator.game.rules import Rules
from simulator.players.player import Player
from simulator.players.transcript import Transcript


@dataclass(frozen=True)
class Source:
    """An answer, with all that the page says of how it was measured."""

    answer: Answer
    command: str
    command_line: str
    variants: tuple[Rules, ...]
    players: tuple[Player, ...]
    games: int
    sample_game: Transcript


class Topic(NamedTuple):
    """Sources that differ only in their players."""

    places: list[int]  # In the page's list of sources.
    conclusion: str  # One verdict on them all, if there is one.
