"""Trains a small policy by REINFORCE with action masks, and rates it against the built-ins."""

import ludolab
import numpy as np
from ludolab.gymnasium import LudoVectorEnv
from numpy.typing import NDArray

Floats = NDArray[np.float64]
FEATURES = ludolab.FEATURES


def moves_in(seen: NDArray[np.float32]) -> NDArray[np.float32]:
    """The features of each piece's move, which end each observation."""
    return seen[:, -4 * len(FEATURES) :].reshape(len(seen), 4, -1)


def train(steps: int = 1500, games: int = 1024, seed: int = 1) -> Floats:
    """Learns a weight for each feature. A move's chance is the softmax of its score."""
    env, random = LudoVectorEnv(games, features=FEATURES), np.random.default_rng(seed)
    weights = np.zeros(len(FEATURES))
    slopes = np.zeros((games, len(FEATURES)))  # of the log-chance of each game's actions so far
    seen, info = env.reset(seed=seed)
    for _ in range(steps):
        moves = moves_in(seen)
        scores = np.where(info["action_mask"], moves @ weights, -1e9)
        actions = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        slopes += moves[np.arange(games), actions] - np.einsum("gp,gpf->gf", chances, moves)

        seen, rewards, terminated, truncated, info = env.step(actions)
        ended = terminated | truncated
        weights += 0.1 * (rewards[ended] - 0.4) @ slopes[ended]
        slopes[ended] = 0
    return weights


def as_strategy(weights: Floats) -> ludolab.Strategy:
    """Plays the move with the best score."""
    return LudoVectorEnv(1, features=FEATURES).as_strategy(lambda seen, masks: moves_in(seen) @ weights)


if __name__ == "__main__":
    learnt = as_strategy(train())
    print(ludolab.run([learnt, "random"], players=4, games=12_000, seed=2))
    print(ludolab.tournament([learnt, "chaser", "textbook", "tuned"], games=2400, seed=3))
