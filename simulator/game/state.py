"""The state of a game, as compiled code holds it. `durak.Game` wraps one for Python."""

from typing import Annotated

import numpy as np

from simulator.game.cards import Cards
from simulator.game.rules import Setup
from simulator.limits import FULL_DECK_SIZE, MAX_PLAYERS
from simulator.native.records import Array, Index, Record

SEAT_SLOTS = MAX_PLAYERS + 1  # Seats count from 1; slot 0 stands for nobody.
MEMORY_SIZE = 8
RECENT_MOVES = 512  # Far more than can come between two turns of one seat.
MAX_STEMS = 512  # A whole deck gives 195 first groups, then at most 120, 44, 40 and 36 more.

BySeat = Annotated[Array, np.int64, SEAT_SLOTS]

ENDS = ("fool", "draw", "stall")
FOOL, DRAW, STALL = range(len(ENDS))
UNFINISHED = -1

# A game's phase is the kind of decision that is due. Only attacks that can grow need the last two.
DECISIONS = ("lead", "defend", "throw_in", "pass_on")
LEAD, DEFEND, THROW_IN, PASS_ON = range(len(DECISIONS))
UNKNOWN_PHASE = "this step does not know the decision that is due"
GAME_OVER = len(DECISIONS)  # In place of a phase: a player who has a closure for it hears the end.
STRAIGHT_DECISIONS, OPEN_DECISIONS = DECISIONS[:THROW_IN], DECISIONS[THROW_IN:]


LOSS_UNIT = 420  # A whole loss, which any number of players up to seven can share evenly.


class Position(Record):
    """All that moves change. A search saves this much of a game, and puts it back."""

    hands: BySeat
    stock_size: Index
    attacker: Index
    defender: Index
    opener: Index  # Who led in this bout. After a pass, that is no longer the attacker.
    turn: Index
    phase: Index
    lead: Cards  # The attacking cards that are not yet beaten.
    lead_shapes: int  # A mask of the shapes that may be led in this bout.
    shown: Cards  # Every card that all have seen, as a turn-up, on the table or by showing.
    discards: Cards
    still_in: int  # A bit a seat. At the end, those who share last place.
    idle_bouts: int
    bouts: int
    end: int
    # Twice the place, so that shared ones stay whole numbers; 0 until it is known.
    half_places: Annotated[Array, np.uint8, SEAT_SLOTS]
    losses: Annotated[Array, np.int16, SEAT_SLOTS]  # In `LOSS_UNIT`s; 0 until the end.

    trumps: Cards
    turn_up: Cards  # Whether or not it has been drawn.
    first_turn_up: Cards  # Before any swap, and before a second trump.

    # Straight bouts leave these as the deal sets them.
    spent_shows: Cards  # The trumps that may not be shown again.
    beaten: Cards
    covers: Cards
    is_taking: int
    to_ask: int  # A bit for each seat that has yet to be asked to throw in.
    attack_limit: int
    may_pass: int


class Board(Position):
    """A position, with its rules, its deal and the players who sit at it."""

    setup: Setup
    # Entry n is the set of the stock's bottom n cards, so that any draw is one xor.
    stock: Annotated[Array, np.int64, FULL_DECK_SIZE + 1]
    is_restacked: int  # Whether a redeal or a swap has changed the deal's first shuffle.
    refused_move: Cards
    moves_made: Index

    deal: int
    deal_key: int
    arm: int
    is_sample: int  # Whether a strategy made it up, to look ahead.
    lineup: Annotated[Array, np.uint8, SEAT_SLOTS]
    closures: Annotated[Array, np.int64, GAME_OVER + 1, SEAT_SLOTS]
    player_data: BySeat  # The address of what a seat's code reads here, such as a network.
    random_numbers_used: BySeat
    memory: Annotated[Array, np.int64, SEAT_SLOTS, MEMORY_SIZE]
    listed_leads: Annotated[Array, np.int64, 256]
    stems: Annotated[Array, np.int64, MAX_STEMS, 3]  # Scratch space for listing leads.
    recent_moves: Annotated[Array, np.int64, RECENT_MOVES]  # See `recent_moves.py`.


class GameState(Board):
    """A board with room for another, on which a strategy may look ahead without allocating."""

    sample: Board
