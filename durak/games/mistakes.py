"""The moves of a game that the judge finds to be mistakes."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from reports.text.games import cost_words, order_words
from simulator.game.cards import NOTHING, Cards
from simulator.game.notation import SUIT_SIGNS, card_names, suit_index
from simulator.game.state import PASS_ON, GameState
from simulator.game.view import View, game_behind, phase_of
from simulator.native.records import copy_of
from simulator.stats.intervals import Estimate
from simulator.words import counted
from strategies.search.choices import before_declining, has_declined_to_pass
from strategies.search.judge import ruling_on
from strategies.solver.proofs import AFTER_DECLINING

Decision = tuple[View, Cards]  # What a player saw, and the move that he made.


@dataclass(frozen=True)
class Mistake:
    turn: int  # Its place in the list of decisions.
    game: GameState  # As it stood before the move.
    move: Cards
    better: Cards
    cost: Estimate
    is_proven: bool

    @property
    def bout(self) -> int:
        return int(self.game.bouts) + 1

    @property
    def move_in_words(self) -> str:
        return order_words(int(self.game.phase), self.move, int(self.game.lead))

    @property
    def better_in_words(self) -> str:
        return order_words(int(self.game.phase), self.better, int(self.game.lead))

    def in_words(self, names: Sequence[str]) -> str:
        """The position as the player saw it, both moves and the cost. The names are by seat."""
        view = View(self.game)
        stock = (
            f"{counted(view.stock_size, 'card')} in the stock" if view.stock_size else "no stock"
        )
        table = [
            f"{card_names(view.beaten)} beaten by {card_names(view.covers)}" if view.beaten else "",
            f"{card_names(view.lead)} {'being taken' if view.taking else 'unbeaten'}"
            if view.lead
            else "",
        ]
        facing = f", with {' and '.join(filter(None, table))}" if any(table) else ""
        others = (
            f"{names[seat - 1]}{', a partner,' * view.is_partner(seat)} "
            f"holds {view.cards_held(seat)}"
            + (f", among them {card_names(view.known(seat))}." if view.known(seat) else ".")
            for seat in range(1, view.players + 1)
            if seat != view.seat and view.is_in(seat)
        )
        return (
            f"Bout {self.bout}, trumps {SUIT_SIGNS[suit_index(view.trumps)]}, {stock}, holding "
            f"{card_names(view.hand)}{facing}. {' '.join(others)} "
            f"Played: {self.move_in_words}. Better: {self.better_in_words}; "
            f"{cost_words(self.cost.value, self.is_proven)}."
        )


def mistakes_in(
    decisions: Sequence[Decision], seed: int, threads: Executor, turns: Iterable[int] | None = None
) -> Iterator[Mistake]:
    """Among all the decisions, or those at some `turns`.

    Declining to pass on is judged together with the defence that follows it.
    """
    wanted = range(len(decisions)) if turns is None else turns
    judged = (turn + 1 if _is_a_decline(*decisions[turn]) else turn for turn in wanted)
    for turn in dict.fromkeys(judged):
        if turn < len(decisions) and (mistake := _mistake(turn, *decisions[turn], seed, threads)):
            yield mistake


def _is_a_decline(view: View, move: Cards) -> bool:
    return phase_of(view) == PASS_ON and move == NOTHING


def _mistake(turn: int, view: View, move: Cards, seed: int, threads: Executor) -> Mistake | None:
    game = game_behind(view)
    has_declined = has_declined_to_pass(game)
    asked = before_declining(game)
    choice = move | AFTER_DECLINING if has_declined else move
    if not (ruling := ruling_on(asked, choice, seed, threads)):
        return None
    better, should_defend = ruling.better & ~AFTER_DECLINING, ruling.better & AFTER_DECLINING
    if has_declined and not should_defend:  # The player should have passed on.
        turn, game, move = turn - 1, asked, NOTHING
    elif should_defend and not has_declined:  # The player should have declined to pass on.
        better = NOTHING
    return Mistake(turn, game, move, better, ruling.cost, ruling.is_proven)


def kept(view: View) -> View:
    """A view that stays as it is when the game goes on."""
    return View(copy_of(game_behind(view)))
