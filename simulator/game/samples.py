"""Made-up games that a plug-in plays on, to look ahead. They are built from its view alone."""

from simulator.game.cards import Cards
from simulator.game.legality import is_legal_move
from simulator.game.positions import determinize, play_move
from simulator.game.rng import SAMPLES, derive
from simulator.game.state import MEMORY_SIZE, SEAT_SLOTS, Board, GameState
from simulator.game.view import View, game_behind, view_of
from simulator.native.compiling import compilable, compiled_as, kernel
from simulator.native.facade import record_pointer

# A sample is only a board. That is safe because no sample is sampled in turn.
_as_game = record_pointer(GameState, Board)


@compilable
def _fill(view: View, sample: GameState, number: int) -> None:
    game = game_behind(view)
    if game.is_sample:
        raise ValueError("deal_hidden needs the view of a real game, not one that it made")
    key = derive(derive(derive(game.deal_key, SAMPLES), view.seat), game.bouts)
    sample.deal_key, sample.is_sample = derive(key, number), 1
    determinize(view, sample, sample.deal_key)
    for seat in range(SEAT_SLOTS):
        sample.random_numbers_used[seat], sample.player_data[seat] = 0, game.player_data[game.turn]
        for slot in range(MEMORY_SIZE):
            sample.memory[seat, slot] = view.memory[slot] if seat == view.seat else 0


@compilable
def _deal_in_place(view: View, number: int) -> View:
    sample = _as_game(game_behind(view).sample)
    _fill(view, sample, number)
    return view_of(sample)


@kernel
def _deal_into(game: GameState, sample: GameState, number: int) -> None:
    _fill(view_of(game), sample, number)


@compiled_as(_deal_in_place)
def deal_hidden(view: View, number: int) -> View:
    """A game that fits all that you have seen, with the unseen cards dealt at random.

    Within a decision, the same `number` gives the same cards. Use one such game at a time: in
    compiled code each call replaces the last.
    """
    sample = GameState.blank()
    _deal_into(game_behind(view), sample, number)
    return View(sample)


@compilable
def _play_on(sample: View, move: Cards) -> None:
    game = game_behind(sample)
    if not game.is_sample:
        raise ValueError("play_on needs a game from deal_hidden, not the real one")
    if sample.is_over:
        raise ValueError("play_on was given a game that is over")
    if not is_legal_move(game, move):
        raise ValueError("play_on was given an illegal move")
    play_move(game, move)


@kernel
def _play_in(game: GameState, move: Cards) -> None:
    _play_on(view_of(game), move)


@compiled_as(_play_on)
def play_on(sample: View, move: Cards) -> None:
    """Make a move in a game from `deal_hidden`, which then shows the next player's view."""
    _play_in(game_behind(sample), move)
