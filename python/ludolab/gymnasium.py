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
from ._agent import Observed
from ._options import GameOptions, run_seed, setup_from
from ._strategies import StrategyLike, load_all

Observation = NDArray[np.float32]
Flags = NDArray[np.bool_]

_OPPONENTS = ("builtin:random",) * 3
_METADATA = {"render_modes": _render.MODES, "render_fps": 4}


def _step_limit(steps: int | None) -> int | None:
    # `gymnasium.make` takes -1 for no limit.
    if steps is None or steps == -1:
        return None
    if not isinstance(steps, int | np.integer) or not 1 <= steps < 2**32:
        raise _native.InputError(f"`max_episode_steps` must be a whole number from 1 to 4e9, not {steps!r}")
    return steps


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        known = ", ".join(each.value for each in AutoresetMode)
        raise _native.InputError(f"unknown autoreset mode {mode!r}; choose from: {known}") from None


def _reset_mask(options: dict[str, Any] | None, size: int) -> Flags:
    if not options or "reset_mask" not in options:
        return np.ones(size, bool)
    mask = np.array(options["reset_mask"])
    if mask.dtype != bool or mask.shape != (size,) or not mask.any():
        raise _native.InputError(f"`reset_mask` must be {size} booleans, one or more True, not {mask!r}")
    return mask


def _info(present: Flags, **entries: Any) -> dict[str, Any]:
    """Gymnasium wants beside each entry a mask of the games that have it."""
    return entries | {f"_{key}": present.copy() for key in entries}


class _Tables:
    """What the two environments share: `size` games, and their spaces."""

    def __init__(
        self,
        size: int,
        opponents: Iterable[StrategyLike],
        features: Iterable[str],
        options: GameOptions,
        step_limit: int | None = None,
    ) -> None:
        setup = setup_from(options, GameOptions)
        self.arena = _native.Arena(setup, load_all(opponents), list(features), max(size, 0), step_limit)
        self.observation_space = spaces.Box(-1.0, 1.0, self.arena.observe()[0].shape[1:], np.float32)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(setup.actions)
        self._generator: np.random.Generator | None = None

    def follow(self, generator: np.random.Generator, seed: int | None) -> None:
        """Begins a new run if `np_random` is new. Gymnasium gives the seed of one that was assigned as -1."""
        if generator is self._generator:
            return
        if seed is None or seed < 0:
            seed = int(generator.integers(2**63))
        self.arena.reseed(run_seed(seed))
        self._generator = generator


class LudoEnv(Observed, gymnasium.Env[Observation, np.int64]):
    """One game after another, against one to five `opponents`, in every seat in turn.

    A step is a choice: throws without one are played automatically. The action is a move's `action`,
    which in Ludo without a hand is the index of a piece, and `info["action_mask"]` marks the legal ones.
    In place of an illegal action the first legal one is played, and `info["illegal"]` is set. The reward is 1
    for winning and otherwise 0. `features` names features of each move to add to the observation.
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
        self._arena = self._tables.arena
        self.observation_space = self._tables.observation_space
        self.action_space = self._tables.action_space
        self.render_mode = _render.checked(render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._tables.follow(self.np_random, self.np_random_seed)
        self._arena.restart()
        seen, masks = self._arena.observe()
        if self.render_mode == "human":
            self.render()
        return seen[0], {"action_mask": masks[0].astype(np.int8)}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._arena.has_ended_games():
            raise gymnasium.error.ResetNeeded("the game is over; call reset()")
        arena = self._arena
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
        return np.array(self._arena.observe()[1][0])

    def render(self) -> Any:
        """The board, as text or as a picture."""
        boards = _render.rendered(self._arena, self._arena.boards, self.render_mode)
        return boards[0] if boards else None

    def close(self) -> None:
        """Ends the processes of outside bots."""
        self._arena.dismiss_bots()


class LudoVectorEnv(Observed, VectorEnv[Observation, Any, Any]):
    """`num_envs` games of `LudoEnv`, all stepped by one native call.

    By default a game that has ended is replaced on the next step, whose action for it is ignored;
    `autoreset_mode` takes Gymnasium's other two. `reset(options={"reset_mask": mask})` replaces only
    some games. A game is truncated after `max_episode_steps` of the agent's choices.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1024,
        opponents: Iterable[StrategyLike] = _OPPONENTS,
        *,
        features: Iterable[str] = (),
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[GameOptions],
    ) -> None:
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self._tables = _Tables(num_envs, opponents, features, options, _step_limit(max_episode_steps))
        self._arena = self._tables.arena
        self.num_envs = num_envs
        self.single_observation_space = self._tables.observation_space
        self.single_action_space = self._tables.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = _render.checked(render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        chosen = _reset_mask(options, self.num_envs)
        super().reset(seed=seed)
        self._tables.follow(self.np_random, self.np_random_seed)
        self._arena.restart(chosen)
        seen, masks = self._arena.observe()
        if self.render_mode == "human":
            self.render()
        return seen, _info(chosen, action_mask=masks.view(np.int8))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        arena = self._arena
        if self.autoreset_mode is AutoresetMode.DISABLED and arena.has_ended_games():
            raise gymnasium.error.ResetNeeded('a game is over; call reset(options={"reset_mask": ended})')
        won, terminated, truncated, illegal = arena.step(np.asarray(actions, np.int64).reshape(-1))
        finals = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and arena.has_ended_games():
            finals = self._replace_ended(terminated | truncated, illegal)
        seen, masks = arena.observe()
        info = _info(np.ones(self.num_envs, bool), action_mask=masks.view(np.int8), illegal=illegal)
        if self.render_mode == "human":
            self.render()
        return seen, won.astype(np.float64), terminated, truncated, info | finals

    def _replace_ended(self, ended: Flags, illegal: Flags) -> dict[str, Any]:
        """Gives the last observation and info of each."""
        seen, masks = self._arena.observe()
        final_obs = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended):
            final_obs[index] = seen[index].copy()
        final_masks = (masks & ended[:, None]).view(np.int8)
        final_info = _info(ended, action_mask=final_masks, illegal=illegal & ended)
        self._arena.restart(ended)
        return _info(ended, final_obs=final_obs, final_info=final_info)

    def action_masks(self) -> Flags:
        """The legal actions in each game."""
        return self._arena.observe()[1]

    def render(self) -> Any:
        """Each board, as text or as a picture."""
        return _render.rendered(self._arena, self._arena.boards, self.render_mode)

    def close_extras(self, **kwargs: Any) -> None:
        """Ends the processes of outside bots."""
        self._arena.dismiss_bots()


gymnasium.register(
    "Ludo-v0", entry_point=f"{__name__}:LudoEnv", vector_entry_point=f"{__name__}:LudoVectorEnv"
)
