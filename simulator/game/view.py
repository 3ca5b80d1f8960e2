"""What a strategy sees: a read-only window on the game, from the seat whose turn it is.

Nothing is copied, and a fact costs time only when a strategy asks for it.
"""

from simulator.game.cards import ALL_CARDS, Cards, count, deck_of
from simulator.game.going_out import DEFENDER_LOSES
from simulator.game.legality import PARTIAL, room_to_pass, room_to_throw_in
from simulator.game.notation import card_names
from simulator.game.rng import derive
from simulator.game.rules import KEYS, code
from simulator.game.state import DECISIONS, LOSS_UNIT, PASS_ON, UNFINISHED, GameState
from simulator.game.steps import DEFENDER_FIRST
from simulator.native.compiling import inlined
from simulator.native.facade import FacadeType, compile_facade
from simulator.native.primitives import high_product, signed
from simulator.native.records import Array

_THROWERS = tuple(KEYS["throw_in"].values.split(", "))  # In the order of their codes.
_NOBODY, _THROW_IN_AFTER_TAKE = code("throw_in", "none"), code("after_take", "throw_in")


class View:
    """All that the player to move could know. Seats count from 1."""

    __slots__ = ("_game",)

    def __init__(self, game: GameState) -> None:
        self._game = game

    def __repr__(self) -> str:
        return (
            f"<View of seat {self.seat}, to {self.decision}: hand {card_names(self.hand)}, "
            f"lead {card_names(self.lead)}, stock {self.stock_size}>"
        )

    @property
    def hand(self) -> Cards:
        """Your cards."""
        game = game_behind(self)
        return int(game.hands[game.turn])

    @property
    def lead(self) -> Cards:
        """The attacking cards that are not yet beaten."""
        return int(game_behind(self).lead)

    @property
    def beaten(self) -> Cards:
        """The attacking cards of this bout that have been beaten."""
        return int(game_behind(self).beaten)

    @property
    def covers(self) -> Cards:
        """The cards that beat those."""
        return int(game_behind(self).covers)

    @property
    def room(self) -> int:
        """How many cards may be added to the attack now."""
        game = game_behind(self)
        return room_to_pass(game) if game.phase == PASS_ON else room_to_throw_in(game)

    @property
    def taking(self) -> bool:
        """Whether the defender has said that he takes."""
        return bool(game_behind(self).is_taking)

    @property
    def trumps(self) -> Cards:
        """Every card of the suit that is trumps now, or `NOTHING` if none is."""
        return int(game_behind(self).trumps)

    @property
    def safe_suit(self) -> Cards:
        """The cards of a plain suit that trumps cannot beat, or `NOTHING`."""
        game = game_behind(self)
        return ALL_CARDS & ~int(game.setup.ruffable | game.trumps)

    @property
    def turn_up(self) -> Cards:
        """The latest card that was turned up, whether or not it has been drawn, or `NOTHING`."""
        return int(game_behind(self).turn_up)

    @property
    def stock_size(self) -> int:
        """The number of cards left to draw, the turn-up included."""
        return signed(game_behind(self).stock_size)

    @property
    def discards(self) -> Cards:
        """The cards that have left the game."""
        return int(game_behind(self).discards)

    @property
    def unseen(self) -> Cards:
        """The cards whose place you don't know: each is in the stock or another hand."""
        game = game_behind(self)
        return self.deck & ~int(game.hands[game.turn] | game.shown | game.discards)

    @property
    def seat(self) -> int:
        """Your seat."""
        return signed(game_behind(self).turn)

    @property
    def attacker(self) -> int:
        """The seat that led in this bout or, after a pass, the seat that passed."""
        return signed(game_behind(self).attacker)

    @property
    def defender(self) -> int:
        """The seat that defends in this bout."""
        return signed(game_behind(self).defender)

    @property
    def players(self) -> int:
        """The number of seats."""
        return int(game_behind(self).setup.players)

    @property
    def players_in(self) -> int:
        """The number of players who are not yet out."""
        return count(game_behind(self).still_in)

    @property
    def idle_bouts(self) -> int:
        """The bouts in a row with no card discarded or drawn."""
        return int(game_behind(self).idle_bouts)

    @property
    def deck(self) -> Cards:
        """Every card that the game is played with."""
        return deck_of(int(game_behind(self).setup.deck_size))

    @property
    def hand_size(self) -> int:
        """The rule: how many cards a player draws up to."""
        return int(game_behind(self).setup.hand_size)

    @property
    def partial_defence(self) -> bool:
        """The rule: whether a defender may beat part of a lead."""
        return bool(game_behind(self).setup.defence == PARTIAL)

    @property
    def defender_draws_first(self) -> bool:
        """The rule: whether the defender draws before the attacker."""
        return bool(game_behind(self).setup.refill == DEFENDER_FIRST)

    @property
    def defender_loses_last_bout(self) -> bool:
        """The rule: whether the defender is the fool if the last players go out together."""
        return bool(game_behind(self).setup.last_bout == DEFENDER_LOSES)

    @property
    def stall_limit(self) -> int:
        """The rule: at how many `idle_bouts` the game stalls."""
        return int(game_behind(self).setup.stall_limit)

    @property
    def attack_limit(self) -> int:
        """The rule: the most attacking cards in this bout, whatever the defender holds."""
        return int(game_behind(self).attack_limit)

    @property
    def throwing_in(self) -> str:
        """The rule: who may throw in, as `none`, `attacker`, `neighbours` or `all`."""
        return _THROWERS[game_behind(self).setup.throw_in]

    @property
    def throwing_in_after_take(self) -> bool:
        """The rule: whether cards may be thrown in once the defender has said that he takes."""
        setup = game_behind(self).setup
        return bool(setup.throw_in != _NOBODY and setup.after_take == _THROW_IN_AFTER_TAKE)

    @property
    def passing_on(self) -> bool:
        """The rule: whether an attack may be passed on in this bout."""
        return bool(game_behind(self).may_pass)

    @property
    def teams(self) -> bool:
        """The rule: whether the odd seats play against the even seats."""
        return bool(game_behind(self).setup.teams)

    @property
    def decision(self) -> str:
        """Which is due: `lead`, `defend`, `throw_in` or `pass_on`."""
        return DECISIONS[game_behind(self).phase]

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, as one from `deal_hidden` will."""
        return bool(game_behind(self).end != UNFINISHED)

    @property
    def memory(self) -> Array:
        """Eight integers that only your seat can read and write; zero when a game starts."""
        game = game_behind(self)
        notes: Array = game.memory[game.turn]
        return notes

    def is_in(self, seat: int) -> bool:
        """Whether a seat is still playing."""
        game = game_behind(self)
        return bool(game.still_in >> checked_seat(game, seat) & 1)

    def is_partner(self, seat: int) -> bool:
        """Whether another seat is on your side."""
        distance = checked_seat(game_behind(self), seat) - self.seat
        return self.teams and distance != 0 and distance % 2 == 0

    def cards_held(self, seat: int) -> int:
        """The number of cards in a seat's hand."""
        game = game_behind(self)
        return count(game.hands[checked_seat(game, seat)])

    def loss_share(self, seat: int) -> float:
        """The seat's share of the loss. Before the end, those who are still in share it.

        With teams it is the side's, and a half before the end.
        """
        game = game_behind(self)
        if self.is_over:
            return int(game.losses[checked_seat(game, seat)]) / LOSS_UNIT
        shared = self.is_in(seat) / self.players_in
        return 0.5 if self.teams else shared

    def known(self, seat: int) -> Cards:
        """The cards that everyone knows a seat to hold: taken or shown ones, and turn-ups."""
        game = game_behind(self)
        return int(game.hands[checked_seat(game, seat)] & game.shown)


def view_of(game: GameState) -> View:
    return View(game)


def game_behind(view: View) -> GameState:
    """For the engine alone: this shows every hand."""
    return view._game


class _ViewType(FacadeType):
    pass


VIEW_TYPE = _ViewType("View")
compile_facade(View, VIEW_TYPE, GameState, view_of, game_behind)


@inlined
def phase_of(view: View) -> int:
    """The kind of decision that is due."""
    return signed(game_behind(view).phase)


@inlined
def checked_seat(game: GameState, seat: int) -> int:
    if not 1 <= seat <= game.setup.players:
        raise IndexError("there is no such seat: seats count from 1, and 0 is nobody")
    return seat


@inlined
def random_below(view: View, bound: int, salt: int = 0) -> int:
    """A random whole number from 0 to `bound - 1`, from your seat's own stream for this deal.

    Another `salt` gives other numbers.
    """
    if bound < 1:
        raise ValueError("random_below needs a bound of 1 or more")
    game = game_behind(view)
    game.random_numbers_used[game.turn] += 1
    stream = derive(derive(int(game.deal_key), view.seat), salt)
    return high_product(derive(stream, int(game.random_numbers_used[game.turn])), bound)
