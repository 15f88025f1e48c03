"""A vector environment for Stable-Baselines3, whose interface is not Gymnasium's.

Importing this module also registers "Ludo-v0".
"""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from . import _native
from ._agent import Observed
from ._options import GameOptions
from ._strategies import StrategyLike
from .gymnasium import _OPPONENTS, LudoVectorEnv, Observation


class LudoVecEnv(Observed, VecEnv):
    """`num_envs` games of `ludolab.gymnasium.LudoEnv`, stepped by one native call.

    `PPO` and the rest take it as it is, and sb3-contrib's `MaskablePPO` finds its action masks. They are
    games of one run, so `seed` seeds them together. A game that ends has `info["episode"]`, for the log.
    """

    def __init__(
        self,
        num_envs: int = 64,
        opponents: Iterable[StrategyLike] = _OPPONENTS,
        *,
        features: Iterable[str] = (),
        max_episode_steps: int | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        self._games = LudoVectorEnv(
            num_envs,
            opponents,
            features=features,
            max_episode_steps=max_episode_steps,
            autoreset_mode=AutoresetMode.SAME_STEP,
            render_mode="rgb_array",
            **options,
        )
        self._arena = self._games._arena
        self._actions: NDArray[Any] = np.zeros(num_envs, np.int64)
        self._lengths = np.zeros(num_envs, np.int64)
        super().__init__(num_envs, self._games.single_observation_space, self._games.single_action_space)

    def reset(self) -> Observation:
        seen, _ = self._games.reset(seed=self._seeds[0])
        self._reset_seeds()
        self._reset_options()
        self._lengths[:] = 0
        return seen

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        seen, rewards, terminated, truncated, info = self._games.step(self._actions)
        ended = terminated | truncated
        self._lengths += 1
        infos: list[dict[str, Any]] = [
            {"illegal": illegal, "TimeLimit.truncated": cut}
            for illegal, cut in zip(info["illegal"].tolist(), (truncated & ~terminated).tolist(), strict=True)
        ]
        for index in np.flatnonzero(ended):
            infos[index]["terminal_observation"] = info["final_obs"][index]
            infos[index]["episode"] = {"r": float(rewards[index]), "l": int(self._lengths[index])}
        self._lengths[ended] = 0
        return seen, rewards.astype(np.float32), ended, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions in each game."""
        return self._games.action_masks()

    def get_images(self) -> Sequence[NDArray[np.uint8]]:
        """A picture of each board, as for `VecVideoRecorder`."""
        return self._arena.pictures()

    def close(self) -> None:
        """Ends the processes of outside bots."""
        self._games.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """The games share every attribute."""
        is_of_one = attr_name in ("observation_space", "action_space")
        value = getattr(self._games, f"single_{attr_name}" if is_of_one else attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """It cannot be set for only some of the games."""
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise _native.InputError(f"the games share `{attr_name}`; set it for all, with no `indices`")
        setattr(self._games, attr_name, value)

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any
    ) -> list[Any]:
        """Only `action_masks` can be asked of each game."""
        if method_name != "action_masks":
            raise AttributeError(
                f"the games have no method `{method_name}` of their own, only `action_masks`"
            )
        masks = self.action_masks()
        return [masks[index] for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        """No game has a wrapper; wrap the whole, as with `VecMonitor`."""
        return [False for _ in self._get_indices(indices)]
