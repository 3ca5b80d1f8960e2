"""What a measure sees: a read-only window on a game that is over, from its deal to its end."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from simulator.game.cards import ALL_CARDS, NOTHING, Cards, deck_of
from simulator.game.legality import added_by
from simulator.game.open_bouts import apply_move
from simulator.game.positions import copy_position
from simulator.game.state import (
    DEFEND,
    ENDS,
    FOOL,
    LEAD,
    LOSS_UNIT,
    SEAT_SLOTS,
    GameState,
    Position,
)
from simulator.game.trumps import as_dealt
from simulator.game.view import View, checked_seat, view_of
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import compiled_as, inlined, kernel
from simulator.native.facade import FacadeType, compile_facade, record_pointer
from simulator.native.primitives import lowest_index, signed
from simulator.native.records import Array, Record, copy_of

NOT_BEGUN = -1
_WORD_BYTES = 8


class Reading(Record):
    """What one measure made of one game, for one seat or for the whole."""

    total: int  # In thousandths.
    counted: Annotated[int, np.int32]
    others: Annotated[int, np.int32]  # The values that were neither 0 nor 1.


class Kept(Record):
    """A game, with all that is needed to go through it again."""

    game: GameState
    is_logged: int
    start: Position
    log: int  # The address of a word for each move: its cards, and above them its phase.
    logged: int
    log_room: int
    replay: GameState  # Measures are shown this one, so that they cannot change the game.
    replayed: int  # The moves that have been made in it, or `NOT_BEGUN`.
    # For the measure that is being taken:
    meter: int
    totals: Annotated[Array, np.int64, SEAT_SLOTS, 3]  # By seat, the fields of a `Reading`.


class LogIsFull(Exception):
    """The game must be played again with a longer log."""


class _Entry(Record):
    word: int


_entry_at = record_pointer(_Entry)


@inlined
def begin_log(kept: Kept) -> None:
    copy_position(kept.game, kept.start)
    kept.logged, kept.replayed = 0, NOT_BEGUN


@inlined
def log_move(kept: Kept, phase: int, move: Cards) -> None:
    if kept.logged == kept.log_room:
        raise LogIsFull
    _entry_at(kept.log + _WORD_BYTES * kept.logged).word = move | phase << FULL_DECK_SIZE
    kept.logged += 1


@inlined
def _read_log(kept: Kept, number: int) -> tuple[int, Cards]:
    word = _entry_at(kept.log + _WORD_BYTES * number).word
    return word >> FULL_DECK_SIZE, word & ALL_CARDS


@inlined
def _replay_until(kept: Kept, number: int) -> View:
    """It can go back too, so that one loop over the moves may stand inside another."""
    game, replay = kept.game, kept.replay
    if not 0 <= kept.replayed <= number:
        copy_position(kept.start, replay)
        replay.setup, replay.deal_key, kept.replayed = game.setup, game.deal_key, 0
        for size in range(replay.stock_size + 1):
            replay.stock[size] = game.stock[size]
    while kept.replayed < number:
        apply_move(replay, _read_log(kept, kept.replayed)[1])
        kept.replayed += 1
    return view_of(replay)


@kernel
def _replay_for_python(kept: Kept, number: int) -> None:
    _replay_until(kept, number)


@compiled_as(_replay_until)
def _view_before(kept: Kept, number: int) -> View:
    _replay_for_python(kept, number)
    return View(copy_of(kept.replay))


@kernel
def _read_for_python(kept: Kept, number: int) -> tuple[int, Cards]:
    return _read_log(kept, number)


@compiled_as(_read_log)
def _phase_and_move(kept: Kept, number: int) -> tuple[int, Cards]:
    return _read_for_python(kept, number)


class FinishedGame:
    """All of a game that is over. Seats count from 1, and seat 0 is nobody."""

    __slots__ = ("_kept", "_log")

    def __init__(self, kept: Kept, log: Array) -> None:
        """It takes copies, so that it stays true while later games are played."""
        self._kept, self._log = copy_of(kept), log[: kept.logged].copy()
        self._kept.log = self._log.ctypes.data

    def __repr__(self) -> str:
        return f"<FinishedGame of deal {self._kept.game.deal}: {self.end} in {self.bouts} bouts>"

    @property
    def players(self) -> int:
        """The number of seats."""
        return int(kept_behind(self).game.setup.players)

    @property
    def deck(self) -> Cards:
        """Every card that the game was played with."""
        return deck_of(int(kept_behind(self).game.setup.deck_size))

    @property
    def trumps(self) -> Cards:
        """Every card of the suit that was trumps at the deal."""
        return int(kept_behind(self).start.trumps)

    @property
    def turn_up(self) -> Cards:
        """The card that was turned up at the deal, or `NOTHING`."""
        return int(kept_behind(self).start.first_turn_up)

    @property
    def first_leader(self) -> int:
        """The seat that led in the first bout."""
        return signed(kept_behind(self).start.attacker)

    @property
    def bouts(self) -> int:
        """The number of bouts."""
        return int(kept_behind(self).game.bouts)

    @property
    def last_attack(self) -> Cards:
        """All the attacking cards of the last bout."""
        kept = kept_behind(self)
        attack, first = NOTHING, kept.logged - 1
        while _phase_and_move(kept, first)[0] != LEAD:
            first -= 1
        for number in range(first, kept.logged):
            phase, move = _phase_and_move(kept, number)
            attack |= NOTHING if phase == DEFEND else added_by(move, attack)
        return attack

    @property
    def end(self) -> str:
        """How it ended: `fool`, `draw` or `stall`."""
        return ENDS[kept_behind(self).game.end]

    @property
    def winner(self) -> int:
        """The seat that went out first, or 0 if none did so alone."""
        for seat in range(1, self.players + 1):
            if kept_behind(self).game.half_places[seat] == 2:
                return seat
        return 0

    @property
    def fool(self) -> int:
        """The seat that lost alone, or 0."""
        game = kept_behind(self).game
        is_alone = game.end == FOOL and not game.setup.teams
        return lowest_index(game.still_in) if is_alone else 0

    def dealt(self, seat: int) -> Cards:
        """A seat's cards as they were dealt, before any swap."""
        kept = kept_behind(self)
        return as_dealt(kept.game, kept.start, int(kept.start.hands[checked_seat(kept.game, seat)]))

    def hand(self, seat: int) -> Cards:
        """A seat's cards at the end."""
        game = kept_behind(self).game
        return int(game.hands[checked_seat(game, seat)])

    def loss_share(self, seat: int) -> float:
        """The seat's share of the loss. With teams it is the side's."""
        game = kept_behind(self).game
        return int(game.losses[checked_seat(game, seat)]) / LOSS_UNIT

    def moves(self) -> Iterator[tuple[View, Cards]]:
        """Each decision in turn, as the mover's view and the move.

        A view holds only until the next one is given, by this loop or another.
        """
        # No variable may hold the record, since numba would copy all of it at each yield.
        for number in range(kept_behind(self).logged):
            move = _phase_and_move(kept_behind(self), number)[1]
            yield _view_before(kept_behind(self), number), move


def finished_game(kept: Kept) -> FinishedGame:
    raise NotImplementedError("only compiled code can call this")


def kept_behind(game: FinishedGame) -> Kept:
    return game._kept


class _FinishedType(FacadeType):
    pass


FINISHED_TYPE = _FinishedType("FinishedGame")
compile_facade(FinishedGame, FINISHED_TYPE, Kept, finished_game, kept_behind)
