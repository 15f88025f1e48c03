"""Gymnasium environments in which one agent plays against strategies.

Importing this module registers "Ludo-v0", for `gymnasium.make` and `gymnasium.make_vec`.
"""

from collections.abc import Iterable
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _native, _render
from ._options import GameOptions, setup_from
from ._strategies import StrategyLike, load_all

Observation = NDArray[np.float32]
Flags = NDArray[np.bool_]

_OPPONENTS = ("random", "random", "random")
_METADATA = {"render_modes": _render.MODES, "render_fps": 4}


class _Tables:
    """What the two environments share: `size` games, and their spaces."""

    def __init__(
        self, size: int, opponents: Iterable[StrategyLike], features: Iterable[str], options: GameOptions
    ) -> None:
        self._setup = setup_from(options, GameOptions)
        self._arguments = (load_all(opponents), list(features), max(size, 0))
        self.arena = _native.Arena(self._setup, *self._arguments)
        self.observation_space = spaces.Box(-1.0, 1.0, self.arena.observe()[0].shape[1:], np.float32)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(self._setup.pieces)

    def reset(self, seed: int | None) -> tuple[Observation, Flags]:
        if seed is None:
            self.arena.restart()
        else:
            self.arena = _native.Arena(self._setup.with_seed(seed), *self._arguments)
        return self.arena.observe()


class LudoEnv(gymnasium.Env[Observation, np.int64]):
    """One game after another, against one to three `opponents`, in every seat in turn.

    A step is a choice: throws without one are played automatically. The action is a piece's index,
    and `info["action_mask"]` marks the legal ones. In place of an illegal action the first legal one
    is played, and `info["illegal"]` is set. The reward is 1 for winning and otherwise 0. `features`
    names features of each move to add to the observation.
    """

    metadata = _METADATA

    def __init__(
        self,
        opponents: Iterable[StrategyLike] = _OPPONENTS,
        *,
        features: Iterable[str] = (),
        render_mode: str | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        self._tables = _Tables(1, opponents, features, options)
        self.observation_space = self._tables.observation_space
        self.action_space = self._tables.action_space
        self.render_mode = _render.checked(render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        seen, masks = self._tables.reset(seed)
        return seen[0], {"action_mask": masks[0].astype(np.int8)}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self.action_masks().any():
            raise gymnasium.error.ResetNeeded("the game is over; call reset()")
        arena = self._tables.arena
        won, terminated, truncated, illegal = (
            bool(flag[0]) for flag in arena.step(np.array([action], np.int64).reshape(-1))
        )
        seen, masks = arena.observe()
        info = {"action_mask": masks[0].astype(np.int8), "illegal": illegal}
        if self.render_mode == "human":
            self.render()
        return seen[0], float(won), terminated, truncated, info

    def action_masks(self) -> Flags:
        """The legal actions, under the name that sb3-contrib looks for."""
        return np.array(self._tables.arena.observe()[1][0])

    def render(self) -> Any:
        """The board as text."""
        return _render.rendered(self._tables.arena.boards()[0], self.render_mode)


class LudoVectorEnv(VectorEnv[Observation, Any, Any]):
    """`num_envs` games of `LudoEnv`, all stepped by one native call.

    A game that has ended is replaced on the next step, whose action for it is ignored.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1024,
        opponents: Iterable[StrategyLike] = _OPPONENTS,
        *,
        features: Iterable[str] = (),
        render_mode: str | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        self._tables = _Tables(num_envs, opponents, features, options)
        self.num_envs = num_envs
        self.single_observation_space = self._tables.observation_space
        self.single_action_space = self._tables.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = _render.checked(render_mode)

    @property
    def feature_scales(self) -> NDArray[np.float32]:
        """What each feature is multiplied by, before it is clipped to the range from -1 to 1."""
        return np.array(self._tables.arena.feature_scales(), np.float32)

    def _info(self, **arrays: NDArray[Any]) -> dict[str, Any]:
        """Gymnasium wants each entry marked as present in every game."""
        return arrays | {f"_{key}": np.ones(self.num_envs, bool) for key in arrays}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        seen, masks = self._tables.reset(seed)
        return seen, self._info(action_mask=masks.view(np.int8))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        arena = self._tables.arena
        won, terminated, truncated, illegal = arena.step(np.asarray(actions, np.int64).reshape(-1))
        seen, masks = arena.observe()
        info = self._info(action_mask=masks.view(np.int8), illegal=illegal)
        return seen, won.astype(np.float64), terminated, truncated, info

    def action_masks(self) -> Flags:
        """The legal actions in each game."""
        return self._tables.arena.observe()[1]

    def render(self) -> Any:
        """Each board as text."""
        return tuple(_render.rendered(board, self.render_mode) for board in self._tables.arena.boards())


gymnasium.register(
    "Ludo-v0", entry_point=f"{__name__}:LudoEnv", vector_entry_point=f"{__name__}:LudoVectorEnv"
)
