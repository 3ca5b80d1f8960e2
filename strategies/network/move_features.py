"""The position just after a move, as the mover sees it, in the network's inputs."""

import numpy as np

from simulator.game.beating import beaten_by, beating
from simulator.game.cards import (
    NOTHING,
    Cards,
    all_but_first,
    count,
    count_pairs,
    each,
    lowest,
    paired,
    rank,
    same_rank,
)
from simulator.game.legality import added_by
from simulator.game.moves import cover_from, has_lead_shape
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.game.steps import DEFENDER_FIRST
from simulator.game.view import View, game_behind, phase_of
from simulator.native.compiling import inlined
from simulator.native.primitives import lowest_index, select
from simulator.native.vectors import Pointer
from strategies.network import inputs
from strategies.network.inputs import (
    ADDS_TO_A_TAKE,
    BEATS,
    LEADS,
    LETS_OFF,
    LETS_TAKE,
    PASSES_ON,
    STANDS,
    TAKES,
    TAKES_PART,
    THROWS_IN,
)
from strategies.network.measures import longest_lead, rank_heights, size_class
from strategies.network.rows import row
from strategies.network.standing import SharedFeatures, card_class, highest_of
from strategies.network.team_features import write_team_move
from strategies.network.trump_features import write_trump_move

# The places of the rows that every move has. An answer takes two, and the next bout three.
_MOVE, _HAND_SIZES, _GROUPS, _TRUMPS, _SURE_CARDS, _GUARD, _LONGEST_LEAD, _SURPLUS = range(8)
_ANSWER, _NEXT_BOUT, _PROSPECTS, FIXED_ROWS = 8, 10, 13, 14
CERTAIN = 256
MOST_HIDDEN, MOST_BEATERS = 8, 25


def _chances_of_a_beater() -> np.ndarray:
    """By hidden cards, unseen cards and the beaters among those, in 256ths."""
    drawn, unseen, beaters = np.ogrid[:MOST_HIDDEN, :53, : MOST_BEATERS + 1]
    misses = np.maximum(unseen - beaters - drawn, 0) / np.maximum(unseen - drawn, 1)
    hits = np.floor(CERTAIN * (1 - misses.cumprod(axis=0))) * (beaters > 0)
    return np.concatenate([np.zeros_like(hits[:1]), hits]).astype(np.int16)


_HAS_A_BEATER = _chances_of_a_beater()


@inlined
def write_move(
    view: View, shared: SharedFeatures, notes: Pointer, phase: int, move: Cards, rows: Pointer
) -> int:
    """Returns the number of rows: `FIXED_ROWS`, then pairs for moved cards and other rules."""
    kind, hand, attack = _after(view, phase, move)
    move = added_by(move, view.lead) if phase == PASS_ON else move
    theirs = shared.theirs | select(kind == ADDS_TO_A_TAKE, move, NOTHING)
    their_size = count(theirs) + shared.hidden
    _write_sizes(view, shared, kind, move, count(hand), their_size, rows)
    _write_groups(view, kind, hand, their_size, rows)
    _write_strength(view, shared, kind, hand, theirs, rows)
    for place in range(_ANSWER, FIXED_ROWS):  # Each of these rows suits only some positions.
        rows[place] = inputs.NOT_KNOWN.first
    is_answered, cover = kind <= PASSES_ON, NOTHING
    if is_answered or kind == STANDS:
        cover = _write_answer(view, shared, kind, attack, rows, _ANSWER)
    if view.stock_size:
        after_answering = their_size - int(is_answered) * count(attack)
        _write_draws(view, kind, count(hand), after_answering, rows, _NEXT_BOUT)
    elif not shared.hidden:
        rows[_NEXT_BOUT] = _next_lead(view, kind, hand, theirs, attack, cover)
    if shared.attack_limit:
        rows[_PROSPECTS] = _open_prospects(view, shared, kind, hand, move)
    size = _write_moved_cards(view, notes, hand, rows, FIXED_ROWS)
    if not game_behind(view).setup.has_usual_trumps:
        size = write_trump_move(view, shared, kind, hand, attack, rows, size)
    return write_team_move(view, shared.rival, kind, hand, move, rows, size) if view.teams else size


@inlined
def _write_sizes(
    view: View,
    shared: SharedFeatures,
    kind: int,
    move: Cards,
    your_size: int,
    their_size: int,
    rows: Pointer,
) -> None:
    """How many cards move, and how many are left in the hands."""
    defends, is_ending = int(kind >= BEATS), int(view.stock_size == 0)
    length = count(select(defends, view.lead, move))
    rows[_MOVE] = row(inputs.MOVE, kind, shared.stage, length, 0)
    yours, theirs = size_class(your_size), size_class(their_size)
    rows[_HAND_SIZES] = row(inputs.HAND_SIZES, defends, is_ending, yours, theirs)
    surplus = max(your_size - view.hand_size + 3, 0)
    rows[_SURPLUS] = row(inputs.SURPLUS, kind, (view.stock_size + 2) // 3, surplus, 0)


@inlined
def _write_groups(view: View, kind: int, hand: Cards, their_size: int, rows: Pointer) -> None:
    """How well your hand falls into leads."""
    is_ending = int(view.stock_size == 0)
    loose, is_one_lead = count(hand & ~paired(hand)), int(has_lead_shape(view, hand))
    rows[_GROUPS] = row(inputs.GROUPS, is_ending, count_pairs(hand), loose, is_one_lead)
    after_drawing = max(their_size, select(is_ending, 0, view.hand_size))
    longest = longest_lead(view, hand, after_drawing)
    ranks = count(hand ^ all_but_first(hand)) >> (1 - is_ending)  # Halved while the stock lasts.
    rows[_LONGEST_LEAD] = row(
        inputs.LONGEST_LEAD, _outlook(view, kind), max(longest - 1, 0), count(hand) - longest, ranks
    )


@inlined
def _write_strength(
    view: View, shared: SharedFeatures, kind: int, hand: Cards, theirs: Cards, rows: Pointer
) -> None:
    """Who has the trumps, and which cards the other cannot beat."""
    game, trumps, possible = game_behind(view), view.trumps, theirs | shared.unseen
    is_ending = int(view.stock_size == 0)
    known, unseen = count(theirs & trumps), count(shared.unseen & trumps)
    rows[_TRUMPS] = row(inputs.TRUMPS, is_ending, count(hand & trumps), known, unseen)
    sure, feared = count(hand & ~beaten_by(game, possible)), count(theirs & ~beaten_by(game, hand))
    outlook = _outlook(view, kind)
    rows[_SURE_CARDS] = row(inputs.SURE_CARDS, outlook, sure, count(hand) - sure, feared)
    guarded, plain = count(possible & beaten_by(game, hand & ~trumps)), count(possible & ~trumps)
    eighths = int(np.uint32(8 * guarded) // np.uint32(plain | 1))  # Unsigned division is quicker.
    rows[_GUARD] = row(inputs.GUARD, shared.stage, eighths, 0, 0)


@inlined
def _outlook(view: View, kind: int) -> int:
    """Whether the stock is gone, and whether you lead next."""
    return 2 * int(view.stock_size == 0) + int(_leaves_you_to_lead(kind))


@inlined
def note_cards(view: View, shared: SharedFeatures, notes: Pointer) -> None:
    """For each card that may move, its two rows if it moves alone and leaves no twin."""
    cards, own_role = view.hand, inputs.LAID
    if phase_of(view) == DEFEND:
        cards, own_role = cards | view.lead | view.beaten | view.covers, inputs.SPENT
    for card in each(cards):
        role, place = select(card & view.hand, own_role, inputs.PICKED_UP), lowest_index(card)
        height = rank_heights(view) >> (place & 60) & 15
        in_suit = row(inputs.MOVED_CARD, role, shared.stage, 0, 0) + card_class(view, shared, card)
        of_rank = row(inputs.MOVED_RANK, role, shared.stage, 0, 0) + 8 * height
        notes[2 * place], notes[2 * place + 1] = in_suit, of_rank + 4 * (view.trumps >> place & 1)


@inlined
def _write_moved_cards(view: View, notes: Pointer, hand: Cards, rows: Pointer, size: int) -> int:
    moved = hand ^ view.hand
    with_twins, leaving_one = same_rank(all_but_first(moved)), same_rank(hand & view.hand)
    for card in each(highest_of(moved, inputs.MOST_MOVED_CARDS)):
        place = lowest_index(card)
        twins = 2 * (with_twins >> place & 1) + (leaving_one >> place & 1)
        rows[size], rows[size + 1] = notes[2 * place], notes[2 * place + 1] + twins
        size += 2
    return size


@inlined
def hand_after(view: View, phase: int, move: Cards) -> Cards:
    return _after(view, phase, move)[1]


@inlined
def _after(view: View, phase: int, move: Cards) -> tuple[int, Cards, Cards]:
    """The kind of move, your hand after it, and the attacking cards that are still to settle."""
    hand = view.hand & ~move
    if phase == LEAD:
        return LEADS, hand, move
    if phase == DEFEND:
        unbeaten = view.lead & ~move
        if view.partial_defence or not unbeaten:
            return (
                select(unbeaten, select(move, TAKES_PART, TAKES), BEATS),
                hand | unbeaten,
                NOTHING,
            )
        return TAKES, hand | unbeaten | view.beaten | view.covers, NOTHING
    if phase != THROW_IN:
        added = added_by(move, view.lead)
        return select(move, PASSES_ON, STANDS), view.hand & ~added, view.lead | added
    if view.taking:
        return select(move, ADDS_TO_A_TAKE, LETS_TAKE), hand, move
    return select(move, THROWS_IN, LETS_OFF), hand, move


@inlined
def _leaves_you_to_lead(kind: int) -> bool:
    return (kind == BEATS) | (kind == ADDS_TO_A_TAKE) | (kind == LETS_TAKE)


@inlined
def _write_answer(
    view: View, shared: SharedFeatures, kind: int, attack: Cards, rows: Pointer, at: int
) -> Cards:
    """Two rows on whether the attack will be beaten. Returns the cheapest defence that is known."""
    answering = select(kind == STANDS, view.hand, shared.theirs)
    cover = cover_from(view, answering, attack) if answering else NOTHING
    is_beaten, hidden = attack & ~cover == NOTHING, select(kind == STANDS, 0, shared.hidden)
    chance = 0
    if hidden and not is_beaten:
        chance, unseen = CERTAIN, count(shared.unseen)
        for card in each(attack):
            able = beating(game_behind(view), card)
            if answering & able:
                answering ^= lowest(answering & able)
                continue
            beaters = np.uint64(count(shared.unseen & able))
            left = np.uint64(min(max(hidden, 0), MOST_HIDDEN))
            chance = chance * _HAS_A_BEATER[left, np.uint64(unseen), beaters] >> 8
            hidden -= 1
    likelihood = select(is_beaten, 11, (10 * chance + CERTAIN - 1) >> 8)
    rows[at] = row(inputs.CHANCE_BEATEN, shared.stage, count(attack) - 1, likelihood, 0)
    spent = cover & ~attack
    cost = select(is_beaten, 1 + count(spent & view.trumps), 0)
    twins = count(
        spent & same_rank(all_but_first(select(kind == STANDS, view.hand, shared.theirs)))
    )
    rows[at + 1] = row(inputs.KNOWN_COVER, shared.stage, cost, twins, 0)
    return select(is_beaten, spent, NOTHING)


@inlined
def _write_draws(view: View, kind: int, ours: int, theirs: int, rows: Pointer, at: int) -> None:
    """Three rows on who draws what, if the bout ends with the hands at these sizes."""
    role = select(kind <= PASSES_ON, 0, 1 + int(kind >= BEATS))
    wanted, wanted_by_rival = max(view.hand_size - ours, 0), max(view.hand_size - theirs, 0)
    you_are_first = (kind >= BEATS) == (game_behind(view).setup.refill == DEFENDER_FIRST)
    before_you = select(you_are_first, view.stock_size, max(view.stock_size - wanted_by_rival, 0))
    drawn = min(wanted, before_you)
    left = max(view.stock_size - wanted - wanted_by_rival, 0)
    taker = select(left, 0, select(drawn and drawn == before_you, 1, 2))
    rows[at] = row(inputs.DRAWS, role, drawn, left, 0)
    rows[at + 1] = row(inputs.STOCK_LEFT, role, before_you - drawn, 0, 0)
    rows[at + 2] = row(inputs.TURN_UP, taker, max(rank(view.turn_up) - 2, 0), 0, 0)
    if not game_behind(view).setup.turn_up_place:
        rows[at + 2] = inputs.NOT_KNOWN.first


@inlined
def _next_lead(
    view: View, kind: int, hand: Cards, theirs: Cards, attack: Cards, cover: Cards
) -> int:
    """With both hands known: whether the next to lead could go out at once, and be beaten."""
    if kind <= PASSES_ON:
        you_lead = cover == NOTHING
        theirs = select(you_lead, theirs | attack, theirs ^ cover)
    else:
        you_lead = _leaves_you_to_lead(kind)
    leading, defending = select(you_lead, hand, theirs), select(you_lead, theirs, hand)
    outlook = 0
    if count(leading) <= count(defending) and has_lead_shape(view, leading):
        outlook = 1 + int(leading & ~cover_from(view, defending, leading) != NOTHING)
    return row(inputs.NEXT_LEAD, int(you_lead), outlook, count(leading), count(defending))


@inlined
def _open_prospects(view: View, shared: SharedFeatures, kind: int, hand: Cards, move: Cards) -> int:
    """What can still be added to this attack, by you or against you."""
    ranks = same_rank(view.lead | view.beaten | view.covers | move)
    if kind >= BEATS:
        threats = shared.theirs & ranks
        unanswerable = threats & ~beaten_by(game_behind(view), hand)
        outlook = select(unanswerable, 1, 0) + 2 * int(kind != BEATS)
        room = max(view.room, 0)
        return row(
            inputs.THROW_IN_RISK, outlook, count(threats), count(shared.unseen & ranks), room
        )
    twins = same_rank(move)
    room, known = max(view.room - count(move), 0), count(shared.theirs & twins)
    return row(inputs.FOLLOW_UP, count(hand & ranks), room, known, count(shared.unseen & twins))
