"""What the three environments share: spaces, seeds and rendering."""

from typing import Any

import numpy as np
from gymnasium import spaces

from durak.games.game import described
from durak.inputs.parsing import MAX_SEED, fresh_seed
from durak.rl.actions import ACTIONS
from durak.rl.episodes import Episodes
from durak.rl.observations import FIELDS, VERSION
from simulator.files import whole_number


def metadata(**more: object) -> dict[str, Any]:
    return {
        "name": f"durak_v{VERSION}",
        "observation_version": VERSION,
        "render_modes": ["ansi", "human"],
        "render_fps": 1,
        **more,
    }


def observation_space() -> spaces.Space[Any]:
    sizes, highest = zip(*FIELDS.values(), strict=True)
    return spaces.Dict(
        observation=spaces.Box(0, np.repeat(highest, sizes), dtype=np.int8),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )


def action_space() -> "spaces.Discrete[Any]":
    return spaces.Discrete(ACTIONS)


def reseed(episodes: Episodes, number: int, seed: object, fresh: int | None = None) -> int | None:
    """Returns any new seed. Without one, a game that has had one goes on to its next deal."""
    if seed is None and episodes.game(number).deal:
        return None
    if seed is None:
        seed = fresh_seed() if fresh is None else fresh
    episodes.seed(number, checked := whole_number(seed, "seed", 0, MAX_SEED))
    return checked


def rendered(episodes: Episodes, number: int, mode: str | None) -> str | None:
    """It shows every hand, so it is for people and not for learners."""
    if mode is None or not episodes.game(number).deal:
        return None
    text = described(episodes.game(number), episodes.setting.rules)
    if seat := episodes.learner(number):
        text += f"\nThe learner has seat {seat}."
    if mode == "ansi":
        return text
    print(text, end="\n\n")
    return None
