"""Any game as an AEC environment of PettingZoo."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install piecewise[pettingzoo]") from error

from ._loading import NameOrPath, start_of
from ._native import Episode, State

__all__ = ["Environment", "env"]


class Environment(AECEnv):
    """Agents are `player_0` and so on, in turn order. One may act several times in a row.

    An observation is a dictionary: `observation` has the planes on its last axis, and
    `action_mask` is all zeros but for the agent who is to act. An illegal action raises.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "piecewise",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: NameOrPath | State,
        *,
        from_mover: bool = True,
        max_steps: int = 10_000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.max_steps = max_steps
        self.episode = Episode(start_of(game, from_mover), max_steps=max_steps)
        rules = self.episode.start.game
        planes, rows, columns = rules.observation_shape
        self.possible_agents = [f"player_{index}" for index in range(len(rules.players))]
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(rules.action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (rows, columns, planes), np.float32),
                action_mask=spaces.Box(0, 1, (rules.action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins again. The rules have no chance, so the seed makes no difference."""
        self.episode = Episode(self.episode.start, max_steps=self.max_steps)
        self.agents = self.possible_agents.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._report()

    def step(self, action: SupportsIndex | None) -> None:
        if self.episode.terminated or self.episode.truncated:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} must act, since the game goes on")
        self.episode.step(action)
        self._report()
        if self.render_mode == "human":
            self.render()

    def _report(self) -> None:
        self.agent_selection = self.possible_agents[self.episode.to_move]
        self.rewards = dict(zip(self.agents, self.episode.rewards(), strict=True))
        # Only the last step has rewards, so there is nothing to add them to.
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, self.episode.terminated)
        self.truncations = dict.fromkeys(self.agents, self.episode.truncated)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        player = self.possible_agents.index(agent)
        planes = self.episode.observation(player).transpose(1, 2, 0)
        mask = self.episode.action_mask() & (player == self.episode.to_move)
        return {"observation": np.ascontiguousarray(planes), "action_mask": mask.view(np.int8)}

    def render(self) -> str | None:
        """The board as text. It is for onlookers, and shows any sealed choice."""
        if self.render_mode == "human":
            print(self.episode.state)
        return str(self.episode.state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""


def env(
    game: NameOrPath | State,
    *,
    from_mover: bool = True,
    max_steps: int = 10_000,
    render_mode: str | None = None,
) -> AECEnv:
    """An `Environment` for a bundled game, a file or a state, which keeps its own viewpoint."""
    return OrderEnforcingWrapper(
        Environment(game, from_mover=from_mover, max_steps=max_steps, render_mode=render_mode)
    )
