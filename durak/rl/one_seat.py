"""The Gymnasium environments, in which the learner has one seat among copies of a strategy."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from gymnasium import Env
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from durak.inputs.parsing import fresh_seed
from durak.rl.conventions import action_space, metadata, observation_space, rendered, reseed
from durak.rl.episodes import Episodes, Observation, rows_of
from simulator.errors import InputError
from simulator.native.records import Array

Info = dict[str, Any]


class OneSeatEnv(Env[Observation, int]):
    metadata = metadata()

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        self._episodes, self.render_mode = episodes, render_mode
        self.observation_space, self.action_space = observation_space(), action_space()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=reseed(self._episodes, 0, seed))
        self._episodes.deal(self._episodes.all)
        return self._observation(), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        (reward,), (is_over,) = self._episodes.act(action)
        return self._observation(), float(reward), bool(is_over), False, {}

    def action_masks(self) -> Array:
        mask: Array = self._episodes.masks()[0]
        return mask

    def render(self) -> Any:
        return rendered(self._episodes, 0, self.render_mode)

    def close(self) -> None:
        self._episodes.close()

    def _observation(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return rows_of(self._episodes.observe(self._episodes.all))[0]


class OneSeatVectorEnv(VectorEnv[Observation, Array, Array]):
    metadata = metadata(autoreset_mode=AutoresetMode.SAME_STEP)

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        self._episodes, self.render_mode, self.num_envs = episodes, render_mode, len(episodes.all)
        self.single_observation_space, self.single_action_space = (
            observation_space(),
            action_space(),
        )
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Game n gets `seed + n`, or its own from a list. `options` may have a `reset_mask`."""
        seeds, fresh = self._seeds(seed), fresh_seed()
        mask = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs))
        if mask.shape != (self.num_envs,) or not np.isin(mask, (0, 1)).all():
            raise InputError(f"reset_mask takes {self.num_envs:,} truth values, one for each game.")
        numbers = np.flatnonzero(mask)
        new_seeds = {n: reseed(self._episodes, n, seeds[n], fresh + n) for n in numbers.tolist()}
        super().reset(seed=new_seeds.get(0))
        self._episodes.deal(numbers)
        return self._observation(), {}

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        if seed is None or isinstance(seed, int | np.integer):
            return [None if seed is None else int(seed) + n for n in range(self.num_envs)]
        if np.shape(seed) != (self.num_envs,):
            raise InputError(f"seed takes a whole number, or a list of {self.num_envs:,}.")
        return cast(Sequence[int | None], seed)

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Info]:
        rewards, are_over = self._episodes.act(actions)
        info: Info = {}
        if len(ended := np.flatnonzero(are_over)):
            last = np.full(self.num_envs, None)
            last[ended] = rows_of(self._episodes.observe(ended))
            info = {"final_obs": last, "final_info": {}}
            info |= {f"_{name}": are_over.copy() for name in info}
            self._episodes.deal(ended)
        return self._observation(), rewards, are_over, np.zeros_like(are_over), info

    def action_masks(self) -> Array:
        return self._episodes.masks()

    def render(self) -> Any:
        frames = tuple(rendered(self._episodes, n, self.render_mode) for n in range(self.num_envs))
        return frames if self.render_mode == "ansi" else None

    def close_extras(self, **options: Any) -> None:
        self._episodes.close()

    def _observation(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._episodes.observe(self._episodes.all)
