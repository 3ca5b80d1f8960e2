"""The messages that a bot's program is sent, and its answers. docs/bots.md describes them."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from simulator.errors import InputError, quoted
from simulator.game.cards import Cards
from simulator.game.move_lists import write_moves
from simulator.game.notation import card_codes
from simulator.game.recent_moves import SHOWING, Move
from simulator.game.rules import KEYS
from simulator.game.state import DECISIONS, DEFEND, GameState
from simulator.game.typed_cards import read_cards
from simulator.game.view import View, game_behind, random_below, view_of
from simulator.native.compiling import kernel
from simulator.native.records import Array
from simulator.players.faults import Misconduct

PROTOCOL = 1
MOST_LEGAL = 10_000

_CARD_SETS = "hand lead beaten covers trumps turn_up discards unseen deck safe_suit"
_VALUES = (
    "decision seat attacker defender players players_in stock_size room taking idle_bouts "
    "hand_size partial_defence defender_draws_first defender_loses_last_bout stall_limit "
    "attack_limit throwing_in throwing_in_after_take passing_on teams"
)
_BY_SEAT = "cards_held is_in is_partner"

Message = dict[str, Any]

_codes = lru_cache(maxsize=4096)(card_codes)  # Most sets are the same as in the last message.


def start_message(view: View) -> Message:
    setup = game_behind(view).setup
    rules = {name: key.decode(int(getattr(setup, name))) for name, key in KEYS.items()}
    table = {"players": view.players, "deck": int(setup.deck_size)}
    return {"protocol": PROTOCOL, "type": "start", **table, "rules": rules}


def move_message(view: View, moves: Iterable[Move]) -> Message:
    """Without declines: only a player who could add a card is asked, so they give cards away."""
    game, legal = game_behind(view), np.empty(MOST_LEGAL, np.int64)
    found = _write_legal(game, legal)
    return {
        "type": "move",
        "decision": view.decision,
        "view": _facts(view),
        "moves": [_told(move) for move in moves if move.cards or move.phase == DEFEND],
        "seed": random_below(view, 2**32),
        "legal": list(map(_codes, legal[: abs(found)].tolist())),
        "truncated": found < 0,
    }


def _told(move: Move) -> Message:
    if move.phase == SHOWING:
        return {"seat": move.seat, "decision": "pass_on", "cards": [], "shows": _codes(move.cards)}
    return {"seat": move.seat, "decision": DECISIONS[move.phase], "cards": _codes(move.cards)}


def end_message(view: View) -> Message:
    return {"type": "end", "losses": [view.loss_share(seat + 1) for seat in range(view.players)]}


def move_in(answer: str) -> Cards:
    try:
        match json.loads(answer):
            case {"move": [*codes]} if all(isinstance(code, str) for code in codes):
                return read_cards(codes)
        reason = 'An answer is one line of JSON, such as {"move": ["7H"]}.'
    except InputError as error:
        reason = str(error)
    except (ValueError, RecursionError):
        reason = "It is not JSON. Anything but the answer belongs on standard error."
    raise Misconduct("gave an answer that is no move", f"Answer: {quoted(answer)}", reason)


def is_an_answer(line: str) -> bool:
    try:
        move_in(line)
    except Misconduct:
        return False
    return True


def _facts(view: View) -> Message:
    seats = range(1, view.players + 1)
    return {
        **{name: _codes(getattr(view, name)) for name in _CARD_SETS.split()},
        **{name: getattr(view, name) for name in _VALUES.split()},
        **{name: list(map(getattr(view, name), seats)) for name in _BY_SEAT.split()},
        "known": [_codes(view.known(seat)) for seat in seats],
    }


@kernel
def _write_legal(game: GameState, moves: Array) -> int:
    return write_moves(view_of(game), moves)
