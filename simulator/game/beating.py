"""What beats what. No other file knows, so a rule about trumps is taught here.

A card is beaten by a higher one of its suit, and by any trump if it is `ruffable`.
"""

from simulator.game.cards import CLUBS, NOTHING, Cards, above, count, each, lowest
from simulator.game.notation import card_names
from simulator.game.state import GameState
from simulator.native.compiling import inlined
from simulator.native.primitives import select, wrapping_product

_EIGHTS = CLUBS * 8
MOST_BALANCED = 7  # A larger balance would not fit its four bits.


@inlined
def ruffable(game: GameState) -> Cards:
    """The cards that any trump beats."""
    return int(game.setup.ruffable & ~game.trumps)


@inlined
def _ruffing(game: GameState, card: Cards) -> Cards:
    return select(card & ruffable(game), int(game.trumps), NOTHING)


@inlined
def beating(game: GameState, card: Cards) -> Cards:
    """The cards that beat this one, with the spare bits of `above`."""
    return above(card) | _ruffing(game, card)


@inlined
def beaten_by(game: GameState, cards: Cards) -> Cards:
    """Every card that one of these beats."""
    lower = cards >> 4
    lower |= lower >> 4
    lower |= lower >> 8
    lower |= lower >> 16
    return lower | lower >> 32 | select(cards & int(game.trumps), ruffable(game), NOTHING)


@inlined
def beat_cheaply(game: GameState, hand: Cards, lead: Cards) -> tuple[Cards, Cards]:
    """Beat each card that can be beaten. Returns what is left of the hand and of the lead."""
    unbeaten = NOTHING
    for card in each(lead):
        higher = hand & above(card)
        cover = lowest(select(higher, higher, hand & _ruffing(game, card)))
        hand ^= cover
        unbeaten |= select(cover, NOTHING, card)
    return hand, unbeaten


@inlined
def can_pair_off(game: GameState, covers: Cards, beaten: Cards) -> bool:
    """Whether each beaten card can have a cover of its own. Some covers may be left over."""
    return beat_cheaply(game, covers, beaten)[1] == NOTHING


@inlined
def beats_one_for_one(game: GameState, covers: Cards, beaten: Cards) -> bool:
    """`can_pair_off` for equally many cards, with no loop over them, since every move is checked.

    Going up a suit, the covers so far must never outnumber the beaten cards below them. Plain
    cards that no cover of their suit takes count as lying below every trump, which holds if
    all are `ruffable`. A product with `CLUBS` gives that running balance for all ranks at once,
    four bits each, and a bias of eight keeps the top bit set wherever the balance is not negative.
    """
    if count(beaten) > MOST_BALANCED or beaten & ~(ruffable(game) | game.trumps):
        return can_pair_off(game, covers, beaten)
    trumps = int(game.trumps)
    ruffed = count(covers & trumps) - count(beaten & trumps)
    balanced = _EIGHTS
    for suit in range(4):
        steps = ((beaten >> suit & CLUBS) << 4) - (covers >> suit & CLUBS)
        start = select(trumps >> suit & 1, ruffed, 0)
        balanced &= wrapping_product(steps + start + 8, CLUBS)
    return balanced == _EIGHTS


def why_unbeaten(game: GameState, covers: Cards, attack: Cards) -> str:
    rule = "a card is beaten by a higher one of its suit or by a trump"
    if not game.trumps:
        rule = "with no trumps, a card is beaten only by a higher one of its suit"
    elif attack & ~(ruffable(game) | game.trumps):
        rule = "a spade is beaten only by a higher spade"
    elif attack & game.trumps:
        rule += ", and a trump only by a higher trump"
    return f"{card_names(covers)} cannot beat {card_names(attack)}: {rule}"
