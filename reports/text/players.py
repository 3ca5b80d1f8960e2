"""Computer players, for a reader who has never heard of them."""

import re
from collections.abc import Iterable, Sequence

from reports.answer import Sheet
from simulator.game.setting import Setting
from simulator.players.player import Player
from simulator.words import joined
from strategies.registry import built_in

MOST_NAMED = 3


def description(player: Player) -> str:
    """How it plays, in one line."""
    if player.file or player.name not in built_in():
        first_sentence = re.split(r"(?<=\.)\s", " ".join(player.about.split()))[0]
        words = first_sentence.removesuffix(".") or "a plug-in that does not describe itself"
    else:
        words = built_in()[player.name].gist
    if slips := _slips(player):
        return f"{words}, but makes {slips * 100:g}% of its moves at random"
    if player.is_learned and player.values.get("think") and player.name == "master":
        return f"{words}, and thinks ahead"
    return f"{words}, with other settings" if player.values else words


def _slips(player: Player) -> float:
    return player.parameters["slips"] if player.is_learned else 0


def introduced(player: Player) -> str:
    """As the subject of a sentence. Only our own players' descriptions fit there."""
    if player.file or player.values or player.name not in built_in():
        return player.label
    return f"{player.label}, which {description(player)},"


def computer_players(players: Sequence[Player]) -> str:
    """Who played, for a reader who has never heard of them."""
    labels = list(dict.fromkeys(player.label for player in players))
    if are_strong(players):
        return "strong computer players"
    return joined(labels) if len(labels) <= MOST_NAMED else "a mix of computer players"


def cast(players: Iterable[Player]) -> Sheet:
    lines = {player.label: description(player) for player in players}
    return Sheet("", ["Strategy", "How it plays"], [*map(list, lines.items())], labels=2)


def weak_in_words(strong: Player, weak: Player) -> str:
    if (slips := _slips(weak)) and weak.source_hash == strong.source_hash:
        return f"a copy that makes {slips * 100:g}% of its moves at random"
    return weak.label


def are_strong(players: Iterable[Player]) -> bool:
    return all(player.is_learned and not _slips(player) for player in players)


def seat_caution(players: Iterable[Player], settings: Iterable[Setting]) -> str:
    """To go with figures by seat, unless strong players gave them."""
    if are_strong(players):
        return ""
    if any(each.players == 2 and each.rules.base in ("classic", "five") for each in settings):
        return (
            "What a seat is worth depends on who plays. In Fool with Couples, leading first is bad "
            "for two simple players but good for two strong ones, such as master."
        )
    return (
        "What a seat is worth depends on who plays, and a strong player such as master may differ."
    )
