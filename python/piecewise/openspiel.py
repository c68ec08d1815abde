"""Any game as a game of OpenSpiel."""

import re
from typing import Any

import numpy as np

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install piecewise[openspiel]") from error

from ._loading import NameOrPath, start_of
from ._native import Episode, Game, State

__all__ = ["register"]


def register(
    game: NameOrPath | State,
    name: str | None = None,
    *,
    from_mover: bool = False,
    max_steps: int = 10_000,
) -> str:
    """Registers a bundled game, a file or a state, and returns the name for `pyspiel.load_game`.

    Unless it is given, the name is like `piecewise_connect_four`. A game that is cut short after
    `max_steps` is a draw.
    """
    start = start_of(game, from_mover)
    Episode(start, max_steps=max_steps)  # A bad argument is refused now, and not at the first game.
    rules = start.game
    name = name or "piecewise_" + re.sub(r"(?<=[a-z])(?=[A-Z])", "_", rules.name).lower()
    players, kinds = len(rules.players), pyspiel.GameType
    is_zero_sum = len(rules.teams) == 2 and players % 2 == 0
    game_type = pyspiel.GameType(
        short_name=name,
        long_name=rules.name,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.DETERMINISTIC,
        information=(
            kinds.Information.IMPERFECT_INFORMATION
            if rules.has_sealed_choices
            else kinds.Information.PERFECT_INFORMATION
        ),
        utility=kinds.Utility.ZERO_SUM if is_zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=players,
        min_num_players=players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={},
    )
    info = pyspiel.GameInfo(
        num_distinct_actions=rules.action_count,
        max_chance_outcomes=0,
        num_players=players,
        min_utility=-1.0,
        max_utility=1.0,
        utility_sum=0.0 if is_zero_sum else None,
        max_game_length=max_steps,
    )

    class Registered(pyspiel.Game):
        def __init__(self, params: dict[str, Any] | None = None) -> None:
            super().__init__(game_type, info, params or {})

        def new_initial_state(self) -> "_State":
            return _State(self, Episode(start, max_steps=max_steps))

        def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
            return _Observer(rules, iig_obs_type is not None and iig_obs_type.perfect_recall)

    pyspiel.register_game(game_type, Registered)
    return name


class _State(pyspiel.State):
    def __init__(self, game: Any, episode: Episode) -> None:
        super().__init__(game)
        self.episode = episode
        # The players of the latest actions, for as long as those are sealed.
        self.secrets: list[int] = []

    def current_player(self) -> int:
        return int(pyspiel.PlayerId.TERMINAL) if self.is_terminal() else self.episode.to_move

    def is_terminal(self) -> bool:
        return self.episode.terminated or self.episode.truncated

    def returns(self) -> list[float]:
        return self.episode.rewards()

    def _legal_actions(self, player: int) -> list[int]:
        return self.episode.legal_actions()

    def _apply_action(self, action: int) -> None:
        player, was_sealed = self.episode.to_move, self._is_sealed()
        self.episode.step(action)
        self.secrets = [*self.secrets, player] if was_sealed and self._is_sealed() else []

    def _is_sealed(self) -> bool:
        return self.episode.start.game.has_sealed_choices and self.episode.state.is_sealed

    def _action_to_string(self, player: int, action: int) -> str:
        return self.episode.start.game.action_name(action, player)

    def history_for(self, player: int) -> str:
        """The actions so far, with `?` for those that are still another's secret."""
        actions = self.episode.actions
        owners = [player] * (len(actions) - len(self.secrets)) + self.secrets
        pairs = zip(actions, owners, strict=True)
        return ", ".join(str(action) if owner == player else "?" for action, owner in pairs)

    def __str__(self) -> str:
        return str(self.episode.state)


class _Observer:
    def __init__(self, game: Game, has_recall: bool) -> None:
        self.has_recall = has_recall
        self.planes = np.zeros(game.observation_shape, np.float32)
        self.tensor = None if has_recall else self.planes.reshape(-1)
        self.dict = {} if has_recall else {"observation": self.planes}

    def set_from(self, state: _State, player: int) -> None:
        state.episode.observation(player, out=self.planes)

    def string_from(self, state: _State, player: int) -> str:
        # A position holds its sealed choices.
        if self.has_recall or state.secrets:
            return state.history_for(player)
        return repr(state.episode.state)
