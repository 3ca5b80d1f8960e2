"""One game played a decision at a time, with every bout written down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, cast

from numba import typeof

from simulator.errors import StrategyError
from simulator.game.cards import Cards
from simulator.game.dealing import deal_hands, seat_player, shuffle
from simulator.game.notation import card_codes
from simulator.game.rules import Rules
from simulator.game.state import ENDS, FOOL, UNFINISHED, Game
from simulator.game.steps import play_defence, play_lead
from simulator.game.view import View, view_of
from simulator.native.closures import call_closure
from simulator.native.compiling import kernel
from simulator.players.decisions import closure_table
from simulator.players.faults import strategy_error
from simulator.players.player import Player

Watcher = Callable[[View], None]


@dataclass
class Transcript:
    """A game in the terms of `durak replay --format json`."""

    variant: str
    deck: int
    seed: int
    deal: int
    lineup: list[str]
    hands: list[list[str]]
    stock: list[str]
    bouts: list[dict[str, Any]] = field(default_factory=list)
    result: dict[str, Any] | None = None
    fault: StrategyError | None = None


@kernel
def start_game(game: Game, seed: int, deal: int) -> None:
    shuffle(game, seed, deal)
    deal_hands(game)


@kernel
def take_turn(game: Game) -> Cards:
    """Ask the player to move for a decision, and play it."""
    if game.lead:
        move = call_closure(game.defend_closures[game.turn], view_of(game))
        play_defence(game, move)
    else:
        move = call_closure(game.lead_closures[game.turn], view_of(game))
        play_lead(game, move)
    return move


def compile_replay() -> None:
    record, word = typeof(Game.blank()), typeof(0)
    cast(Any, start_game).compile((record, word, word))
    cast(Any, take_turn).compile((record,))


def replay_deal(
    rules: Rules,
    deck: int,
    lineup: Sequence[Player],
    seed: int,
    deal: int,
    watch: Watcher | None = None,
) -> Transcript:
    game = Game.blank()
    game.setup = rules.setup(deck, len(lineup))
    start_game(game, seed, deal)
    return play_out(game, rules, lineup, seed, watch)


def play_out(
    game: Game, rules: Rules, lineup: Sequence[Player], seed: int = 0, watch: Watcher | None = None
) -> Transcript:
    """Play from a position at the start of a bout, showing `watch` each view on the way."""
    decisions = [player.decisions() for player in lineup]
    closures = closure_table(decisions)
    seats = range(1, len(lineup) + 1)
    for seat in seats:
        seat_player(game, seat, seat - 1, closures)
    stock = [below ^ upto for below, upto in pairwise(game.stock[: game.stock_size + 1])]
    transcript = Transcript(
        variant=rules.name,
        deck=int(game.setup.deck_size),
        seed=seed,
        deal=int(game.deal),
        lineup=[player.label for player in lineup],
        hands=[card_codes(game.hands[seat]) for seat in seats],
        stock=[card_codes(card)[0] for card in reversed(stock)],
    )
    try:
        while game.end == UNFINISHED:
            transcript.bouts.append(_play_bout(game, watch))
    except Exception as error:
        transcript.fault = strategy_error(error, game, rules, lineup, seed)
        return transcript
    places = [int(game.half_places[seat]) / 2 for seat in seats]
    transcript.result = {
        "end": ENDS[game.end],
        "winner": places.index(1) + 1 if 1 in places else None,
        "fool": places.index(len(lineup)) + 1 if game.end == FOOL else None,
        "places": places,
    }
    return transcript


def _play_bout(game: Game, watch: Watcher | None) -> dict[str, Any]:
    attacker, defender, before = int(game.attacker), int(game.defender), game.hands.copy()
    moves = []
    for _ in range(2):
        if watch:
            watch(View(game))
        moves.append(take_turn(game))
    lead, defence = moves
    return {
        "attacker": attacker,
        "defender": defender,
        "lead": card_codes(lead),
        "beaten": card_codes(defence & lead),
        "cover": card_codes(defence & ~lead),
        "attacker_draws": card_codes(game.hands[attacker] & ~before[attacker]),
        "defender_draws": card_codes(game.hands[defender] & ~before[defender] & ~lead),
        "out": [seat for seat in (attacker, defender) if not game.hands[seat]],
    }
