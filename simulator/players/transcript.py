"""One game played a decision at a time, with every bout written down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, cast

from numba import typeof

from simulator.errors import StrategyError
from simulator.game.cards import NOTHING, Cards
from simulator.game.dealing import deal_hands, shuffle
from simulator.game.notation import card_codes
from simulator.game.positions import play_move
from simulator.game.rules import Rules
from simulator.game.setting import Setting
from simulator.game.state import DECISIONS, DEFEND, ENDS, LOSS_UNIT, UNFINISHED, GameState
from simulator.game.view import View
from simulator.native.compiling import kernel
from simulator.players.faults import strategy_error
from simulator.players.player import Player
from simulator.players.roster import Roster, ask_player, seat_player, tell_the_end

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
    turn_up: str
    bouts: list[dict[str, Any]] = field(default_factory=list)
    result: dict[str, Any] | None = None
    fault: StrategyError | None = None


@kernel
def start_game(game: GameState, seed: int, deal: int) -> None:
    shuffle(game, seed, deal)
    deal_hands(game)


@kernel
def take_turn(game: GameState) -> Cards:
    """Ask the player to move for a decision, and play it."""
    move = ask_player(game)
    play_move(game, move)
    if game.end != UNFINISHED:
        tell_the_end(game)
    return move


def compile_replay() -> None:
    record, word = typeof(GameState.blank()), typeof(0)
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
    game = GameState.blank()
    game.setup = rules.setup(deck, len(lineup))
    start_game(game, seed, deal)
    return play_out(game, rules, lineup, seed, watch)


def play_out(
    game: GameState,
    rules: Rules,
    lineup: Sequence[Player],
    seed: int = 0,
    watch: Watcher | None = None,
) -> Transcript:
    """Play from a position at the start of a bout, showing `watch` each view on the way."""
    roster = Roster(lineup, Setting(rules, int(game.setup.deck_size), len(lineup)))
    seats = range(1, len(lineup) + 1)
    for seat in seats:
        seat_player(game, seat, seat - 1, roster.addresses[seat - 1])
    stock = [below ^ upto for below, upto in pairwise(game.stock[: game.stock_size + 1])]
    transcript = Transcript(
        variant=rules.name,
        deck=int(game.setup.deck_size),
        seed=seed,
        deal=int(game.deal),
        lineup=[player.label for player in lineup],
        hands=[card_codes(game.hands[seat]) for seat in seats],
        stock=[card_codes(card)[0] for card in reversed(stock)],
        turn_up="".join(card_codes(game.stock[1])),
    )
    try:
        while game.end == UNFINISHED:
            transcript.bouts.append(_play_bout(game, watch))
    except Exception as error:
        transcript.fault = strategy_error(error, game, rules, lineup, seed)
        return transcript
    places = [int(game.half_places[seat]) / 2 for seat in seats]
    losers = [seat for seat in seats if game.losses[seat] == LOSS_UNIT]
    transcript.result = {
        "end": ENDS[game.end],
        "winner": places.index(1) + 1 if 1 in places else None,
        "fool": losers[0] if len(losers) == 1 else None,
        "places": places,
        "losers": losers,
    }
    return transcript


def _play_bout(game: GameState, watch: Watcher | None) -> dict[str, Any]:
    opener, players, number = int(game.attacker), game.setup.players, game.bouts
    stock, discards, were_in = game.stock[game.stock_size], game.discards, game.still_in
    moves, attack = [], NOTHING
    while game.bouts == number:
        if watch:
            watch(View(game))
        seat, phase, defender = int(game.turn), game.phase, int(game.defender)
        move = take_turn(game)
        moves.append({"seat": seat, "decision": DECISIONS[phase], "cards": card_codes(move)})
        attack |= NOTHING if phase == DEFEND else move
    drawn = stock ^ game.stock[game.stock_size]
    draws = [card_codes(hand & drawn) for hand in game.hands[1 : players + 1]]
    gone = game.discards ^ discards
    order = sorted(range(1, players + 1), key=lambda at: (at == defender, (at - opener) % players))
    return {
        "attacker": opener,
        "defender": defender,
        "lead": moves[0]["cards"],
        "beaten": card_codes(gone & attack),
        "cover": card_codes(gone & ~attack),
        "attacker_draws": [] if opener == defender else draws[opener - 1],
        "defender_draws": draws[defender - 1],
        "out": [seat for seat in order if were_in >> seat & 1 and not game.hands[seat]],
        "moves": moves,
        "draws": draws,
    }
