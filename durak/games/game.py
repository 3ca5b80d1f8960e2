"""`durak.Game`: any variant, played a move at a time from Python."""

import copy
import html
import weakref
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import index
from os import PathLike
from typing import Any, NamedTuple, Self, SupportsIndex, cast

import numpy as np

from durak.games.given_cards import Written, lay_out
from durak.games.grammar import is_defence_before_its_turn, read_move
from durak.games.records.reading import GameRecord, load_record
from durak.games.records.replaying import replayed
from durak.games.records.writing import full_record, seats_record
from durak.inputs import parsing
from durak.inputs.grid import Grid, usual_players
from durak.inputs.parsing import MAX_GAMES, MAX_SEED, Bot, Variant
from reports.text.escaping import printable
from simulator.errors import InputError, StrategyError, quoted
from simulator.files import whole_number
from simulator.game import state
from simulator.game.cards import ALL_CARDS, NOTHING, Cards
from simulator.game.describing import Sight, describe
from simulator.game.notation import card_names
from simulator.game.rules import PRESETS, Rules, Setup
from simulator.game.setting import Setting
from simulator.game.typed_cards import read_cards
from simulator.game.view import View
from simulator.native.records import copy_of
from simulator.players.course import Course
from simulator.players.faults import broken_rule, fault_in_words
from simulator.players.player import Player
from simulator.players.roster import Roster, seat_player
from simulator.players.stepping import ENDED, REFUSED, moves_at, start_game, step, take_turn
from simulator.players.strategy import Strategy
from simulator.warnings import collecting_warnings
from simulator.words import joined
from strategies.judge.choices import loss_chance, masters_choices
from strategies.registry import built_in

_warnings_given: list[str] = []  # Each is given once, and not again in every game.
_NOTES = ("memory", "random_numbers_used")  # What a strategy changes, beside the cards.


class Turn(NamedTuple):
    """An entry of `Game.history`."""

    seat: int
    decision: str
    move: Cards


class Game:
    """One game. A `seed` and a `deal` give the cards that `replay` shows for them.

    Or it starts from `hands`, seat 1's first, and a `stock` in the order of drawing, whose last
    card is the turn-up, or under two trumps its last but one. If the stock holds no turn-up, name
    the `trump` suit. Any other cards have been discarded.

    Or it goes on from a full `record`, which is a file or its text.
    """

    def __init__(
        self,
        variant: Variant = "classic",
        players: int | None = None,
        deck: int = 36,
        seed: int | None = None,
        deal: int = 1,
        *,
        hands: Sequence[Written] | None = None,
        stock: str | Iterable[str] = "",
        trump: str = "",
        record: str | PathLike[str] | None = None,
    ) -> None:
        self._begin()
        if record is not None:
            others = (variant, players, deck, seed, deal, hands is None, stock, trump)
            if others != ("classic", None, 36, None, 1, True, "", ""):
                raise InputError("A record holds the whole game, so give no other argument.")
            self._go_on_from(load_record(record))
            return
        if hands is None and (read_cards(stock) or trump):
            raise InputError("stock and trump need hands too.")
        if hands is not None and not (_is_a_list(hands) and players in (None, len(hands))):
            raise InputError("hands needs one entry for each player, as in ['7h 7s', '9h As'].")
        players = len(hands) if hands is not None else players
        self._rules, setup = _setting(variant, deck, players)
        self.seed = (
            parsing.fresh_seed() if seed is None else whole_number(seed, "seed", 0, MAX_SEED)
        )
        self.deal = whole_number(deal, "deal", 1, MAX_GAMES)
        self._hold(state.GameState.array(1))
        self._game.setup = setup
        start_game(self._game, self.seed, self.deal)
        if hands is not None:
            lay_out(self._game, hands, stock, trump)
        self._begin_history()
        self._is_over = False

    def _begin(self) -> None:
        self._players: dict[object, Player] = {}  # Each that `suggest` was asked for.
        self._rosters: dict[int, tuple[Player, Roster]] = {}  # For each of them, by its id.
        self._me, self._against = 1, list[str]()  # For the heading of a record.

    def _begin_history(self) -> None:
        self._start: bytes = self._room.tobytes()
        self._moves: list[Cards] = []
        self._notes: dict[int, list[Any]] = {}  # After so many moves, if the last changed them.

    def _go_on_from(self, record: GameRecord) -> None:
        if not record.is_full:
            raise InputError(
                "This record holds only what one seat saw. A game can go on only from a full one, "
                "with every hand and the stock."
            )
        course = replayed(record, to_my_turn=False).course
        self._rules, self._me, self._against = course.rules, record.me, record.against
        self.seed, self.deal = record.seed or 0, record.deal
        self._hold(state.GameState.array(1))
        self._put(course.start)
        self._begin_history()
        self._put(course.now)
        self._moves += course.moves

    def _put(self, position: state.GameState) -> None:
        self._room[0] = position
        self._is_over = View(self._game).is_over
        self._after.clear()

    def _hold(self, room: Any) -> None:
        self._room, self._game, self._address = room, room[0], room.ctypes.data
        self._after: dict[Cards, Any] = {}  # The game as each suggested move would leave it.

    @property
    def is_over(self) -> bool:
        return self._is_over

    @property
    def seat(self) -> int | None:
        """Whose turn it is, counting from 1."""
        return None if self._is_over else int(self._game.turn)

    @property
    def decision(self) -> str | None:
        """Which is due: `lead`, `defend`, `throw_in` or `pass_on`."""
        return None if self._is_over else state.DECISIONS[self._game.phase]

    @property
    def view(self) -> View:
        """What the player to move sees. It stays as it is when the game goes on."""
        return View(copy_of(self._room[0]))

    @property
    def hands(self) -> list[Cards]:
        """Every hand, seat 1's first."""
        return list(self._game.hands[1 : self._game.setup.players + 1].tolist())

    @property
    def losses(self) -> list[float] | None:
        """Each seat's loss share, seat 1's first, once the game is over."""
        view = View(self._game)
        return (
            [view.loss_share(seat + 1) for seat in range(view.players)] if self._is_over else None
        )

    @property
    def history(self) -> list[Turn]:
        """Every move so far, declines too, each with its `seat`, `decision` and `move`."""
        steps = course_of(self).steps()
        return [Turn(each.seat, View(each.before).decision, each.move) for each in steps]

    def undo(self) -> None:
        """Take back the last move, whoever made it."""
        if not self._moves:
            raise InputError("There is no move to take back.")
        self._notes.pop(len(self._moves), None)
        self._moves.pop()
        self._put(course_of(self).now)
        for name, notes in zip(_NOTES, next(reversed(self._notes.values()), ()), strict=False):
            self._room[name] = notes

    def record(self, seat: int | None = None) -> str:
        """The game as text: in full, or only what one `seat` saw."""
        course = course_of(self)
        if seat is None:
            return full_record(course, self._me, self._against, self.seed, self.deal)
        seat = whole_number(seat, "seat", 1, course.setting.players)
        return seats_record(course, seat, self._against if seat == self._me else ())

    def legal_moves(self) -> list[Cards]:
        return moves_at(self._address).tolist()  # type: ignore[no-any-return]

    def play(self, move: Cards | str | Sequence[str]) -> None:
        """Make a move: a set of cards, or text, in which a defence need only name its covers.

        An illegal one raises `InputError`, and changes nothing.
        """
        self._refuse_if_over()
        if type(move) is int:
            self._play(move)
        elif isinstance(move, str | list | tuple):
            self._play_text(move if isinstance(move, str) else " ".join(map(str, move)))
        elif isinstance(move, SupportsIndex) and not np.ndim(cast(Any, move)):
            self._play(index(move))
        else:
            raise InputError(f"A move is a set of cards or text, not {quoted(move)}.")

    def _play_text(self, text: str) -> None:
        view = View(self._game)
        if is_defence_before_its_turn(view, text):
            trial = self.copy()
            trial._play(NOTHING)
            trial._play_text(text)  # Any refusal comes before this game is changed.
            self._play(NOTHING)
        self._play(read_move(view, text))

    def _play(self, cards: Cards) -> None:
        if self._after and cards in self._after:
            self._room[:] = self._after[cards]
            self._is_over = View(self._game).is_over
            self._notes[len(self._moves) + 1] = [self._room[name].copy() for name in _NOTES]
        elif cards & ~ALL_CARDS or (status := step(self._address, cards)) == REFUSED:
            rule = broken_rule(View(self._game), cards, self._rules)
            raise InputError(f"That is not allowed: {rule}.")
        else:
            self._is_over = status == ENDED
        self._moves.append(cards)
        self._after.clear()

    def suggest(self, strategy: Bot = "master") -> Cards:
        """What a strategy would play. Its notes and random numbers go on if you then play that."""
        self._refuse_if_over()
        player, room = self._player(strategy), self._room.copy()
        trial = room[0]
        seat_player(trial, trial.turn, 0, self._roster(player).addresses[0])
        trial.closures[state.GAME_OVER] = 0  # A suggested move ends no game.
        try:
            move = take_turn(trial)
        except Exception as error:
            raise StrategyError(fault_in_words(error, trial, self._rules, player)) from None
        if any((room[name] != self._room[name]).any() for name in _NOTES):
            room["closures"] = room["player_data"] = 0  # A game holds no address.
            self._after[move] = room
        return move

    def loss_chance(self) -> float:
        """The loss share that `master` expects for the seat to move, from what that seat sees."""
        self._refuse_if_over()
        return loss_chance(self._game, masters_choices(self._game))

    def copy(self) -> Self:
        """An independent game in the same position."""
        other = copy.copy(self)
        other._players, other._rosters = self._players, self._rosters
        return other

    def __getstate__(self) -> dict[str, Any]:
        """Copies and pickles must not keep the address of this game's memory, or its players."""
        left_out = ("_game", "_address", "_after", "_players", "_rosters")
        return {name: value for name, value in vars(self).items() if name not in left_out}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(stored, _players={}, _rosters={})
        if self._room.dtype != state.GameState.dtype():  # Compiled code would misread it.
            raise InputError("Another release pickled this game. Keep games with record() instead.")
        self._hold(self._room.copy())
        self._moves, self._notes = self._moves.copy(), self._notes.copy()

    def _roster(self, player: Player) -> Roster:
        if id(player) not in self._rosters:
            self._rosters[id(player)] = player, Roster([player], setting_of(self))
        return self._rosters[id(player)][1]

    def _refuse_if_over(self) -> None:
        if self._is_over:
            raise InputError("The game is over.")

    def _player(self, strategy: Any) -> Player:
        if isinstance(strategy, str) and strategy.partition(":")[0] in built_in():
            return _built_in(strategy)
        name = strategy if isinstance(strategy, str | PathLike | Strategy | Player) else None
        player = self._players.get(name)
        if player is None or name is None or player.has_changed():
            self._rosters.pop(id(player), None)
            with collecting_warnings(_warnings_given):
                player = self._players[name] = parsing.read_strategy(strategy, "strategy")
            if player is not strategy:
                weakref.finalize(self, player.release)
        return player

    def __repr__(self) -> str:
        return described(self._game, self._rules)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


def described(game: state.GameState, rules: Rules) -> str:
    """With every hand."""
    view = View(game)
    seats = range(1, view.players + 1)
    trumps, *task = describe(Sight.of(view)._replace(hand=NOTHING, discards=NOTHING, others=()))
    lines = [
        f"{rules.name}, bout {game.bouts + (not view.is_over)}. {trumps}",
        *(f"Seat {n}: {card_names(int(game.hands[n])) if view.is_in(n) else 'out'}" for n in seats),
    ]
    if not view.is_over:
        lines += task
    elif fools := [seat for seat in seats if view.loss_share(seat) == 1]:
        lines.append(f"Seats {joined(fools)} lose" if fools[1:] else f"Seat {fools[0]} is the fool")
    else:
        lines.append(f"It ends in a {state.ENDS[game.end]}")
    return printable("\n".join(lines))


def game_from(record: GameRecord) -> Game:
    game = Game.__new__(Game)
    game._begin()
    game._go_on_from(record)
    return game


def course_of(game: Game) -> Course:
    start = np.frombuffer(game._start, game._room.dtype)[0]
    return Course.of(game._rules, start, game._moves)


def set_record_heading(game: Game, me: int, against: Sequence[str]) -> None:
    """Say in the game's record whose game it is."""
    game._me, game._against = me, list(against)


def setting_of(game: Game) -> Setting:
    setup = game._game.setup
    return Setting(game._rules, int(setup.deck_size), int(setup.players))


def _is_a_list(value: object) -> bool:
    is_number = isinstance(value, np.ndarray) and not value.ndim
    return isinstance(value, Collection) and not (is_number or isinstance(value, str | Mapping))


def _setting(variant: Any, deck: int, players: int | None) -> tuple[Rules, Setup]:
    is_preset = isinstance(variant, str) and variant.partition(":")[0] in PRESETS
    is_plain = is_preset and type(deck) is int and (players is None or type(players) is int)
    return (_known_setting if is_plain else _read_setting)(variant, deck, players)


def _read_setting(variant: Any, deck: int, players: int | None) -> tuple[Rules, Setup]:
    variants = parsing.read_variants(variant, "variant")
    counts = (
        usual_players(variants) if players is None else parsing.read_players(players, "players")
    )
    rules, cards, seats = (
        Grid(variants, parsing.read_decks(deck, "deck"), counts).checked().only_setting("Game")
    )
    return rules, rules.setup(cards, seats)


# Reading names takes longer than a game. A file may change, so only built-in names are kept.
_known_setting = lru_cache(maxsize=64)(_read_setting)


@lru_cache(maxsize=64)
def _built_in(name: str) -> Player:
    return parsing.read_strategy(name, "strategy")
