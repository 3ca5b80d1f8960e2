"""What happens in a game, told to one of its players."""

import re
from collections.abc import Sequence
from itertools import cycle, islice
from string import ascii_uppercase

from reports.text.games import move_words
from simulator.game.cards import count
from simulator.game.describing import YOU
from simulator.game.notation import card_names
from simulator.game.state import GameState
from simulator.game.view import View
from simulator.players.course import Step
from simulator.words import counted, joined


def names_by_seat(opponents: Sequence[str], me: int, players: int) -> list[str]:
    """The opponents are from my left, and repeat. Namesakes get a letter each."""
    if not opponents:
        return [YOU if seat == me else f"Seat {seat}" for seat in range(1, players + 1)]
    names = list(islice(cycle(opponents), players - 1))
    from_me = [YOU] + [
        f"{name} {ascii_uppercase[names[:place].count(name)]}"
        if [YOU, *names].count(name) > 1
        else name
        for place, name in enumerate(names)
    ]
    return [from_me[(seat - me) % players] for seat in range(1, players + 1)]


def move_told(step: Step, names: Sequence[str]) -> str:
    """The names are by seat."""
    words = move_words(int(step.before.phase), step.move, int(step.before.lead))
    return _sentence(names[step.seat - 1], words)


def refill_told(step: Step, names: Sequence[str], me: int) -> list[str]:
    """Who draws and who goes out, if the step ends a bout."""
    told = []
    for seat, name in enumerate(names, 1):
        if drawn := step.drawn_by(seat):
            what = card_names(drawn) if seat == me else counted(count(drawn), "card")
            told.append(_sentence(name, f"draws {what}"))
        if View(step.before).is_in(seat) and not View(step.after).is_in(seat):
            told.append("You are out." if seat == me else f"{name} is out.")
    return told


def fools_of(end: GameState, names: Sequence[str]) -> list[str]:
    return [name for seat, name in enumerate(names, 1) if View(end).loss_share(seat) == 1]


def end_told(end: GameState, names: Sequence[str]) -> str:
    if not (fools := fools_of(end, names)):
        return "Nobody is the fool."
    fools.sort(key=lambda name: name != YOU)
    verb = "are the fools" if fools[1:] else "are the fool" if YOU in fools else "is the fool"
    return f"{joined(fools)} {verb}."


def _sentence(name: str, words: str) -> str:
    """The words are about a third person."""
    if name == YOU:
        words = re.sub(r"\b(lead|throw|beat|take|draw)s\b|\b(pass|do)es\b", r"\1\2", words)
    return f"{name} {words}."
