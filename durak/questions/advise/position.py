"""A position as a player types it: checked, completed with stated assumptions, and set up."""

from typing import Any

from durak.games.given_cards import checked_as_fixed
from durak.inputs.grid import Grid, usual_players
from durak.inputs.parsing import read_players
from durak.questions.advise.bout import YOU, TypedBout, require
from durak.questions.advise.options import AdviseOptions
from simulator.errors import InputError, named
from simulator.files import whole_number
from simulator.game import describing
from simulator.game.cards import NOTHING, Cards, count, deck_of, first_cards, same_suit
from simulator.game.notation import card_names
from simulator.game.rules import TEAM_SIZES
from simulator.game.seats import side_of
from simulator.game.setting import Setting
from simulator.game.state import UNFINISHED, GameState
from simulator.game.trumps import low_trump
from simulator.game.view import View
from simulator.words import counted, joined

_ORDINALS = ("next", "second", "third", "fourth", "fifth", "sixth")


def _setting_and_known_cards(asked: AdviseOptions) -> tuple[Setting, list[Cards]]:
    """A list of single cards is one opponent's hand, unless more players are seated."""
    known, players = list(asked.opponent), asked.players
    is_one_hand = len(known) > 1 and set(map(count, known)) == {1}
    if "players" not in asked.given:
        hands = 1 if is_one_hand else max(1, len(known))
        seats = 1 + len(asked.others) if asked.others else max(1 + hands, players[0])
        players = read_players(seats, named("players"))
        if not asked.others and players[0] < min(TEAM_SIZES):
            players = usual_players(asked.variant, players)
    setting = Grid.of(asked, is_seated=True, players=players).checked().only_setting("advise")
    if setting.players == 2 and is_one_hand:
        require(len(set(known)) == len(known), f"a card is given twice in {named('opponent')}")
        known = [sum(known)]
    return setting, known


def _places(seats: list[int]) -> str:
    return joined((seat - YOU for seat in sorted(seats)), "or")


class TypedPosition:
    """You are seat 1."""

    def __init__(self, asked: AdviseOptions) -> None:
        setting, self.known = _setting_and_known_cards(asked)
        self.setting, self.assumed, self.takes_a_hand_as_whole = setting, list[str](), False
        self.hand, self.bout = asked.hand, TypedBout.of(asked, setting)
        self.turn_up, self.discards = asked.turn_up, asked.discards
        require(
            len(self.known) < setting.players,
            f"{named('opponent')} names more hands than there are",
        )
        self.known += [NOTHING] * (setting.players - 1 - len(self.known))
        self.trumps = self._read_trumps(asked.trump)
        self.placed = self._check_places()
        self.bout.check(setting.rules, self._empty_game())
        stock = (
            None
            if asked.stock is None
            else whole_number(asked.stock, named("stock"), 0, setting.deck)
        )
        self.sizes = self._read_sizes(asked.others, stock)
        self.stock = max(0, self._unaccounted(0)) if stock is None else stock
        if asked.trump and count(asked.trump) == 1 and self._has_turn_up and not self.turn_up:
            self.turn_up = asked.trump & deck_of(setting.deck) & ~self.placed
        if stock is None:
            self.assumed.append("the other cards are all in the stock")
            is_possible = self.stock <= self._full_stock
            require(
                is_possible, f"the stock cannot hold all the other cards. Give {named('stock')}"
            )
        self._check_counts()
        self.attacker = self._read_attacker(asked)
        if not self._has_turn_up and asked.trump is not None and self.turn_up:
            asked.ignore("turn_up", f"the stock holds none, and {named('trump')} gives the suit")

    @property
    def _has_turn_up(self) -> bool:
        return 0 < self.setting.rules.turn_up_place <= self.stock

    def _read_trumps(self, trump: Cards | None) -> Cards:
        if not self.setting.rules.turn_up_place:
            require(not self.turn_up, "these rules turn no card up")
            return checked_as_fixed(self.setting.rules.fixed_trumps, trump or NOTHING)
        require(count(self.turn_up) <= 1, "the turn-up is one card")
        if trump is None and not self.turn_up:
            raise InputError(
                f"Give the trump suit with {named('trump')}, or the card with {named('turn_up')}."
            )
        if trump and self.turn_up and count(trump) == 1:
            require(trump == self.turn_up, f"{named('trump')} names a card that is not the turn-up")
        trumps = same_suit(trump or self.turn_up)
        require(not self.turn_up & ~trumps, "the turn-up must be a trump")
        return trumps

    def _check_places(self) -> Cards:
        require(self.hand, "your hand is empty")
        placed = NOTHING
        for cards in (
            self.hand,
            self.bout.lead,
            self.bout.beaten,
            self.bout.covers,
            self.discards,
            *self.known,
        ):
            require(not cards & placed, f"{card_names(cards & placed)} is in two places")
            placed |= cards
        missing = (placed | self.turn_up) & ~deck_of(self.setting.deck)
        require(not missing, f"a deck of {self.setting.deck} has no {card_names(missing)}")
        return placed

    def _read_sizes(self, others: list[Any] | None, stock: int | None) -> list[int]:
        if others is not None:
            require(
                len(others) == len(self.known),
                f"{named('others')} needs {counted(len(self.known), 'size')}",
            )
            return [whole_number(size, named("others"), 0, self.setting.deck) for size in others]
        unplaced = self.setting.deck - count(self.hand | self.bout.cards | self.discards)
        # A short list of discards is only those that the player remembers.
        if stock == 0 and len(self.known) == 1 and unplaced <= count(self.discards):
            self.assumed.append("the opponent holds every card that you did not name")
            return [unplaced]
        if stock == 0 and len(self.known) == 1 and self.known[0]:
            self.takes_a_hand_as_whole = True
            return [count(self.known[0])]
        usual = [self.setting.rules.hand_size] * len(self.known)
        if (attacker := self.bout.attackers(usual, has_stock=True)[0]) != YOU:
            usual[attacker - 2] -= count(self.bout.attack)
        if self.bout.you_throw_in:
            usual[self.bout.defender - 2] -= count(self.bout.covers)
        self.assumed.append("the other hands are of the usual size")
        return [max(size, count(known)) for size, known in zip(usual, self.known, strict=True)]

    @property
    def _full_stock(self) -> int:
        return self.setting.deck - self.setting.players * self.setting.rules.hand_size

    def _unaccounted(self, stock: int) -> int:
        named = count(self.hand | self.bout.cards | self.discards)
        return self.setting.deck - named - sum(self.sizes) - stock

    def _check_counts(self) -> None:
        for size, known in zip(self.sizes, self.known, strict=True):
            require(count(known) <= size, f"a hand of {size} cannot hold {card_names(known)}")
        require(self.bout.cards or any(self.sizes), "nobody else has any cards")
        spare, rules = self._unaccounted(self.stock), self.setting.rules
        require(spare >= 0, f"it takes {counted(-spare, 'card')} more than the deck has")
        if spare:
            self.assumed.append(f"{counted(spare, 'unseen card')} left the game")
        if not self.stock:
            return
        require(self.stock <= self._full_stock, f"the stock starts with {self._full_stock} cards")
        require(
            self._held_full_hands(), f"while the stock lasts, all hold {rules.hand_size} or more"
        )
        if self._has_turn_up:
            self._check_turn_up()

    def _check_turn_up(self) -> None:
        require(not self.turn_up & self.placed, "the turn-up is still under the stock")
        if self.setting.rules.may_swap:
            low = low_trump(self._empty_game())
            self.turn_up = self.turn_up or (low if self.stock == 1 else NOTHING)
            is_in_stock = not low & self.placed and (self.stock > 1 or self.turn_up == low)
            require(
                is_in_stock,
                f"{card_names(low)} has left the stock, so by the swap it is now the turn-up",
            )
        free_trumps = deck_of(self.setting.deck) & self.trumps & ~self.placed
        require(free_trumps, "no trump is left to be the turn-up")
        if not self.turn_up:
            self.assumed.append("the turn-up is any unseen trump")

    def _held_full_hands(self) -> bool:
        """Whether the cards on the table make up for what the hands lack."""
        rules, bout, held = self.setting.rules, self.bout, [count(self.hand), *self.sizes]
        if bout.defender:
            held[bout.defender - 1] += count(bout.covers)
        lacking = [max(0, rules.hand_size - size) for size in held]
        if not rules.attack_can_grow and any(lacking[:-1]):
            return False
        return sum(lacking) <= count(bout.attack)

    def _set_limits(self, game: GameState) -> None:
        """The opening lasts while no card has left the game, or the stock, as the rules say."""
        rules, setup = self.setting.rules, game.setup
        has_discards = bool(self.discards or self._unaccounted(self.stock))
        has_taken = max(count(self.hand), *self.sizes) > rules.hand_size
        is_first_bout = self.stock == self._full_stock and not (has_discards or has_taken)
        is_opening = not has_discards if rules.opening_limit == "until_discard" else is_first_bout
        game.attack_limit = setup.opening_cards if is_opening else setup.attack_limit
        game.lead_shapes = setup.opening_leads if is_opening else setup.usual_leads
        game.may_pass = rules.passing == "always" or (rules.passing != "none" and not is_first_bout)

    def _read_attacker(self, asked: AdviseOptions) -> int:
        if not self.bout.defender:
            asked.ignore("attacker", "you are to lead")
        seats = self.bout.attackers(self.sizes, has_stock=self.stock > 0)
        if asked.attacker is not None and self.bout.defender:
            reason = f"with these hands, {named('attacker')} can only be {_places(seats)}"
            require(YOU + asked.attacker in seats, reason)
            seats = [YOU + asked.attacker]
        attacker, *others = [seat for seat in seats if self._could_attack(seat)] or seats[:1]
        if others:
            places = _places([attacker, *others])
            raise InputError(
                "Who is the attacker? A player with no cards may be out, or may have just played "
                f"his last. Set {named('attacker')} to {places}, which counts places to your left."
            )
        empty = {seat for seat, size in enumerate(self.sizes, 2) if not size}
        if self.bout.defender and not self.stock and empty - {attacker, self.bout.defender}:
            self.assumed.append("those with no cards are out, unless they attack or defend")
        return attacker

    def _could_attack(self, seat: int) -> bool:
        try:
            self._game_with(seat)
        except InputError:
            return False
        return True

    def game(self) -> GameState:
        return self._game_with(self.attacker)

    def _empty_game(self) -> GameState:
        game, (rules, deck, players) = GameState.blank(), self.setting
        game.setup, game.trumps, game.end = rules.setup(deck, players), self.trumps, UNFINISHED
        return game

    def _game_with(self, attacker: int) -> GameState:
        """Hidden cards are stand-ins here: only what a view shows of it is meaningful."""
        game, (_, deck, players) = self._empty_game(), self.setting
        game.hands[YOU], game.discards = self.hand, self.discards
        game.turn_up = self.turn_up if self._has_turn_up else NOTHING
        game.stock_size, game.shown = self.stock, sum(self.known) | self.bout.cards | game.turn_up
        unseen = deck_of(deck) & ~self.placed & ~int(game.shown)
        for seat, (size, known) in enumerate(zip(self.sizes, self.known, strict=True), 2):
            game.hands[seat] = known | first_cards(unseen, size - count(known))
            unseen &= ~int(game.hands[seat])
        seats_in = [seat for seat in range(1, players + 1) if game.hands[seat] or self.stock]
        game.still_in = sum(1 << seat for seat in {*seats_in, attacker, self.bout.defender or YOU})
        has_rivals = game.still_in & side_of(YOU + 1)
        require(has_rivals or not self.bout.has_teams, "the other side has no cards, and has won")
        self._set_limits(game)
        self.bout.set_up(game, attacker)
        return game

    @property
    def proviso(self) -> str:
        """Any assumptions that would make advice falsely certain."""
        rules, provisos = self.setting.rules, []
        if self.takes_a_hand_as_whole:
            provisos.append(
                f"This assumes that your opponent holds just the {counted(self.sizes[0], 'card')} "
                f"of {named('opponent')}; if he has more, give the hand's size with "
                f"{named('others')}."
            )
        if rules.may_show and (rules.showing == "once_a_game" or self.bout.lead):
            provisos.append(
                "This assumes that no trump has been shown yet; a game record would tell."
            )
        return " ".join(provisos)

    def describe(self) -> list[str]:
        names = [
            describing.YOU,
            *(f"The {nth} player to your left" for nth in _ORDINALS[: len(self.sizes)]),
        ]
        names = names if self.setting.players > 2 else [describing.YOU, "Your opponent"]
        lines = describing.describe(describing.Sight.of(View(self.game())), names)
        if self.assumed:
            lines.append(f"Assumed: {joined(self.assumed)}.")
        if self.stock and (self._unaccounted(self.stock) + count(self.discards)) % 2:
            lines.append("Cards leave the game in twos, so one of these counts is off by one.")
        return lines
