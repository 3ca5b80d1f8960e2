"""What a seat sees, as numbers. A released layout never changes: a new one gets a new version."""

from itertools import accumulate

from durak.rl.actions import Draft, shown_card
from simulator.game.cards import Cards, count, deck_of, each
from simulator.game.state import DECISIONS, DEFEND, UNFINISHED, GameState
from simulator.game.view import view_of
from simulator.limits import FULL_DECK_SIZE, MAX_PLAYERS
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import lowest_index
from simulator.native.vectors import Pointer

VERSION = 1
MOST_IDLE_BOUTS = 127  # What a byte holds.

_CARD_SETS = "hand picked shown covered lead beaten covers discards unseen turn_up trumps"
_SEAT_FLAGS = "is_in is_partner attacker defender"
# Each field's size and its highest value, in order.
FIELDS = {
    **dict.fromkeys(_CARD_SETS.split(), (FULL_DECK_SIZE, 1)),
    "known": ((MAX_PLAYERS - 1) * FULL_DECK_SIZE, 1),
    "cards_held": (MAX_PLAYERS, FULL_DECK_SIZE),
    **dict.fromkeys(_SEAT_FLAGS.split(), (MAX_PLAYERS, 1)),
    "decision": (len(DECISIONS), 1),
    "taking": (1, 1),
    "room": (1, FULL_DECK_SIZE),
    "attack_limit": (1, FULL_DECK_SIZE),
    "stock_size": (1, FULL_DECK_SIZE),
    "idle_bouts": (1, MOST_IDLE_BOUTS),
    "players": (1, MAX_PLAYERS),
    "seat": (1, MAX_PLAYERS),
}
(
    _HAND, _PICKED, _SHOWN, _COVERED, _LEAD, _BEATEN, _COVERS, _DISCARDS, _UNSEEN, _TURN_UP,
    _TRUMPS, _KNOWN, _CARDS_HELD, _IS_IN, _IS_PARTNER, _ATTACKER, _DEFENDER, _DECISION, _TAKING,
    _ROOM, _ATTACK_LIMIT, _STOCK_SIZE, _IDLE_BOUTS, _PLAYERS, _SEAT, SIZE,
) = accumulate((size for size, _ in FIELDS.values()), initial=0)  # fmt: skip


@compilable
def write_observation(game: GameState, draft: Draft, seat: int, row: Pointer) -> None:
    """Into a row of zeros."""
    hand, deck = game.hands[seat], deck_of(game.setup.deck_size)
    mark(row, _HAND, hand)
    mark(row, _LEAD, game.lead)
    mark(row, _BEATEN, game.beaten)
    mark(row, _COVERS, game.covers)
    mark(row, _DISCARDS, game.discards)
    mark(row, _UNSEEN, deck & ~(hand | game.shown | game.discards))
    mark(row, _TURN_UP, game.turn_up)
    mark(row, _TRUMPS, game.trumps & deck)
    _write_seats(game, seat, row)
    row[_TAKING], row[_ATTACK_LIMIT] = game.is_taking, game.attack_limit
    row[_STOCK_SIZE], row[_IDLE_BOUTS] = game.stock_size, min(game.idle_bouts, MOST_IDLE_BOUTS)
    row[_PLAYERS], row[_SEAT] = game.setup.players, seat
    # What another seat is asked, or has picked, would tell of its cards.
    if game.turn == seat and game.end == UNFINISHED:
        mark(row, _PICKED, draft.picked)
        mark(row, _SHOWN, shown_card(game, draft))
        mark(row, _COVERED, draft.covered)
        row[_DECISION + int(game.phase)] = 1
        row[_ROOM] = view_of(game).room if game.phase > DEFEND else 0


@inlined
def _write_seats(game: GameState, observer: int, row: Pointer) -> None:
    """From the seat itself, going to its left."""
    seat = observer
    for place in range(game.setup.players):
        if place:
            mark(row, _KNOWN + (place - 1) * FULL_DECK_SIZE, game.hands[seat] & game.shown)
        row[_CARDS_HELD + place] = count(game.hands[seat])
        row[_IS_IN + place] = game.still_in >> seat & 1
        row[_IS_PARTNER + place] = game.setup.teams and place > 0 and place % 2 == 0
        row[_ATTACKER + place] = game.attacker == seat
        row[_DEFENDER + place] = game.defender == seat
        seat = seat + 1 if seat < game.setup.players else 1


@inlined
def mark(row: Pointer, start: int, cards: Cards) -> None:
    for card in each(cards):
        row[start + lowest_index(card)] = 1
