"""Many games, each stepped an action at a time by compiled code."""

import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

from durak.rl.actions import ACTIONS, UNFINISHED_MOVE, Draft, add_action, allowed_actions
from durak.rl.observations import SIZE, mark, write_observation
from simulator.errors import InputError, StrategyError, quoted
from simulator.game.dealing import deal_hands, shuffle
from simulator.game.positions import play_move
from simulator.game.rng import SEATING, derive
from simulator.game.setting import Setting
from simulator.game.state import LOSS_UNIT, UNFINISHED, GameState
from simulator.native.compiling import compilable, inlined, kernel
from simulator.native.facade import record_pointer
from simulator.native.primitives import high_product
from simulator.native.records import Array, Record
from simulator.native.vectors import pointer_maker
from simulator.players.faults import fault_in_words
from simulator.players.player import Player
from simulator.players.roster import Roster, ask_player, tell_the_end

Observation = dict[str, Array]

EVERY_SEAT = 0  # In place of the learner's seat, when there are no opponents.


class Episode(Record):
    seed: int
    learner: int
    allowed: int  # The actions that may come next.
    is_opponents_turn: int  # Only while one thinks, so that a fault can be traced to its game.
    draft: Draft
    game: GameState


_episode_at, _bytes_at = record_pointer(Episode), pointer_maker(np.int8)
_STRIDE = Episode.dtype().itemsize


class Episodes:
    def __init__(self, count: int, setting: Setting, opponent: Player | None) -> None:
        self.setting, self._opponent, self.all = setting, opponent, np.arange(count)
        self._episodes = Episode.array(count)
        self._episodes["game"]["setup"] = setting.rules.setup(setting.deck, setting.players)
        self._take_addresses()

    def _take_addresses(self) -> None:
        """They hold in this process and for this copy alone."""
        self._address, games = self._episodes.ctypes.data, self._episodes["game"]
        if self._opponent:
            self._roster = Roster([self._opponent], self.setting)
            (opponent,) = self._roster.addresses
            games["closures"], games["player_data"] = (
                opponent.closures[:, None],
                opponent.player_data,
            )
            weakref.finalize(self, self._opponent.release)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_roster"}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(stored, _episodes=stored["_episodes"].copy())
        self._take_addresses()

    def close(self) -> None:
        if self._opponent:
            self._opponent.release()

    def game(self, number: int) -> GameState:
        game: GameState = self._episodes[number].game
        return game

    def learner(self, number: int) -> int:
        return int(self._episodes[number].learner)

    def seed(self, number: int, seed: int) -> None:
        """Its next game is that seed's first deal."""
        self._episodes[number].seed, self._episodes[number].game.deal = seed, 0

    def deal(self, numbers: Array) -> None:
        try:
            _deal(self._address, numbers, self._opponent is not None)
        except Exception as error:
            raise self._blamed(error) from None

    def act(self, actions: Any) -> tuple[Array, Array]:
        """Each learner's reward, and whether each game is over. A refusal changes no game."""
        given, count = np.asarray(actions), len(self.all)
        if given.dtype.kind not in "iu" or given.size != count:
            wanted = "a whole number" if count == 1 else f"{count:,} whole numbers"
            raise InputError(f"step takes {wanted} from 0 to {ACTIONS - 1}, not {quoted(actions)}.")
        given, fair = given.astype(np.int64).ravel(), self.setting.fair_loss
        rewards, are_over = np.zeros(count), np.zeros(count, np.bool_)
        try:
            refused = _act(self._address, given, fair, rewards, are_over)
        except Exception as error:
            raise self._blamed(error) from None
        if refused >= 0:
            raise InputError(self._refusal(refused, int(given[refused])))
        return rewards, are_over

    def observe(self, numbers: Array, seat: int = 0) -> Observation:
        """As the learner sees each game, or else this seat."""
        rows, masks = (np.zeros((len(numbers), size), np.int8) for size in (SIZE, ACTIONS))
        _observe(self._address, numbers, seat, rows, masks)
        return {"observation": rows, "action_mask": masks}

    def masks(self) -> Array:
        return np.asarray(self._episodes["allowed"][:, None] >> np.arange(ACTIONS) & 1, np.bool_)

    def _refusal(self, number: int, action: int) -> str:
        allowed = np.flatnonzero(self.masks()[number]).tolist()
        where = f" in game {number}" * (len(self.all) > 1)
        if not allowed:
            return f"No game is in play{where}. Call reset first."
        return f"Action {action} is not allowed{where}. The action mask allows {allowed}."

    def _blamed(self, error: Exception) -> Exception:
        thinking = np.flatnonzero(self._episodes["is_opponents_turn"])
        if not (self._opponent and len(thinking)):
            return error
        episode = self._episodes[thinking[0]]
        # Some games have been stepped and others not, so all need a reset.
        self._episodes["is_opponents_turn"] = self._episodes["allowed"] = 0
        return StrategyError(
            fault_in_words(error, episode.game, self.setting.rules, self._opponent)
        )


def rows_of(batch: Observation) -> Sequence[Observation]:
    return [
        {"observation": row, "action_mask": mask}
        for row, mask in zip(batch["observation"], batch["action_mask"], strict=True)
    ]


@kernel
def _deal(address: int, numbers: Array, has_opponents: bool) -> None:
    for number in numbers:
        episode = _episode_at(address + number * _STRIDE)
        game, draft = episode.game, episode.draft
        draft.picked = draft.answered = draft.covered = episode.allowed = 0
        while not episode.allowed:  # A game can end before the learner has had a turn.
            shuffle(game, episode.seed, game.deal + 1)
            deal_hands(game)
            game.arm += 1  # By this, an outside program tells a repeated deal for a new game.
            if has_opponents:
                episode.learner = 1 + high_product(
                    derive(game.deal_key, SEATING), game.setup.players
                )
            _play_to_the_learner(episode)


@kernel
def _act(address: int, actions: Array, fair_loss: float, rewards: Array, are_over: Array) -> int:
    """Returns the number of a game whose action is not allowed, or else -1."""
    for number, action in enumerate(actions):
        allowed = _episode_at(address + number * _STRIDE).allowed
        if not (0 <= action < ACTIONS and allowed >> action & 1):
            return number
    for number, action in enumerate(actions):
        episode = _episode_at(address + number * _STRIDE)
        game = episode.game
        move = add_action(game, episode.draft, action)
        if move != UNFINISHED_MOVE:
            play_move(game, move)
        _play_to_the_learner(episode)
        if game.end != UNFINISHED:
            rewards[number] = fair_loss - game.losses[episode.learner] / LOSS_UNIT
            are_over[number] = True
    return -1


@compilable
def _play_to_the_learner(episode: Episode) -> None:
    game = episode.game
    episode.is_opponents_turn = 1
    while game.end == UNFINISHED and episode.learner != EVERY_SEAT and episode.learner != game.turn:
        play_move(game, ask_player(game))
    episode.is_opponents_turn = episode.allowed = 0
    if game.end == UNFINISHED:
        episode.allowed = allowed_actions(game, episode.draft)
    else:
        tell_the_end(game)


@kernel
def _observe(address: int, numbers: Array, seat: int, rows: Array, masks: Array) -> None:
    for place, number in enumerate(numbers):
        episode = _episode_at(address + number * _STRIDE)
        observer = seat or episode.learner
        write_observation(episode.game, episode.draft, observer, _row(rows, place))
        if observer == episode.game.turn:
            mark(_row(masks, place), 0, episode.allowed)


@inlined
def _row(rows: Array, place: int) -> Any:
    return _bytes_at(rows.ctypes.data + place * rows.shape[1])


@kernel
def observe_draft(game: GameState, draft: Draft, row: Array, mask: Array) -> None:
    """For the seat whose turn it is, in a game that is no episode."""
    write_observation(game, draft, int(game.turn), _bytes_at(row.ctypes.data))
    mark(_bytes_at(mask.ctypes.data), 0, allowed_actions(game, draft))
