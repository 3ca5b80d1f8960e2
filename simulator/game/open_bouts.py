"""Bouts in which an attack can grow and be passed on, and the one step that plays any move."""

from simulator.game.cards import NOTHING, Cards, count, same_rank
from simulator.game.legality import (
    PARTIAL,
    is_legal_addition,
    is_legal_defence,
    playable_by,
    room_to_pass,
    room_to_throw_in,
)
from simulator.game.rules import code
from simulator.game.seats import left_of
from simulator.game.state import (
    DEFEND,
    DRAW,
    FOOL,
    LEAD,
    PASS_ON,
    STALL,
    THROW_IN,
    UNFINISHED,
    Game,
)
from simulator.game.steps import (
    DEFENDER_FIRST,
    DEFENDER_LOSES,
    IllegalMove,
    begin_bout,
    draw,
    finish,
    leave,
    play_defence,
    play_lead,
)
from simulator.native.compiling import inlined
from simulator.native.primitives import select

ATTACKER, NEIGHBOURS, ALL = (code("throw_in", who) for who in ("attacker", "neighbours", "all"))
NOTHING_AFTER_TAKE = code("after_take", "nothing")
UNTIL_DISCARD = code("opening_limit", "until_discard")
NO_PASSING = code("passing", "none")


@inlined
def apply_move(game: Game, move: Cards) -> None:
    """Check and play the decision that is due, under any rules."""
    if game.phase == LEAD:
        play_lead(game, move)
        game.opener = game.attacker
        _offer_passing(game)
    elif not game.setup.is_open:
        play_defence(game, move)
    elif game.phase == PASS_ON:
        _pass_on(game, move)
    else:
        if game.phase == DEFEND:
            _defend(game, move)
        else:
            _throw_in(game, move)
        if game.phase == THROW_IN and not _ask_next(game):
            _end_bout(game)


@inlined
def _offer_passing(game: Game) -> None:
    game.turn, game.phase = game.defender, DEFEND
    if game.may_pass and may_be_passed_on(game):
        game.phase = PASS_ON


@inlined
def may_be_passed_on(game: Game) -> bool:
    """Whether the defender holds a card with which to pass on an attack that he has just met."""
    is_one_rank = count(same_rank(game.lead)) == 4
    return is_one_rank and playable_by(game, game.defender) != NOTHING and room_to_pass(game) > 0


@inlined
def _add(game: Game, cards: Cards, room: int) -> None:
    if not is_legal_addition(game, cards, room):
        game.refused_move = cards
        raise IllegalMove
    game.hands[game.turn] ^= cards
    game.lead |= cards
    game.shown |= cards


@inlined
def _pass_on(game: Game, cards: Cards) -> None:
    _add(game, cards, room_to_pass(game))
    if cards:
        game.attacker, game.defender = game.defender, left_of(game.defender, game.still_in)
        _offer_passing(game)
    else:
        game.phase = DEFEND


@inlined
def _defend(game: Game, cards: Cards) -> None:
    if not is_legal_defence(game, cards):
        game.refused_move = cards
        raise IllegalMove
    covers = cards & ~game.lead
    game.hands[game.defender] ^= covers
    game.beaten |= cards & game.lead
    game.covers |= covers
    game.shown |= covers
    game.lead &= ~cards
    game.is_taking = game.lead != NOTHING
    game.to_ask, game.phase = who_may_throw_in(game), THROW_IN


@inlined
def who_may_throw_in(game: Game) -> int:
    """A bit for each such seat."""
    rule = game.setup.throw_in
    if game.setup.after_take == NOTHING_AFTER_TAKE and game.is_taking:
        return 0
    if rule == ALL:
        return int(game.still_in & ~(1 << game.defender))
    if rule == NEIGHBOURS:
        return int(1 << game.attacker | 1 << left_of(game.defender, game.still_in))
    return int(1 << game.attacker) if rule == ATTACKER else 0


@inlined
def _throw_in(game: Game, cards: Cards) -> None:
    _add(game, cards, room_to_throw_in(game))
    if cards and not game.is_taking:
        game.turn, game.phase = game.defender, DEFEND


@inlined
def next_to_ask(game: Game) -> int:
    """The attacker, and then the others from the defender's left."""
    is_attackers_turn = game.to_ask >> game.attacker & 1
    return select(is_attackers_turn, game.attacker, left_of(game.defender, game.to_ask))


@inlined
def _ask_next(game: Game) -> bool:
    """Give the turn to the next who may throw in and holds a card for it, if anyone does."""
    if room_to_throw_in(game) == 0:
        return False
    while game.to_ask:
        seat = next_to_ask(game)
        game.to_ask ^= 1 << seat
        if playable_by(game, seat):
            game.turn = seat
            return True
    return False


@inlined
def _end_bout(game: Game) -> None:
    defender, stock_size, answered = game.defender, game.stock_size, game.beaten | game.covers
    discarded = select(game.is_taking & (game.setup.defence != PARTIAL), NOTHING, answered)
    game.hands[defender] |= game.lead | (answered ^ discarded)
    game.discards |= discarded
    if stock_size:
        _refill(game)
    game.bouts += 1
    game.idle_bouts = select(discarded | (stock_size - game.stock_size), 0, game.idle_bouts + 1)
    if not game.stock_size:
        _go_out(game)
    if game.idle_bouts >= game.setup.stall_limit and game.end == UNFINISHED and _can_stall(game):
        finish(game, STALL)
    if discarded or game.setup.opening_limit != UNTIL_DISCARD:
        game.attack_limit, game.lead_shapes = game.setup.attack_limit, game.setup.usual_leads
    game.may_pass = game.setup.passing != NO_PASSING
    # A defender who beat everything leads if still in, so then the search starts one seat back.
    leader = left_of(defender - 1 + game.is_taking, game.still_in)
    game.beaten = game.covers = game.is_taking = 0
    begin_bout(game, leader)


@inlined
def _can_stall(game: Game) -> bool:
    return count(game.still_in) > 2 or game.setup.passing != NO_PASSING


@inlined
def _next_from_opener(game: Game, seats: int) -> int:
    """The first of some seats in the order of the opener, those to his left, and the defender."""
    others = seats & ~(1 << game.defender)
    return select(others, left_of(game.opener - 1, others), game.defender)


@inlined
def _refill(game: Game) -> None:
    waiting, left = game.still_in, game.stock_size
    is_first = game.setup.refill == DEFENDER_FIRST
    seat = select(is_first, game.defender, _next_from_opener(game, waiting))
    while waiting:
        game.hands[seat], left = draw(game, game.hands[seat], left)
        waiting ^= 1 << seat
        seat = _next_from_opener(game, waiting)
    game.stock_size = left


@inlined
def _go_out(game: Game) -> None:
    leaving = 0
    for seat in range(1, game.setup.players + 1):
        leaving |= (game.hands[seat] == NOTHING) << seat
    leaving &= game.still_in
    if leaving == game.still_in:
        if game.setup.last_bout != DEFENDER_LOSES:
            finish(game, DRAW)
            return
        leaving ^= 1 << game.defender
    while leaving:
        seat = _next_from_opener(game, leaving)
        leave(game, seat, True)
        leaving ^= 1 << seat
    if count(game.still_in) == 1:
        finish(game, FOOL)
