"""What happens in a game, told to one of its players."""

import re
from collections.abc import Sequence
from itertools import cycle, groupby, islice
from string import ascii_uppercase

from reports.text.games import move_words, second_trump_told, swap_words
from simulator.game.cards import count
from simulator.game.describing import YOU
from simulator.game.notation import card_names
from simulator.game.state import DRAW, FOOL, STALL, GameState
from simulator.game.view import View
from simulator.players.course import Step, Swap
from simulator.words import counted, joined

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")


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
    told = swap_told(step.swap, names)
    for seat, name in enumerate(names, 1):
        if drawn := step.drawn_by(seat):
            what = card_names(drawn) if seat == me else counted(count(drawn), "card")
            told.append(_sentence(name, f"draws {what}"))
        if View(step.before).is_in(seat) and not View(step.after).is_in(seat):
            told.append(_sentence(name, "is out"))
    return [*told, second_trump_told(step.second_trump)] if step.second_trump else told


def swap_told(swap: Swap | None, names: Sequence[str]) -> list[str]:
    return [_sentence(names[swap.seat - 1], swap_words(swap))] if swap else []


def fools_of(end: GameState, names: Sequence[str]) -> list[str]:
    return [name for seat, name in enumerate(names, 1) if View(end).loss_share(seat) == 1]


def places_of(end: GameState) -> list[int]:
    """By seat. Those who share a place all get the best of them, and a side counts as one."""
    halves = end.half_places[1 : end.setup.players + 1].tolist()
    sides = halves[:2] if View(end).teams else halves
    return [1 + sum(side < own for side in sides) for own in halves]


def places_told(end: GameState, names: Sequence[str]) -> str:
    by_place = groupby(sorted(zip(places_of(end), names, strict=True)), lambda each: each[0])
    return ", ".join(f"{PLACES[n - 1]} {joined(name for _, name in its)}" for n, its in by_place)


def end_told(end: GameState, names: Sequence[str]) -> str:
    """Who won, and who is the fool or why nobody is."""
    places = dict(zip(names, places_of(end), strict=True))
    first, last = (
        sorted((name for name in names if places[name] == place), key=YOU.__ne__)
        for place in (1, max(places.values()))
    )
    fools = "are the fools" if last[1:] else "are the fool" if YOU in last else "is the fool"
    ending = {
        FOOL: f"{joined(last)} {fools}.",
        DRAW: f"{joined(last)} go out together, so it is a draw and nobody is the fool.",
        STALL: f"The cards only go round between {joined(last)}, so it is a stall and nobody is "
        "the fool.",
    }[int(end.end)]
    wins = "win" if first[1:] or YOU in first else "wins"
    return ending if first == last else f"{joined(first)} {wins}. {ending}"


def clause(name: str, words: str) -> str:
    """For the middle of a sentence, such as `you lead` or `seat 2 leads`."""
    return f"{in_a_sentence(name)} {_agreeing(name, words)}"


def in_a_sentence(name: str) -> str:
    return name.lower() if re.fullmatch(rf"{YOU}|Seat \d", name) else name


def _sentence(name: str, words: str) -> str:
    return f"{name} {_agreeing(name, words)}."


def _agreeing(name: str, words: str) -> str:
    """The words are given as if about a third person."""
    if name == YOU:
        words = re.sub(
            r"\b(lead|throw|beat|take|draw|defend|swap)s\b|\b(pass|do)es\b", r"\1\2", words
        )
        words = re.sub("^has ", "have ", re.sub("^is ", "are ", words))
    return words
