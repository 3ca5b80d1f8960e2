"""The few moves that `expert` gives a thought. Its speed rests on keeping them few."""

import numpy as np

from simulator.game.cards import (
    NOTHING,
    Cards,
    all_but_first,
    count,
    first_cards,
    lowest,
    lowest_group,
    paired,
    same_rank,
)
from simulator.game.leads import list_leads, push_stem, stem_at
from simulator.game.moves import TAKE, cheapest, cheapest_cover, cover_from
from simulator.game.shapes import GROWN, MAX_GROUP, NO_CARDS
from simulator.game.view import View, game_behind
from simulator.native.compiling import inlined
from simulator.native.primitives import select
from simulator.native.records import Array
from strategies.builtin.expert.features import pairable
from strategies.builtin.expert.late import LATE_STOCK

MOST_CARDS_WEIGHED = 6


@inlined
def likely_leads(view: View, leads: Array) -> int:
    """Write the leads, and return their number. Only in the ending is a dear one worth much."""
    hand, plain = view.hand, view.hand & ~view.trumps
    if view.stock_size:
        keeps_trumps = view.stock_size > LATE_STOCK and plain != NOTHING
        return _cheapest_of_each_shape(view, select(keeps_trumps, plain, hand), leads)
    if count(hand) > MOST_CARDS_WEIGHED:
        twins = paired(hand)
        hand = first_cards(twins, 5) | first_cards(plain & ~twins, 2) | cheapest(view, hand)
    return min(list_leads(view, hand, leads), len(leads))


@inlined
def _cheapest_of_each_shape(view: View, cards: Cards, leads: Array) -> int:
    """Like `list_leads`, but a stem grows only by the cheapest group of each size."""
    game, room = game_behind(view), view.cards_held(view.defender)
    loose = cards & ~view.trumps & ~paired(pairable(view, view.hand))
    stem, shape, largest = NOTHING, NO_CARDS, MAX_GROUP
    found = waiting = 0
    while True:
        rest = cards & ~same_rank(stem)
        for size in range(1, min(largest, room - count(stem)) + 1):
            group = _cheapest_group(view, rest, size, loose)
            if not group:
                break
            grown = GROWN[np.uint64(shape), np.uint64(size)]
            leads[np.uint64(found)] = stem | group
            found += game.lead_shapes >> grown & 1
            push_stem(game, waiting, stem | group, grown, group)
            waiting += game.setup.lead_stems >> grown & 1
        if not waiting:
            return found
        waiting -= 1
        stem, shape, group = stem_at(game, waiting)
        largest = count(group)


@inlined
def _cheapest_group(view: View, cards: Cards, size: int, loose: Cards) -> Cards:
    """`size` cards of one rank, plain if possible. A single card splits no pair if it can."""
    if size == 1:
        return select(cards & loose, lowest(cards & loose), cheapest(view, cards))
    plain = cards & ~view.trumps
    plain_ranks, any_ranks = plain, cards
    for _ in range(size - 1):
        plain_ranks, any_ranks = all_but_first(plain_ranks), all_but_first(any_ranks)
    if not any_ranks:
        return NOTHING
    source = select(plain_ranks, plain, cards)
    return first_cards(source & lowest_group(select(plain_ranks, plain_ranks, any_ranks)), size)


@inlined
def likely_defences(view: View) -> tuple[Cards, Cards, Cards]:
    """The cheapest cover, one that splits no pair, and one that spends no trump.

    Those that do not exist are `TAKE`, and come last.
    """
    cover = cheapest_cover(view)
    twins, trumps = paired(pairable(view, view.hand)), view.hand & view.trumps
    keeping_pairs = cover_from(view, view.hand & ~twins, view.lead) if cover & twins else TAKE
    spares_trumps = view.partial_defence and cover & trumps != NOTHING
    keeping_trumps = cover_from(view, view.hand & ~trumps, view.lead) if spares_trumps else TAKE
    if keeping_pairs:
        return cover, keeping_pairs, keeping_trumps
    return cover, keeping_trumps, TAKE
