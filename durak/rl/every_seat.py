"""The PettingZoo environment, in which each seat is an agent."""

from typing import Any

from gymnasium.spaces import Space
from pettingzoo import AECEnv

from durak.rl.conventions import action_space, metadata, observation_space, rendered, reseed
from durak.rl.episodes import Episodes, Observation, rows_of
from simulator.game.view import View


class EverySeatEnv(AECEnv):  # type: ignore[misc]
    """All agents stay until the game ends, since a loss share is not known before that."""

    metadata = metadata(is_parallelizable=False)

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        super().__init__()
        self._episodes, self.render_mode = episodes, render_mode
        self.possible_agents = [f"player_{n}" for n in range(episodes.setting.players)]
        self.observation_spaces = {agent: observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        reseed(self._episodes, 0, seed)
        self._episodes.deal(self._episodes.all)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._pass_the_turn()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent) + 1
        return rows_of(self._episodes.observe(self._episodes.all, seat))[0]

    def step(self, action: int | None) -> None:
        view = View(self._episodes.game(0))
        if view.is_over and self.agents:
            self._was_dead_step(action)
            return
        self._episodes.act(action)
        if view.is_over:
            fair = self._episodes.setting.fair_loss
            self.rewards = {
                a: fair - view.loss_share(seat) for seat, a in enumerate(self.agents, 1)
            }
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._pass_the_turn()

    def _pass_the_turn(self) -> None:
        view = View(self._episodes.game(0))
        self.agent_selection = self.agents[0 if view.is_over else view.seat - 1]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return rendered(self._episodes, 0, self.render_mode)

    def close(self) -> None:
        """It holds nothing but memory."""
