"""Kernels that are compiled for one set of strategies and rules, which they need not look up.

They come from the same source as the general ones, and play the same games.
"""

import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simulator.batch.playing import Ask, Constants, Kernels, ask_by_address, kernels_asking
from simulator.game.cards import Cards
from simulator.game.rules import Setup
from simulator.game.state import GameState
from simulator.game.view import view_of
from simulator.native.cache import UNCACHED, cache_folder, joined_key
from simulator.native.compiling import inlined, make_compilable, renamed
from simulator.players.decisions import Decisions, Entry

MOST_CALLS = 12  # With more, finding the right one costs what calling it directly saves.
EVERYONE = -1

_kernels: dict[str, Kernels] = {}
_making = threading.Lock()


class _Call(NamedTuple):
    phase: int
    players: int  # A bit for each one who makes this decision.
    entry: Entry


def _calls(players: Sequence[Decisions]) -> list[_Call]:
    calls = []
    for phase, by_player in enumerate(zip(*(each.entries for each in players), strict=True)):
        entries = {entry.key: entry for entry in by_player}
        for place, (key, entry) in enumerate(entries.items(), 1):
            mask = sum(1 << number for number, each in enumerate(by_player) if each.key == key)
            calls.append(_Call(phase, EVERYONE if place == len(entries) else mask, entry))
    return calls


def shared_constants(setups: Iterable[Setup]) -> Constants:
    """The first lead is never among them, since a series changes it as it goes."""
    table = np.array(list(setups), Setup.dtype())
    names = [name for name in table.dtype.names or () if name != "first_lead"]
    return tuple((name, int(table[name][0])) for name in names if len(set(table[name])) == 1)


def _name(calls: list[_Call], constants: Constants, is_open: bool) -> str:
    return joined_key(
        constants, is_open, [(call.phase, call.players, call.entry.key) for call in calls]
    )


def _mark(name: str, is_series: bool) -> Path:
    return cache_folder() / f"{name}.{'series' if is_series else 'deals'}.specialised"


@cache  # Every task asks for its kernel, and once is enough.
def _leave_mark(name: str, is_series: bool) -> None:
    with suppress(OSError):
        if UNCACHED not in name:
            _mark(name, is_series).touch()


def can_specialise(players: Sequence[Decisions]) -> bool:
    return all(each.entries for each in players) and len(_calls(players)) <= MOST_CALLS


def was_specialised(
    players: Sequence[Decisions], constants: Constants, is_open: bool, is_series: bool
) -> bool:
    """Whether an earlier run has paid for compiling this kernel."""
    return _mark(_name(_calls(players), constants, is_open), is_series).exists()


def specialised_kernels(
    players: Sequence[Decisions], constants: Constants, is_open: bool, is_series: bool
) -> Kernels:
    name = _name(calls := _calls(players), constants, is_open)
    with _making:
        if name not in _kernels:
            ask: Ask = ask_by_address
            for place, call in reversed(list(enumerate(calls))):
                ask = _trying_first(call, ask, f"{name}_{place}")
            _kernels[name] = kernels_asking(name, ask, is_open, constants=constants)
    _leave_mark(name, is_series)
    return _kernels[name]


def _trying_first(call: _Call, otherwise: Ask, name: str) -> Ask:
    own_phase, players = call.phase, call.players
    entry = make_compilable(renamed(call.entry.new_function(), name), forceinline=True)

    def ask(game: GameState, phase: int, seat: int) -> Cards:
        place = np.uint64(seat)
        if phase == own_phase and players >> (game.lineup[place] & 63) & 1:
            return entry(view_of(game), game.closures[own_phase, place])
        return otherwise(game, phase, seat)

    return inlined(renamed(ask, name))
