"""The network's inputs on a safe suit, a second trump, the swap and showing."""

from simulator.game.beating import beaten_by
from simulator.game.cards import CLUBS, NOTHING, Cards, count, each, lowest, rank, same_rank
from simulator.game.open_bouts import ONCE_A_GAME
from simulator.game.trumps import awaited_low_trump, is_second_trump_to_come
from simulator.game.view import View, game_behind
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import lowest_index, select
from simulator.native.vectors import Pointer
from strategies.network import inputs
from strategies.network.inputs import BEATS
from strategies.network.measures import rank_heights
from strategies.network.rows import row
from strategies.network.standing import SharedFeatures, card_class, highest_of

MOST_SAFE_CARDS = 4  # Of each kind, only the highest get rows of their own.


@compilable
def write_trump_rules(view: View, shared: SharedFeatures, rows: Pointer, size: int) -> int:
    """The rows that all the moves of a decision share. Returns the new size."""
    game = game_behind(view)
    for place, cards in enumerate((view.hand, view.lead)):
        for card in each(highest_of(cards & view.safe_suit, MOST_SAFE_CARDS)):
            standing = card_class(view, shared, card)
            rows[size], size = row(inputs.SAFE_CARDS, place, shared.stage, standing, 0), size + 1
    if game.setup.may_swap and view.stock_size:
        is_to_come = int(awaited_low_trump(game) != NOTHING)
        rows[size] = row(inputs.SWAP, is_to_come, shared.stage, rank(view.turn_up) - 2, 0)
        size += 1
    return size


@compilable
def write_trump_move(
    view: View,
    shared: SharedFeatures,
    kind: int,
    hand: Cards,
    attack: Cards,
    rows: Pointer,
    size: int,
) -> int:
    """Pairs of rows on the position after a move, which leaves you `hand`. Returns the new size."""
    setup = game_behind(view).setup
    if view.safe_suit:
        size = _write_safe_suit(view, shared, kind, hand, rows, size)
    if is_second_trump_to_come(game_behind(view)):
        size = _write_second_trump(view, shared, kind, hand, rows, size)
    if setup.may_show:
        size = _write_showing(view, shared, kind, hand, attack, rows, size)
    return size


@inlined
def _write_safe_suit(
    view: View, shared: SharedFeatures, kind: int, hand: Cards, rows: Pointer, size: int
) -> int:
    game, safe, stage = game_behind(view), view.safe_suit, shared.stage
    yours, theirs, unseen = hand & safe, shared.theirs & safe, shared.unseen & safe
    rows[size] = row(inputs.SAFE_COUNTS, stage, count(yours), count(theirs), count(unseen))
    sure, feared = count(yours & ~beaten_by(game, theirs | unseen)), ~beaten_by(game, yours)
    situation = 2 * stage + int(kind >= BEATS)
    rows[size + 1] = row(
        inputs.SAFE_TOPS, situation, sure, count(theirs & feared), count(unseen & feared)
    )
    for card in each(highest_of((hand ^ view.hand) & safe, MOST_SAFE_CARDS)):
        role = select(
            card & hand, inputs.PICKED_UP, select(kind >= BEATS, inputs.SPENT, inputs.LAID)
        )
        height, size = rank_heights(view) >> (lowest_index(card) & 60) & 15, size + 2
        rows[size] = row(inputs.MOVED_SAFE_CARD, role, stage, card_class(view, shared, card), 0)
        rows[size + 1] = row(inputs.MOVED_SAFE_RANK, role, stage, height, 0)
    return size + 2


@inlined
def _write_second_trump(
    view: View, shared: SharedFeatures, kind: int, hand: Cards, rows: Pointer, size: int
) -> int:
    """Each unseen card is as likely as the next to be the one that lies face down."""
    unseen, yours, theirs = max(count(view.unseen), 1), 0, 0
    for suit in range(4):
        chances = count(view.unseen >> suit & CLUBS)
        yours += chances * count(hand >> suit & CLUBS)
        theirs += chances * count(shared.theirs >> suit & CLUBS)
    stock = min(view.stock_size - 1, 4 + view.stock_size // 4)  # Coarser while it is deep.
    rows[size] = row(inputs.SECOND_TRUMPS, stock, 3 * yours // unseen, 2 * theirs // unseen, 0)
    staying, lacking = 6 * count(view.unseen & view.trumps), max(view.hand_size - count(hand), 0)
    rows[size + 1] = row(
        inputs.SECOND_SUIT, int(kind >= BEATS), stock, lacking, (staying + unseen - 1) // unseen
    )
    return size + 2


@inlined
def _write_showing(
    view: View,
    shared: SharedFeatures,
    kind: int,
    hand: Cards,
    attack: Cards,
    rows: Pointer,
    size: int,
) -> int:
    game = game_behind(view)
    trump = same_rank(lowest(attack)) & view.trumps
    is_showing = kind == inputs.PASSES_ON and hand == view.hand
    fresh = view.trumps & ~int(game.spent_shows) & ~select(is_showing, trump, NOTHING)
    where = select(trump & fresh & hand, 1, select(trump & fresh & shared.theirs, 2, 0))
    where = select(is_showing, 4, select(trump & fresh & shared.unseen, 3, where))
    is_once = int(game.setup.showing == ONCE_A_GAME)
    rows[size] = row(inputs.ATTACKS_TRUMP, kind, shared.stage, where, is_once)
    later = select(is_once, fresh, view.trumps)
    rows[size + 1] = row(
        inputs.SHOWS_LEFT, is_once, shared.stage, count(hand & later), count(shared.theirs & later)
    )
    return size + 2
