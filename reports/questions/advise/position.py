"""A position as a player types it: checked, completed with stated assumptions, and set up."""

from typing import Any

from reports.inputs.grid import Grid, Setting
from reports.inputs.options import AdviseOptions
from reports.inputs.parsing import read_players
from simulator.errors import InputError, named
from simulator.files import whole_number
from simulator.game.cards import NOTHING, Cards, count, deck_of, first_cards, same_suit
from simulator.game.notation import SUIT_SIGNS, card_names, suit_index
from simulator.game.shapes import NO_SHAPE, SHAPES, shape_of
from simulator.game.state import UNFINISHED, Game
from simulator.game.steps import left_of
from simulator.words import counted, joined


def _require(holds: object, reason: str) -> None:
    if not holds:
        raise InputError(f"Impossible position: {reason}.")


def _setting_and_known_cards(asked: AdviseOptions) -> tuple[Setting, list[Cards]]:
    """A list of single cards is one opponent's hand, unless more players are seated."""
    known, players = list(asked.opponent), asked.players
    is_one_hand = len(known) > 1 and set(map(count, known)) == {1}
    if "players" not in asked.given:
        hands = 1 if is_one_hand else max(1, len(known))
        players = read_players(1 + (len(asked.others) if asked.others else hands), named("players"))
    setting = Grid(asked.variant, asked.deck, players).checked().only_setting("advise")
    if setting.players == 2 and is_one_hand:
        _require(len(set(known)) == len(known), f"a card is given twice in {named('opponent')}")
        known = [sum(known)]
    return setting, known


class Position:
    """You are seat 1. When you defend, the attacker is the last of the others who are in."""

    def __init__(self, asked: AdviseOptions) -> None:
        setting, self.known = _setting_and_known_cards(asked)
        self.setting, self.assumed = setting, list[str]()
        self.hand, self.lead = asked.hand, asked.lead
        self.turn_up, self.discards = asked.turn_up, asked.discards
        _require(
            len(self.known) < setting.players,
            f"{named('opponent')} names more hands than there are",
        )
        self.known += [NOTHING] * (setting.players - 1 - len(self.known))
        self.trumps = self._read_trumps(asked.trump)
        self.placed = self._check_places()
        stock = (
            None
            if asked.stock is None
            else whole_number(asked.stock, named("stock"), 0, setting.deck)
        )
        self.sizes = self._read_sizes(asked.others, stock)
        self.stock = max(0, self._unaccounted(0)) if stock is None else stock
        if stock is None:
            self.assumed.append("the other cards are all in the stock")
            is_possible = self.stock <= self._full_stock
            _require(
                is_possible, f"the stock cannot hold all the other cards. Give {named('stock')}"
            )
        self._check_counts()
        if not self.stock and asked.trump is not None and self.turn_up:
            asked.ignore("turn_up", f"the stock is empty, and {named('trump')} gives the suit")

    def _read_trumps(self, trump: Cards | None) -> Cards:
        _require(count(self.turn_up) <= 1, "the turn-up is one card")
        if trump is None and not self.turn_up:
            raise InputError(
                f"Give the trump suit with {named('trump')}, or the card with {named('turn_up')}."
            )
        trumps = same_suit(self.turn_up) if trump is None else trump
        _require(not self.turn_up & ~trumps, "the turn-up must be a trump")
        return trumps

    def _check_places(self) -> Cards:
        _require(self.hand, "your hand is empty")
        placed = NOTHING
        for cards in (self.hand, self.lead, self.discards, *self.known):
            _require(not cards & placed, f"{card_names(cards & placed)} is in two places")
            placed |= cards
        missing = (placed | self.turn_up) & ~deck_of(self.setting.deck)
        _require(not missing, f"a deck of {self.setting.deck} has no {card_names(missing)}")
        if self.lead:
            shape, rules = shape_of(self.lead), self.setting.rules
            is_legal = shape != NO_SHAPE and SHAPES[shape] in rules.leads
            _require(is_legal, f"{card_names(self.lead)} is not a legal lead in {rules.name}")
            _require(count(self.lead) <= count(self.hand), "the lead has more cards than you hold")
        return placed

    def _read_sizes(self, others: list[Any] | None, stock: int | None) -> list[int]:
        if others is not None:
            _require(
                len(others) == len(self.known),
                f"{named('others')} needs {counted(len(self.known), 'size')}",
            )
            return [whole_number(size, named("others"), 0, self.setting.deck) for size in others]
        unplaced = self.setting.deck - count(self.hand | self.lead | self.discards)
        # A short list of discards is only those that the player remembers.
        if stock == 0 and len(self.known) == 1 and unplaced <= count(self.discards):
            self.assumed.append("the opponent holds every card that you did not name")
            return [unplaced]
        if stock == 0 and len(self.known) == 1 and self.known[0]:
            self.assumed.append("that is the opponent's whole hand")
            return [count(self.known[0])]
        usual = [self.setting.rules.hand_size] * len(self.known)
        usual[-1] -= count(self.lead)
        self.assumed.append("the other hands are of the usual size")
        return [max(size, count(known)) for size, known in zip(usual, self.known, strict=True)]

    @property
    def _full_stock(self) -> int:
        return self.setting.deck - self.setting.players * self.setting.rules.hand_size

    def _unaccounted(self, stock: int) -> int:
        named = count(self.hand | self.lead | self.discards)
        return self.setting.deck - named - sum(self.sizes) - stock

    def _check_counts(self) -> None:
        for size, known in zip(self.sizes, self.known, strict=True):
            _require(count(known) <= size, f"a hand of {size} cannot hold {card_names(known)}")
        _require(self.lead or any(self.sizes), "nobody else has any cards")
        spare, rules = self._unaccounted(self.stock), self.setting.rules
        _require(spare >= 0, f"it takes {counted(-spare, 'card')} more than the deck has")
        if spare:
            self.assumed.append(f"{counted(spare, 'unseen card')} left the game")
        if not self.stock:
            return
        _require(self.stock <= self._full_stock, f"the stock starts with {self._full_stock} cards")
        held = [count(self.hand), *self.sizes[:-1], self.sizes[-1] + count(self.lead)]
        _require(
            min(held) >= rules.hand_size,
            f"while the stock lasts, all hold {rules.hand_size} or more",
        )
        _require(
            not self.turn_up & self.placed, "the turn-up is under the stock until that is empty"
        )
        free_trumps = deck_of(self.setting.deck) & self.trumps & ~self.placed
        _require(free_trumps, "no trump is left to be the turn-up")
        if not self.turn_up:
            self.assumed.append("the turn-up is any unseen trump")

    def game(self) -> Game:
        """Hidden cards are stand-ins here: only what a view shows of it is meaningful."""
        game, (rules, deck, players) = Game.blank(), self.setting
        game.setup, game.trumps, game.end = rules.setup(deck, players), self.trumps, UNFINISHED
        game.hands[1], game.lead, game.discards = self.hand, self.lead, self.discards
        game.stock_size, game.stock[1] = self.stock, self.turn_up if self.stock else NOTHING
        game.shown = sum(self.known) | self.lead | game.stock[1]
        unseen = deck_of(deck) & ~self.placed & ~int(game.shown)
        for seat, (size, known) in enumerate(zip(self.sizes, self.known, strict=True), 2):
            game.hands[seat] = known | first_cards(unseen, size - count(known))
            unseen &= ~int(game.hands[seat])
        seats_in = [seat for seat in range(1, players + 1) if game.hands[seat]]
        attacker = (seats_in[-1] if len(seats_in) > 1 else players) if self.lead else 1
        game.still_in = sum(1 << seat for seat in {*seats_in, attacker})
        game.attacker, game.defender, game.turn = attacker, left_of(attacker, int(game.still_in)), 1
        return game

    def describe(self) -> list[str]:
        task = f"must answer {card_names(self.lead)}" if self.lead else "are to lead"
        turn_up = f", turn-up {card_names(self.turn_up)}" if self.turn_up else ""
        hands = [
            f"{size}{f' (with {card_names(known)})' if known else ''}"
            for size, known in zip(self.sizes, self.known, strict=True)
        ]
        is_miscounted = (
            self.stock > 0 and (self._unaccounted(self.stock) + count(self.discards)) % 2
        )
        lines = [
            f"You hold {card_names(self.hand)} and {task}.",
            f"Trumps {SUIT_SIGNS[suit_index(self.trumps)]}{turn_up}, stock {self.stock}. "
            f"Cards in other hands: {', '.join(hands)}.",
            f"Discards: {card_names(self.discards)}." if self.discards else "",
            f"Assumed: {joined(self.assumed)}." if self.assumed else "",
            "Cards leave the game in twos, so one of these counts is off by one."
            if is_miscounted
            else "",
        ]
        return list(filter(None, lines))
