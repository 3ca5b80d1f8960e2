"""The deal of a record. Cards that it has not yet named are stood in for by others.

When a stand-in turns out to be some card, the two change places in the deal. Neither has been seen
until then, so all that was played before stays as it was.
"""

from durak.games.given_cards import lay_out
from durak.games.records.reading import GameRecord
from simulator.game.cards import ALL_CARDS, Cards, count, each, lowest
from simulator.game.dealing import turn_up
from simulator.game.notation import SUIT_LETTERS, card_codes, suit_index
from simulator.game.state import GameState
from simulator.game.steps import begin_bout
from simulator.players.course import dealt


class StandIns:
    def __init__(self, record: GameRecord, seed: int) -> None:
        seed = (record.seed or 0) if record.is_full else seed
        self.start = start = dealt(record.setting, seed, record.deal)
        self.named: Cards = 0  # The cards that are where the record says.
        if record.is_full:
            _lay_out_in_full(start, record)
            self.named = ALL_CARDS
        else:
            self.bring(record.turn_up, int(start.turn_up))
            self.bring(record.hands[record.me], int(start.hands[record.me]))
            turn_up(start, record.turn_up)
        if leader := record.leader or (None if record.is_full else record.me):
            begin_bout(start, leader)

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
    if count(game.shown & both) == 1:
        game.shown ^= both


def _lay_out_in_full(game: GameState, record: GameRecord) -> None:
    stock = [code for card in record.stock or () for code in card_codes(card)]
    lay_out(game, list(record.hands.values()), stock, SUIT_LETTERS[suit_index(record.turn_up)])
    if not stock and count(record.turn_up) == 1:  # The dealer's last card, which all have seen.
        turn_up(game, record.turn_up)
