"""A policy that was trained in an environment, as a strategy."""

from inspect import signature
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native


class _Agent:
    """Takes what an environment shows, and gives the actions that the environment would play."""

    def __init__(self, policy: Any, size: int) -> None:
        self.policy = policy
        self.size = size
        self.takes_masks = (
            hasattr(policy, "predict") and "action_masks" in signature(policy.predict).parameters
        )

    def _ask(self, seen: NDArray[np.float32], masks: NDArray[np.bool_]) -> Any:
        if not hasattr(self.policy, "predict"):
            return self.policy(seen, masks)
        more = {"action_masks": masks} if self.takes_masks else {}
        return self.policy.predict(seen, deterministic=True, **more)[0]

    def __call__(self, seen: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.intp]:
        if seen.shape[1] != self.size:
            raise _native.InputError(
                f"the policy was trained to see {self.size} numbers, and this game has {seen.shape[1]}; "
                "play it with as many players and pieces as its environment had, and in the same game"
            )
        answer = np.asarray(self._ask(seen, masks.copy()))
        if answer.shape == masks.shape:
            # Scores that are all minus infinity, or not numbers, fall to the last line.
            answer = np.where(masks, answer, -np.inf).argmax(axis=1)
        if answer.shape != (len(seen),) or answer.dtype.kind not in "iu":
            raise _native.LudoError(
                f"the policy must give {len(seen)} whole actions, or scores of shape {masks.shape}, "
                f"not {answer.dtype} of shape {answer.shape}"
            )
        is_legal = (masks & (np.arange(masks.shape[1]) == answer[:, None])).any(axis=1)
        return np.where(is_legal, answer.astype(np.intp), masks.argmax(axis=1))


class Observed:
    """What every environment can say of its observations."""

    _arena: _native.Arena

    @property
    def feature_scales(self) -> NDArray[np.float32]:
        """What each feature is multiplied by, before it is clipped to the range from -1 to 1."""
        return np.array(self._arena.feature_scales(), np.float32)

    def as_strategy(self, policy: Any, name: str = "agent") -> _native.Strategy:
        """A policy that was trained here, as a strategy that is shown the same observations.

        `policy` has Stable-Baselines3's `predict`, or is a function of a batch of observations and their
        action masks that gives an action, or a score for each action, for each. In place of an illegal action
        the first legal one is played.
        """
        if not hasattr(policy, "predict") and not callable(policy):
            raise _native.InputError(f"{policy!r} is no policy; give a model with `predict`, or a function")
        agent = _Agent(policy, self._arena.observe()[0].shape[1])
        return _native.Strategy._observing(name, agent, self._arena.features())
