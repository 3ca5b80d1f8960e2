"""The deal of a record. Cards that it has not yet named are stood in for by others.

When a stand-in turns out to be some card, the two change places in the deal. Neither has been seen
until then, so all that was played before stays as it was.
"""

from dataclasses import replace
from itertools import chain

from durak.games.given_cards import lay_out
from durak.games.grammar import Verb
from durak.games.records.reading import GameRecord
from simulator.errors import InputError
from simulator.game.cards import ALL_CARDS, Cards, count, each, lowest
from simulator.game.notation import card_codes, card_names, suit_letter
from simulator.game.state import GameState
from simulator.game.steps import begin_bout
from simulator.game.trumps import begin_with_turn_up, low_trump, prepare_the_swap
from simulator.players.course import dealt


class StandIns:
    def __init__(self, record: GameRecord, seed: int) -> None:
        seed = (record.seed or 0) if record.is_full else seed
        unswapped = record.setting._replace(rules=replace(record.setting.rules, trump_swap="no"))
        self.start = start = dealt(unswapped, seed, record.deal)
        start.setup = record.setting.setup
        self.named: Cards = 0  # The cards that are where the record says.
        if record.is_full:
            _lay_out_in_full(start, record)
            self.named = ALL_CARDS
        else:
            if start.turn_up:
                self.bring(record.turn_up, int(start.turn_up))
                begin_with_turn_up(start, record.turn_up)
            self.bring(record.hands[record.me], int(start.hands[record.me]))
            self.bring(record.second_trump, int(start.stock[1]))
            if start.setup.may_swap and start.stock_size:
                self._place_the_low_trump(record)
                prepare_the_swap(start)
        if leader := record.leader or (None if record.is_full else record.me):
            begin_bout(start, leader)

    def _place_the_low_trump(self, record: GameRecord) -> None:
        """Unless it was dealt, it lies as deep as it can, until a line says who draws it."""
        start, low = self.start, low_trump(self.start)
        is_swapped = any(line.verb == Verb.SWAPS for line in chain(*record.bouts))
        is_face_down = record.setting.rules.trumps == "two" and not is_swapped
        depth = 1 if is_face_down and not record.second_trump else start.setup.turn_up_place + 1
        if record.first_swap:
            self.bring(low, int(start.hands[record.first_swap.seat]))
        elif depth <= start.stock_size:
            self.bring(low, int(start.stock[depth] ^ start.stock[depth - 1]))
        elif not low & self.named:
            raise InputError(
                f"Somebody was dealt {card_names(low)}, so add a line such as 2 swaps."
            )

    def bring_the_turn_up(self, place: Cards, *games: GameState) -> Cards:
        """`bring`, for the card that a swap gives in place of one that is drawn."""
        self.named &= ~int(self.start.first_turn_up)
        return self.bring(int(self.start.first_turn_up), place, *games)

    def bring(self, cards: Cards, place: Cards, *games: GameState) -> Cards:
        """Put cards among those of `place`, in these games too. Returns any that cannot be."""
        stand_ins, left_out = place & ~self.named & ~cards, 0
        for card in each(cards & ~place):
            if card & self.named or not stand_ins:
                left_out |= card
                continue
            for game in (self.start, *games):
                _exchange(game, card | lowest(stand_ins))
            stand_ins ^= lowest(stand_ins)
        self.named |= cards & ~left_out
        return left_out


def _exchange(game: GameState, both: Cards) -> None:
    for sets in (game.hands, game.stock):
        held = sets & both
        sets[(held != 0) & (held != both)] ^= both


def _lay_out_in_full(game: GameState, record: GameRecord) -> None:
    stock = [code for card in record.stock or () for code in card_codes(card)]
    lay_out(game, list(record.hands.values()), stock, suit_letter(record.turn_up))
    if not stock and count(record.turn_up) == 1:  # The dealer's last card, which all have seen.
        begin_with_turn_up(game, record.turn_up)
