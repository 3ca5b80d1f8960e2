"""The moves that the network weighs: most of a small hand's, and a few of a large one's."""

import numpy as np

from simulator.game.beating import beating
from simulator.game.cards import (
    NOTHING,
    Cards,
    all_but_first,
    count,
    each,
    first_cards,
    highest,
    lowest,
    lowest_group,
    paired,
    same_rank,
)
from simulator.game.leads import push_stem, stem_at
from simulator.game.moves import TAKE, cheapest, cover_from, playable, show_trump
from simulator.game.shapes import GROWN, MAX_GROUP, NO_CARDS
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, UNKNOWN_PHASE
from simulator.game.view import View, game_behind, phase_of
from simulator.native.compiling import inlined
from simulator.native.primitives import select
from simulator.native.vectors import Pointer

MOST_CANDIDATES = 64
MOST_SINGLES = 16
MOST_GROUPS = 4  # Ranks of which a lead may have two cards or more.
SMALL_HAND = 5
SPARES = 2


@inlined
def write_candidates(view: View, moves: Pointer) -> int:
    """Returns their number. Of leads it writes only the single cards; see `write_longer_leads`."""
    if phase_of(view) == LEAD:
        return _write_each(_singles(view), NOTHING, moves, 0)
    moves[0] = NOTHING
    if phase_of(view) == DEFEND:
        return _write_defences(view, moves)
    if phase_of(view) in (THROW_IN, PASS_ON):
        found = _write_additions(view, moves)
        moves[found] = show_trump(view)
        return found + int(moves[found] != NOTHING)
    raise ValueError(UNKNOWN_PHASE)


@inlined
def _some_of(cards: Cards, most: int) -> Cards:
    """The lowest of them, and the highest."""
    return cards if count(cards) <= most else first_cards(cards, most - 1) | highest(cards)


@inlined
def _singles(view: View) -> Cards:
    """While the stock lasts: one plain card of each rank, and the lowest trump."""
    plain = view.hand & ~view.trumps
    if view.stock_size and count(view.hand) > SMALL_HAND and plain:
        return _some_of(plain ^ all_but_first(plain), 6) | lowest(view.hand ^ plain)
    return _some_of(view.hand, MOST_SINGLES)


@inlined
def _write_each(cards: Cards, along_with: Cards, moves: Pointer, found: int) -> int:
    for card in each(cards):
        moves[found] = card | along_with
        found += 1
    return found


@inlined
def _write_if_new(move: Cards, moves: Pointer, found: int) -> int:
    is_new = found < MOST_CANDIDATES
    for place in range(found):
        is_new &= moves[place] != move
    if is_new:
        moves[found] = move
    return found + int(is_new)


@inlined
def _write_defences(view: View, moves: Pointer) -> int:
    """The cheapest cover, and then the cheapest that spares each of its cards, pairs or trumps."""
    hand, lead = view.hand, view.lead
    if count(lead) == 1:
        return _write_each(_some_of(hand & beating(game_behind(view), lead), 8), lead, moves, 1)
    cover = cover_from(view, hand, lead)
    if cover == TAKE:
        return 1
    found = _write_if_new(cover, moves, 1)
    spent = first_cards(cover & hand, 6)
    for change in range(count(spent) + 2):
        spared = lowest(spent) if spent else select(change & 1, paired(hand), view.trumps)
        spent &= spent - 1
        found = _write_if_new(cover_from(view, hand & ~spared, lead), moves, found)
    if view.partial_defence:
        for card in each(first_cards(cover & lead, 6)):
            found = _write_if_new(cover_from(view, hand, lead ^ card), moves, found)
            found = _write_if_new(cover_from(view, hand, card), moves, found)
    return found


@inlined
def _write_additions(view: View, moves: Pointer) -> int:
    cards, room = playable(view), view.room
    if count(cards) <= 3:
        found, some = 1, cards
        while some:
            moves[found] = some
            found, some = found + int(count(some) <= room), (some - 1) & cards
        return found
    found = _write_each(_some_of(cards, 8) if room else NOTHING, NOTHING, moves, 1)
    some = cheapest(view, cards)
    for size in range(2, min(room, count(cards)) + 1):
        some |= cheapest(view, cards ^ some)
        if size <= 6 or some == cards or size == room:
            found = _write_if_new(some, moves, found)
    return found


@inlined
def write_longer_leads(view: View, spares: Cards, moves: Pointer, found: int) -> int:
    """Add the leads of two cards or more, whose unpaired cards are among `spares`.

    As in `list_leads`, a stem grows a group at a time: largest first, and equals by rising rank.
    But of each rank it takes only the cheapest group. Stems wait on a stack for their turn to grow.
    """
    game, room, twins = game_behind(view), view.cards_held(view.defender), _lowest_twins(view.hand)
    stem, shape, last_size, ranks_passed, waiting = NOTHING, NO_CARDS, MAX_GROUP, NOTHING, 0
    while True:
        free_ranks = ~same_rank(stem)
        for size in range(1, min(last_size, room - count(stem)) + 1):
            grown = GROWN[np.uint64(shape), np.uint64(size)]
            is_lead, is_stem = game.lead_shapes >> grown & 1, game.setup.lead_stems >> grown & 1
            cards = (spares if size == 1 else _in_groups_of(size, twins)) & free_ranks
            cards &= ~select(size == last_size, ranks_passed, NOTHING)
            while cards and (is_lead | is_stem) and found < MOST_CANDIDATES:
                of_one_rank = select(size == 1, lowest(cards), cards & lowest_group(cards))
                cards ^= of_one_rank
                group = _cheapest_group(view, of_one_rank, size)
                # Both are written anyway and kept only if they count, which spares two branches.
                moves[found] = stem | group
                found += is_lead & int(count(stem | group) > 1)
                push_stem(game, waiting, stem | group, grown, group)
                waiting += is_stem
        if not waiting or found == MOST_CANDIDATES:
            return found
        waiting -= 1
        stem, shape, group = stem_at(game, waiting)
        last_size, ranks_passed = count(group), same_rank(group) | (group - 1)


@inlined
def _lowest_twins(hand: Cards) -> Cards:
    """The paired cards, of `MOST_GROUPS` ranks at most."""
    twins = paired(hand)
    while count(same_rank(twins)) > 4 * MOST_GROUPS:
        twins &= ~same_rank(highest(twins))
    return twins


@inlined
def _in_groups_of(size: int, cards: Cards) -> Cards:
    """The cards of whose rank there are at least so many."""
    rest = cards
    for _ in range(size - 1):
        rest = all_but_first(rest)
    return cards & same_rank(rest)


@inlined
def _cheapest_group(view: View, of_one_rank: Cards, size: int) -> Cards:
    plain = of_one_rank & ~view.trumps
    return first_cards(select(count(plain) >= size, plain, of_one_rank), size)
