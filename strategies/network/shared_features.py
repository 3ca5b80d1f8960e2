"""What all the moves of one decision have in common, as facts and as the network's inputs."""

from simulator.game.cards import NOTHING, Cards, count, each
from simulator.game.legality import next_defender
from simulator.game.open_bouts import ATTACKER
from simulator.game.seats import left_of
from simulator.game.state import DEFEND, PASS_ON
from simulator.game.view import View, game_behind, phase_of
from simulator.native.compiling import inlined
from simulator.native.primitives import bit_length, select
from simulator.native.vectors import Pointer
from strategies.network import inputs
from strategies.network.measures import longest_lead, size_class, stage_of
from strategies.network.rows import row, write_ranks
from strategies.network.standing import SharedFeatures, card_class, highest_of
from strategies.network.team_features import write_sides
from strategies.network.trump_features import write_trump_rules


@inlined
def shared_features_of(view: View) -> SharedFeatures:
    game, phase = game_behind(view), phase_of(view)
    rival = select(phase == DEFEND, view.attacker, view.defender)
    rival = select(phase == PASS_ON, next_defender(game), rival)
    theirs, unseen = view.known(rival), view.unseen
    hidden = view.cards_held(rival) - count(theirs)
    if hidden == count(unseen):
        theirs, unseen, hidden = theirs | unseen, NOTHING, 0
    if view.taking:
        theirs |= view.lead | select(view.partial_defence, NOTHING, view.beaten | view.covers)
    limit = select(game.setup.throw_in | game.setup.passing, game.attack_limit, 0)
    return SharedFeatures(rival, theirs, hidden, unseen, limit, stage_of(view))


@inlined
def head_of(view: View, shared: SharedFeatures) -> int:
    return row(inputs.HEAD, phase_of(view), shared.stage, view.players_in - 2, 0)


@inlined
def first_hand_row(shared: SharedFeatures) -> int:
    return row(inputs.HAND_RANKS, shared.stage, 0, 0, 0)


@inlined
def write_shared(view: View, shared: SharedFeatures, hand: Cards, rows: Pointer) -> int:
    """Returns the number of rows. Those of your ranks describe `hand`."""
    game, setup, phase = game_behind(view), game_behind(view).setup, phase_of(view)
    defends, is_ending = int(phase == DEFEND), int(view.stock_size == 0)
    passing = int(setup.passing != 0) + game.may_pass
    rows[0] = row(inputs.TABLE_SIZE, view.hand_size, setup.deck_size >> 2, 0, 0)
    rows[1] = row(
        inputs.BOUT_RULES, setup.defence, setup.refill, setup.last_bout, view.players_in - 2
    )
    after_take = select(setup.throw_in, setup.after_take, 0)
    rows[2] = row(inputs.OPEN_RULES, _throwers(view), after_take, passing, shared.attack_limit)
    rows[3] = row(inputs.STOCK, defends, view.stock_size, 0, 0)
    rows[4] = row(inputs.CROWD, defends, view.players_in, shared.hidden, 0)
    idle_bouts = min(view.idle_bouts, inputs.MOST_IDLE_BOUTS)
    rows[5] = row(inputs.IDLE, view.players_in - 2, bit_length(idle_bouts), 0, 0)
    rows[6] = row(inputs.BEATEN, phase, count(view.beaten), 0, 0)
    their_lead = longest_lead(view, shared.theirs, count(view.hand))
    own_lead = longest_lead(view, view.hand, view.cards_held(shared.rival))
    rows[7] = row(inputs.LONGEST_LEADS, shared.stage, their_lead, own_lead, shared.hidden)
    size, shapes, group = 8, game.lead_shapes >> 1, 0  # A single card is always allowed.
    while shapes:
        rows[size] = row(inputs.SHAPES_ALLOWED, group, shapes & 7, 0, 0)
        size, shapes, group = size + int(shapes & 7 != 0), shapes >> 3, group + 1
    size = write_ranks(
        view, shared.unseen, row(inputs.UNSEEN_RANKS, shared.stage, 0, 0, 0), rows, size
    )
    first_row = row(inputs.RIVAL_RANKS, defends, shared.stage, 0, 0)
    size = write_ranks(view, shared.theirs, first_row, rows, size)
    size = write_ranks(view, hand, first_hand_row(shared), rows, size)
    size = write_ranks(view, view.lead, row(inputs.LEAD_RANKS, shared.stage, 0, 0, 0), rows, size)
    for card in each(highest_of(view.hand, inputs.MOST_HAND_CARDS)):
        rows[size] = row(inputs.HAND_CARDS, shared.stage, 0, 0, 0) + card_class(view, shared, card)
        size += 1
    if not setup.has_usual_trumps:
        size = write_trump_rules(view, shared, rows, size)
    if view.teams:
        size = write_sides(view, shared.rival, rows, size)
    if view.players_in == 2:
        return size
    neighbour, smallest = _other_neighbour(view, shared.rival)
    rows[size] = row(inputs.NEIGHBOUR, defends, is_ending, view.cards_held(neighbour), 0)
    rows[size + 1] = row(inputs.SMALLEST_HAND, is_ending, smallest, 0, 0)
    first_row = row(inputs.NEIGHBOUR_RANKS, defends, 0, 0, 0)
    return write_ranks(view, view.known(neighbour), first_row, rows, size + 2)


@inlined
def write_gates(view: View, shared: SharedFeatures, rows: Pointer) -> None:
    side = 2 * int(phase_of(view) == DEFEND) + int(view.players_in > 2)
    situation = 4 * shared.stage + side
    rows[0] = row(inputs.HAND_SIZE_GATE, situation, view.hand_size, 0, 0)
    rows[1] = row(inputs.DECK_GATE, situation, game_behind(view).setup.deck_size >> 2, 0, 0)
    rows[2] = row(inputs.LIMIT_GATE, situation, shared.attack_limit, 0, 0)
    rows[3] = row(inputs.STOCK_GATE, side, view.stock_size, 0, 0)
    rows[4] = row(inputs.CROWD_GATE, situation, view.players_in, int(_throwers(view) > ATTACKER), 0)
    rows[5] = row(inputs.OWN_SIZE_GATE, situation, size_class(count(view.hand)), 0, 0)
    rows[6] = row(
        inputs.RIVAL_SIZE_GATE, situation, size_class(view.cards_held(shared.rival)), 0, 0
    )


@inlined
def _throwers(view: View) -> int:
    """Who may throw in. Between two, that is nobody or the attacker."""
    allowed = game_behind(view).setup.throw_in
    return select(view.players_in == 2, min(allowed, ATTACKER), allowed)


@inlined
def _other_neighbour(view: View, rival: int) -> tuple[int, int]:
    """The one on your left or, if that is the rival, on your right; and the others' least hand."""
    still_in = game_behind(view).still_in
    left = right = seat = left_of(view.seat, still_in)
    smallest = 64
    while seat != view.seat:
        smallest = min(smallest, view.cards_held(seat))
        right, seat = seat, left_of(seat, still_in)
    return select(left == rival, right, left), smallest
