"""The kernels that play whole deals and note how each game ended."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import numpy as np

from simulator.batch.meters import read_meters
from simulator.game.cards import Cards
from simulator.game.dealing import deal_hands, lead_after_a_fool, shuffle
from simulator.game.finished import Kept, begin_log, log_move
from simulator.game.going_out import next_dealer
from simulator.game.legality import added_by
from simulator.game.open_bouts import apply_move
from simulator.game.recent_moves import note_move
from simulator.game.rng import FIRST_DEALER, SEATING, deal_key, derive
from simulator.game.shapes import SHAPES, shape_of
from simulator.game.state import DEFEND, FOOL, LEAD, PASS_ON, SEAT_SLOTS, UNFINISHED, GameState
from simulator.game.steps import play_defence, play_lead
from simulator.game.view import view_of
from simulator.limits import MAX_STRATEGIES
from simulator.native.closures import call_closure
from simulator.native.compiling import inlined, kernel, renamed
from simulator.native.constants import with_constants
from simulator.native.primitives import count, high_product, signed
from simulator.native.records import Array, Record
from simulator.players.roster import seat_player, tell_the_end

# A lineup's entries below this are strategies; `DRAWN + n` is place n of a pool's seating.
DRAWN = MAX_STRATEGIES
# This place and the next hold the seating's first two strategies, which are never the same one.
DRAWN_FOR_TEAMS = DRAWN + MAX_STRATEGIES

_SHAPE_COUNT = len(SHAPES)


class Plan(NamedTuple):
    """An experiment, as its kernel takes it."""

    setups: Array  # By variant.
    rosters: Array  # The `Roster.addresses`, by variant.
    variants: Array  # By arm, the number of its variant.
    lineups: Array  # By arm and seat, a place in the seating.
    seating: Array  # The player in each place. From `DRAWN` on, they are drawn for each deal.
    first_arm: int
    stop_arm: int  # The first that is not played.
    is_pooled: bool
    is_detailed: bool
    meters: Array  # The addresses of their closures.
    metered_every: int  # They read the arms whose numbers are multiples of this.
    readings: Array  # What they found, by meter, deal, such arm and seat.
    seed: int


class Outcome(Record):
    """What is kept of one game."""

    lineup: Annotated[Array, np.uint8, SEAT_SLOTS]
    half_places: Annotated[Array, np.uint8, SEAT_SLOTS]
    losses: Annotated[Array, np.int16, SEAT_SLOTS]
    bouts: Annotated[int, np.int32]
    losers: Annotated[int, np.uint8]  # Without teams, how many share last place.
    end: Annotated[int, np.uint8]
    first_attacker: Annotated[int, np.uint8]
    dealer: Annotated[int, np.uint8]  # In a series: the place round the table, from 0.


class Detail(Record):
    """What is kept of a game only when a question asks for it."""

    takes: Annotated[int, np.int32]  # Bouts in which the defender took any card.
    attack_cards: Annotated[int, np.int32]
    passes: Annotated[int, np.int32]  # Bouts that were passed on at least once.
    leads: Annotated[Array, np.int32, len(SHAPES)]  # By shape.


Ask = Callable[[GameState, int, int], Cards]  # A seat's move at a decision: (game, phase, seat).


@inlined
def ask_by_address(game: GameState, phase: int, seat: int) -> Cards:
    return call_closure(game.closures[np.uint64(phase), np.uint64(seat)], view_of(game))


Notes = Any  # A watcher's: a tuple of numbers and arrays. Without a watcher, `None`.


@inlined
def _wants_every_game(game: GameState, notes: Notes) -> bool:
    return True


@inlined
def _ignore_the_end(game: GameState, notes: Notes) -> Notes:
    return notes


@inlined
def _as_it_is(game: GameState) -> GameState:
    return game


Constants = tuple[tuple[str, int], ...]  # Fields of the `Setup` that all of a kernel's games share.


class Hooks(NamedTuple):
    """What a watcher adds to the loops. They are compiled in, so an unused one costs nothing.

    `decide` and `see_end` return the notes, since an array in them may have had to grow.
    """

    # Gives the move that is due, in place of asking the player. Only open kernels call it.
    decide: Callable[[GameState, Notes], tuple[Cards, Notes]] | None = None
    see_end: Callable[[GameState, Notes], Notes] = _ignore_the_end
    wants_game: Callable[[GameState, Notes], bool] = _wants_every_game  # A series skips none.


NO_HOOKS = Hooks()


def _bout_loop(
    name: str,
    ask: Ask,
    is_open: bool,
    hooks: Hooks,
    with_its_rules: Callable[[GameState], GameState],
) -> Callable[..., Notes]:
    def ask_in_turn(game: GameState, notes: Notes) -> tuple[Cards, Notes]:
        return ask(game, signed(game.phase), signed(game.turn)), notes

    decide = hooks.decide or inlined(renamed(ask_in_turn, name))
    may_seat_programs = ask is ask_by_address

    def play_straight_bouts(kept: Kept, detail: Detail, detailed: bool, notes: Notes) -> Notes:
        """The quick loop, for rules that need no more than a lead and a defence."""
        game = kept.game
        while game.end == UNFINISHED:
            lead = ask(game, LEAD, signed(game.attacker))
            play_lead(with_its_rules(game), lead)
            defence = ask(game, DEFEND, signed(game.defender))
            play_defence(with_its_rules(game), defence)
            if kept.is_logged:
                log_move(kept, LEAD, lead)
                log_move(kept, DEFEND, defence)
            if detailed:
                detail.leads[shape_of(lead)] += 1
                detail.takes += lead & ~defence != 0
                detail.attack_cards += count(lead)
        return notes

    def play_any_bouts(kept: Kept, detail: Detail, detailed: bool, notes: Notes) -> Notes:
        game, is_passed = kept.game, False
        while game.end == UNFINISHED:
            phase, unbeaten = signed(game.phase), game.lead
            move, notes = decide(game, notes)
            if may_seat_programs:
                note_move(game, move)
            apply_move(with_its_rules(game), move)
            if kept.is_logged:
                log_move(kept, phase, move)
            if not detailed:
                continue
            if phase == DEFEND:
                detail.takes += unbeaten & ~move != 0
                continue
            detail.attack_cards += count(added_by(move, unbeaten))
            if phase == LEAD:
                detail.leads[shape_of(move)] += 1
                is_passed = False
            elif phase == PASS_ON and move and not is_passed:
                detail.passes += 1
                is_passed = True
        tell_the_end(game)
        return notes

    return inlined(renamed(play_any_bouts if is_open else play_straight_bouts, name))


@inlined
def _note_start(kept: Kept, outcome: Outcome, detail: Detail, detailed: bool) -> None:
    outcome.first_attacker = kept.game.attacker
    if kept.is_logged:
        begin_log(kept)
    if detailed:
        detail.takes = detail.attack_cards = detail.passes = 0
        for shape in range(_SHAPE_COUNT):
            detail.leads[shape] = 0


@inlined
def _note_outcome(game: GameState, outcome: Outcome) -> None:
    for seat in range(SEAT_SLOTS):
        outcome.lineup[seat] = game.lineup[seat]
        outcome.half_places[seat] = game.half_places[seat]
        outcome.losses[seat] = game.losses[seat]
    outcome.bouts, outcome.losers, outcome.end = game.bouts, count(game.still_in), game.end


@inlined
def draw_seating(drawn: Array, pool_size: int, players: int, key: int) -> None:
    """Fill the first places of `drawn` from a pool, with every even seating equally likely."""
    stream = derive(key, SEATING)
    for place in range(pool_size):
        drawn[place] = place
    _shuffle_first(drawn, pool_size, min(players, pool_size), derive(stream, 0))
    drawn[DRAWN_FOR_TEAMS - DRAWN], drawn[DRAWN_FOR_TEAMS - DRAWN + 1] = drawn[0], drawn[1]
    if players > pool_size:
        for place in range(pool_size, players):
            drawn[place] = drawn[place - pool_size]
        _shuffle_first(drawn, players, players, derive(stream, 1))


@inlined
def _shuffle_first(items: Array, size: int, wanted: int, stream: int) -> None:
    for place in range(wanted):
        chosen = place + high_product(derive(stream, place), size - place)
        items[place], items[chosen] = items[chosen], items[place]


class Kernels(NamedTuple):
    play_deals: Callable[[Kept, Plan, int, Array, Array, Notes], Notes]
    play_series: Callable[[Kept, Plan, int, Array, Array, Notes], Notes]


def kernels_asking(
    name: str, ask: Ask, is_open: bool, hooks: Hooks = NO_HOOKS, constants: Constants = ()
) -> Kernels:
    """The loops over deals, around one loop over bouts. Each compiles when it is first used.

    The name must change whenever `ask`, a hook or a constant does, or anything that they call.
    """
    with_its_rules = with_constants(GameState, "setup", dict(constants)) if constants else _as_it_is
    play_bouts = _bout_loop(name, ask, is_open, hooks, with_its_rules)
    wants_game, see_end = hooks.wants_game, hooks.see_end

    def play_deals(
        kept: Kept, plan: Plan, first_deal: int, outcomes: Array, details: Array, notes: Notes
    ) -> Notes:
        """Play each arm on each deal, into `outcomes[deal, arm]`."""
        lineups, seating, detailed = plan.lineups, plan.seating, plan.is_detailed
        seats, pool_size, drawn = lineups.shape[1], plan.rosters.shape[1], seating[DRAWN:]
        game = kept.game
        game.setup = plan.setups[0]
        for row in range(len(outcomes)):
            shuffle(with_its_rules(game), plan.seed, first_deal + row)
            if plan.is_pooled:
                draw_seating(drawn, pool_size, seats, game.deal_key)
            for arm in range(plan.first_arm, plan.stop_arm):
                if row == 0 or plan.is_pooled or len(lineups) > 1:  # Otherwise all is as it was.
                    variant = plan.variants[arm]
                    game.arm, game.setup = arm, plan.setups[variant]
                    kept.is_logged = len(plan.meters) > 0 and arm % plan.metered_every == 0
                    for place in range(seats):
                        player = seating[lineups[arm, place]]
                        seat_player(game, place + 1, player, plan.rosters[variant, player])
                if wants_game(game, notes):
                    outcome, detail = outcomes[row, arm], details[row * detailed, arm]
                    deal_hands(with_its_rules(game))
                    _note_start(kept, outcome, detail, detailed)
                    notes = see_end(game, play_bouts(kept, detail, detailed, notes))
                    _note_outcome(game, outcome)
                    if kept.is_logged:
                        read_meters(
                            kept, plan.meters, plan.readings, row, arm // plan.metered_every
                        )
        return notes

    def play_series(
        kept: Kept,
        plan: Plan,
        first_series: int,
        outcomes: Array,
        details: Array,
        notes: Notes,
    ) -> Notes:
        """Play evenings in which the fool deals, into `outcomes[series, game]`.

        The first arm's lineup gives the players' order round the table.
        """
        seats, length, seating = plan.lineups.shape[1], outcomes.shape[1], plan.seating
        game = kept.game
        for row in range(len(outcomes)):
            game.setup = plan.setups[0]
            first_deal = (first_series + row - 1) * length + 1
            key = deal_key(plan.seed, first_deal)
            if plan.is_pooled:
                draw_seating(seating[DRAWN:], plan.rosters.shape[1], seats, key)
            dealer = high_product(derive(key, FIRST_DEALER), seats)
            for number in range(length):
                shuffle(game, plan.seed, first_deal + number)
                for seat in range(1, seats + 1):
                    player = seating[plan.lineups[0, (dealer + seat) % seats]]
                    seat_player(game, seat, player, plan.rosters[0, player])
                outcomes[row, number].dealer = dealer
                deal_hands(game)
                _note_start(kept, outcomes[row, number], details[0, 0], False)
                notes = see_end(game, play_bouts(kept, details[0, 0], False, notes))
                _note_outcome(game, outcomes[row, number])
                game.setup.first_lead = plan.setups[0].first_lead
                if game.end == FOOL:
                    dealer = (dealer + next_dealer(game)) % seats
                    game.setup.first_lead = lead_after_a_fool(game)
        return notes

    return Kernels(kernel(renamed(play_deals, name)), kernel(renamed(play_series, name)))


STRAIGHT_KERNELS = kernels_asking("straight", ask_by_address, is_open=False)
OPEN_KERNELS = kernels_asking("open", ask_by_address, is_open=True)
