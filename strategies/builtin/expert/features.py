"""What `expert` notices about cards. Each feature is scaled to run over a few units."""

from simulator.game.cards import NOTHING, Cards, all_but_first, count, count_pairs, each, rank_total
from simulator.game.moves import beaters, cover_from
from simulator.game.shapes import shape_mask
from simulator.game.view import View, game_behind
from simulator.native.compiling import inlined
from simulator.native.primitives import select

_SINGLE_CARDS = shape_mask([(1,)])


@inlined
def is_crowd(view: View) -> bool:
    return view.players_in > 2


@inlined
def only_singles(view: View) -> bool:
    """Whether the rules allow no lead but a single card, so that a pair is worth nothing."""
    return game_behind(view).setup.leads == _SINGLE_CARDS


@inlined
def at_this_setting(view: View, usual: float, in_a_crowd: float, with_singles: float) -> float:
    """A weight, with what is added to it among three or more, and where only singles are led."""
    return usual + in_a_crowd * is_crowd(view) + with_singles * only_singles(view)


@inlined
def height(cards: Cards) -> float:
    """How far the cards are above tens, in all."""
    return (rank_total(cards) - 10 * count(cards)) / 4


@inlined
def pairable(view: View, cards: Cards) -> Cards:
    return select(only_singles(view), NOTHING, cards)


@inlined
def useful_pairs(view: View, cards: Cards) -> int:
    return count_pairs(pairable(view, cards))


@inlined
def pair_height(view: View, cards: Cards) -> float:
    return height(all_but_first(pairable(view, cards)))


@inlined
def leads_needed(view: View, cards: Cards) -> int:
    """Roughly how many leads would shed the cards: each pair takes a spare card with it."""
    pairs = useful_pairs(view, cards)
    return max(count(cards) - 2 * pairs, (pairs + 1) >> 1)


@inlined
def surplus(view: View, seat: int) -> float:
    """How many more cards than usual a seat holds."""
    return (view.cards_held(seat) - view.hand_size) / 4


@inlined
def cards_drawn(view: View, held: int, stock_size: int) -> int:
    return min(max(view.hand_size - held, 0), stock_size)


@inlined
def defender_cards(view: View) -> Cards:
    """The cards that are known to be in that hand, or can be deduced."""
    known = view.known(view.defender)
    is_deduced = view.cards_held(view.defender) == count(known | view.unseen)
    return select(is_deduced, known | view.unseen, known)


@inlined
def expected_cover(view: View, lead: Cards, known: Cards) -> tuple[float, Cards]:
    """Roughly how likely the defender is to beat the lead, and the known cards that would."""
    defence = cover_from(view, known, lead) if count(known) >= count(lead) else NOTHING
    if defence & lead == lead:
        return 1.0, defence ^ lead
    hidden, unseen = view.cards_held(view.defender) - count(known), view.unseen
    if not hidden:
        return 0.0, NOTHING
    chance, per_beater = 1.0, 0.4 * hidden / count(unseen)
    for card in each(lead):
        able = beaters(view, card)
        chance *= min(1.0, per_beater * count(able & unseen) + 0.8 * count(able & known))
    return chance, NOTHING
