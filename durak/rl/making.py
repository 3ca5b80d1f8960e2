"""`durak.env` and `durak.vector_env`."""

from importlib.util import find_spec
from typing import Any

from durak.games.game import Game, setting_of
from durak.inputs import parsing
from durak.inputs.parsing import Bot, Variant
from durak.rl.episodes import Episodes
from durak.runs.learned import warn_if_far_from_home
from simulator.errors import InputError, quoted
from simulator.files import whole_number

MOST_GAMES = 16_384


def env(
    variant: Variant = "classic",
    players: int | None = None,
    deck: int = 36,
    *,
    against: Bot | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment, with an agent for each seat.

    With `against`, that strategy plays all seats but one, and it is a `gymnasium.Env`.
    """
    episodes = _episodes(1, variant, players, deck, against, render_mode)
    from durak.rl.every_seat import EverySeatEnv
    from durak.rl.one_seat import OneSeatEnv

    return (EverySeatEnv if against is None else OneSeatEnv)(episodes, render_mode)


def vector_env(
    n: int,
    against: Bot = "pairs",
    variant: Variant = "classic",
    players: int | None = None,
    deck: int = 36,
    *,
    render_mode: str | None = None,
) -> Any:
    """`n` games `against` a strategy, as a Gymnasium vector environment that resets itself."""
    if against is None:
        raise InputError("vector_env needs a strategy to play against.")
    count = whole_number(n, "n", 1, MOST_GAMES)
    episodes = _episodes(count, variant, players, deck, against, render_mode)
    from durak.rl.one_seat import OneSeatVectorEnv

    return OneSeatVectorEnv(episodes, render_mode)


def _episodes(
    count: int,
    variant: Variant,
    players: int | None,
    deck: int,
    against: Bot | None,
    render_mode: object,
) -> Episodes:
    if not all(map(find_spec, ("gymnasium", "pettingzoo"))):
        raise InputError(
            'Environments need the rl extra: run pip install -e ".[rl]" in your clone.'
        )
    if render_mode not in (None, "ansi", "human"):
        raise InputError(f"render_mode is 'ansi', 'human' or None, not {quoted(render_mode)}.")
    setting = setting_of(Game(variant, players, deck, seed=0))
    opponent = None if against is None else parsing.read_strategy(against, "against")
    if opponent and opponent.follows_moves and count > 1:
        raise InputError("An outside program plays one game at a time, so use durak.env with it.")
    warn_if_far_from_home([opponent] if opponent else [], [setting])
    return Episodes(count, setting, opponent)
