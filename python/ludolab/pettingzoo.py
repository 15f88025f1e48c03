"""A PettingZoo environment in which every seat is an agent."""

from collections.abc import Iterable
from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from . import _native, _render
from ._agent import Observed
from ._options import GameOptions, draw_seed, run_seed, setup_from, table_size


class LudoEnv(Observed, AECEnv[str, dict[str, NDArray[Any]], int]):
    """Agents `player_0` and up sit in seats 0 and up, and are asked only when they have a choice.

    An observation has an `observation` and an `action_mask`. The action is a move's `action`, and an
    illegal one raises an error. Each winner's reward is 1, and the others share an equal loss.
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
        setup = setup_from(options, GameOptions)
        self._arena = _native.Arena.of_agents(setup, len(self.possible_agents), list(features))
        self._is_seeded = False
        self._follow_arena()
        shape = self._arena.observe()[0].shape[1:]
        self.action_spaces = {agent: spaces.Discrete(setup.actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1.0, 1.0, shape, np.float32),
                action_mask=spaces.Box(0, 1, (setup.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def _game(self) -> _native.Game:
        return self._arena.first_game()

    def _follow_arena(self) -> None:
        self.agent_selection = self.possible_agents[self._game.seat()]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # A seed is drawn only now, so that copies of a new environment play different games.
        if seed is not None or not self._is_seeded:
            self._arena.reseed(draw_seed() if seed is None else run_seed(seed))
            self._is_seeded = True
        self._arena.restart()
        self._follow_arena()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seen, masks = self._arena.observe(self.possible_agents.index(agent))
        return {"observation": seen[0], "action_mask": masks[0].astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self._arena.has_ended_games():
            self._was_dead_step(action)
            return
        allowed = [move.action for move in self._game.moves()]
        if action is None or int(action) not in allowed:
            raise _native.InputError(
                f"action {action} is not legal in {self._game.moment()}; the action mask allows {allowed}"
            )
        self._arena.step(np.array([action], np.int64).reshape(-1))
        self._follow_arena()
        if self._arena.has_ended_games():
            self._conclude(self._game.winners())
        if self.render_mode == "human":
            self.render()

    def _conclude(self, winners: list[int]) -> None:
        if not winners:
            self.truncations = dict.fromkeys(self.agents, True)
            return
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards = dict.fromkeys(self.agents, -len(winners) / (len(self.agents) - len(winners)))
        self.rewards.update((self.agents[winner], 1.0) for winner in winners)
        self._accumulate_rewards()

    def render(self) -> Any:
        """The board, as text or as a picture."""
        boards = _render.rendered(self._arena, lambda: [self._game.board()], self.render_mode)
        return boards[0] if boards else None

    def close(self) -> None:
        """There is nothing to release."""


def env(players: int = 4, **options: Any) -> AECEnv[str, dict[str, NDArray[Any]], int]:
    """A `LudoEnv` that also checks the order of calls."""
    return OrderEnforcingWrapper(LudoEnv(players, **options))
