"""The network's inputs on partners, and on who is on which side."""

from simulator.game.cards import NOTHING, Cards, count, same_rank
from simulator.game.seats import next_partner, side_of
from simulator.game.state import DEFEND
from simulator.game.view import View, game_behind, phase_of
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import each, lowest_index
from simulator.native.vectors import Pointer
from strategies.network import inputs
from strategies.network.inputs import BEATS, PASSES_ON, TAKES, TAKES_PART
from strategies.network.measures import size_class, stage_of
from strategies.network.rows import row, write_ranks


@compilable
def write_sides(view: View, rival: int, rows: Pointer, size: int) -> int:
    """The rows that all the moves of a decision share. Returns the new size."""
    stage, defends, is_ending = stage_of(view), int(phase_of(view) == DEFEND), view.stock_size == 0
    partners, other_rivals = _others_of(view, view.seat), _others_of(view, rival)
    role = 2 * phase_of(view) + int(view.seat == view.attacker)
    rows[size] = row(inputs.SIDES, role, stage, count(partners), count(other_rivals))
    ours, theirs = _cards_of(view, partners)[0], _cards_of(view, other_rivals | 1 << rival)[0]
    rows[size + 1] = row(inputs.SIDE_SIZES, int(is_ending), ours, theirs, 0)
    size += 2
    for seat, of_size, of_ranks in (
        (view.seat, inputs.PARTNER, inputs.PARTNER_RANKS),
        (rival, inputs.NEXT_RIVAL, inputs.NEXT_RIVAL_RANKS),
    ):
        held, known = _cards_of(view, _next_of(view, seat))
        rows[size] = row(of_size, defends, stage, size_class(held), count(known & view.trumps))
        size = write_ranks(
            view, known, row(of_ranks, defends, int(is_ending), 0, 0), rows, size + 1
        )
    return size


@compilable
def write_team_move(
    view: View, rival: int, kind: int, hand: Cards, move: Cards, rows: Pointer, size: int
) -> int:
    """Two rows on the position after a move, which leaves you `hand`. Returns the new size."""
    ranks = same_rank(view.lead | view.beaten | view.covers | move)
    held, known = _cards_of(view, _others_of(view, view.seat))
    threats = _cards_of(view, _others_of(view, rival))[1] & ranks
    unseen = count(view.unseen & ranks) if held > count(known) else 0
    rows[size] = row(inputs.SUPPORT, kind, count(known & ranks), unseen, count(threats))
    outcome = int(kind > PASSES_ON) + int(kind >= BEATS) + int(kind in (TAKES, TAKES_PART))
    partners, next_rivals = (
        _cards_of(view, _next_of(view, view.seat))[0],
        _cards_of(view, _next_of(view, rival))[0],
    )
    outlook = 2 * outcome + int(view.stock_size == 0)
    rows[size + 1] = row(inputs.RACE, outlook, count(hand), partners, next_rivals)
    return size + 2


@inlined
def _others_of(view: View, seat: int) -> int:
    """The rest of a seat's side who are still in, as a bit for each."""
    return int(game_behind(view).still_in & side_of(seat) & ~(1 << seat))


@inlined
def _next_of(view: View, seat: int) -> int:
    """The seat's next partner as a bit, or none if it plays alone."""
    return 1 << next_partner(seat, game_behind(view).still_in) & ~(1 << seat)


@inlined
def _cards_of(view: View, seats: int) -> tuple[int, Cards]:
    """How many cards some seats hold, and which of them are known."""
    held, known = 0, NOTHING
    for seat in each(seats):
        held += view.cards_held(lowest_index(seat))
        known |= view.known(lowest_index(seat))
    return held, known
