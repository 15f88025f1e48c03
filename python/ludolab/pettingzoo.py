"""A PettingZoo environment in which every seat is an agent."""

from collections.abc import Iterable
from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from . import _native, _render
from ._options import GameOptions, setup_from, table_size


class LudoEnv(AECEnv[str, dict[str, NDArray[Any]], int]):
    """Agents `player_0` and up sit in seats 0 and up, and are asked only when they have a choice.

    An observation has an `observation` and an `action_mask`. The action is a piece's index, and an
    illegal one raises an error. The winner's reward is 1, and the others share a loss of 1.
    """

    metadata = {"name": "ludo_v0", "render_modes": _render.MODES, "is_parallelizable": False, "render_fps": 4}

    def __init__(
        self,
        players: int = 4,
        *,
        features: Iterable[str] = (),
        render_mode: str | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        super().__init__()
        self.render_mode = _render.checked(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(table_size(players))]
        self._setup = setup_from(options, GameOptions)
        self._features = list(features)
        self._arena = _native.Arena.of_agents(self._setup, len(self.possible_agents), self._features)
        self._follow_arena()
        shape = self._arena.observe()[0].shape[1:]
        pieces = self._setup.pieces
        self.action_spaces = {agent: spaces.Discrete(pieces) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1.0, 1.0, shape, np.float32),
                action_mask=spaces.Box(0, 1, (pieces,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def _follow_arena(self) -> None:
        self._game = self._arena.first_game()
        self.agent_selection = self.possible_agents[self._game.seat()]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None:
            self._arena.restart()
        else:
            setup = self._setup.with_seed(seed)
            self._arena = _native.Arena.of_agents(setup, len(self.possible_agents), self._features)
        self._follow_arena()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seen, masks = self._arena.observe(self.possible_agents.index(agent))
        return {"observation": seen[0], "action_mask": masks[0].astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self._game.is_over():
            self._was_dead_step(action)
            return
        allowed = [move.piece for move in self._game.moves()]
        if action is None or int(action) not in allowed:
            raise _native.InputError(
                f"piece {action} cannot move in position `{self._game.position()}`, "
                f"throw {self._game.die()}; the action mask allows {allowed}"
            )
        self._arena.step(np.array([action], np.int64).reshape(-1))
        self._follow_arena()
        if self._game.is_over():
            self._conclude(self._game.winner())
        if self.render_mode == "human":
            self.render()

    def _conclude(self, winner: int | None) -> None:
        if winner is None:
            self.truncations = dict.fromkeys(self.agents, True)
            return
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards = dict.fromkeys(self.agents, -1 / (len(self.agents) - 1))
        self.rewards[self.agents[winner]] = 1.0
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The board as text."""
        return _render.rendered(self._game.board(), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def env(players: int = 4, **options: Any) -> AECEnv[str, dict[str, NDArray[Any]], int]:
    """A `LudoEnv` that also checks the order of calls."""
    return OrderEnforcingWrapper(LudoEnv(players, **options))
