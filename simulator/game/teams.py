"""What partnerships change between bouts: who goes on, how the game ends, and who is next."""

from simulator.game.going_out import DEFENDER_LOSES, NO_PASSING, seats_without_cards
from simulator.game.seats import left_of, next_partner, side_of
from simulator.game.state import DRAW, FOOL, LOSS_UNIT, STALL, UNFINISHED, GameState
from simulator.game.steps import begin_bout
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import signed


@compilable
def go_on_by_sides(game: GameState, was_taken: int) -> None:
    """After a refill. The sides take turns, and each supplies its players in rotation."""
    _go_out(game, seats_without_cards(game))
    has_circled = game.setup.passing != NO_PASSING and game.idle_bouts >= game.setup.stall_limit
    if game.end == UNFINISHED and has_circled:
        _finish(game, STALL, 0)
    if game.end != UNFINISHED:
        begin_bout(game, left_of(0, game.still_in))
        return
    attackers_next = next_partner(game.attacker, game.still_in)
    if was_taken:
        leader, defender = attackers_next, next_partner(game.defender, game.still_in)
    else:
        # The defender leads if he is still in, so the search starts one seat back.
        leader = left_of(game.defender - 1, game.still_in & side_of(game.defender))
        defender = attackers_next
    begin_bout(game, leader)
    game.defender = defender


@inlined
def _go_out(game: GameState, leaving: int) -> None:
    staying = game.still_in ^ leaving
    attackers, defenders = side_of(game.attacker), side_of(game.defender)
    if not staying and game.setup.last_bout != DEFENDER_LOSES:
        _finish(game, DRAW, 0)
        return
    game.still_in = staying or 1 << signed(game.defender)
    if not game.still_in & attackers:
        _finish(game, FOOL, defenders)
    elif not game.still_in & defenders:
        _finish(game, FOOL, attackers)


@inlined
def _finish(game: GameState, end: int, losers: int) -> None:
    """A side's players share its places. With no losers, everyone shares them all."""
    game.end, players = end, game.setup.players
    for seat in range(1, players + 1):
        halves = 2 * (losers >> seat & 1) if losers else 1  # Of a loss.
        game.losses[seat] = halves * LOSS_UNIT // 2
        game.half_places[seat] = players // 2 * (1 + halves) + 1
