"""Stable-Baselines3 trains in the vector environment as it is. It needs PyTorch: see scripts/test_sb3.sh."""

import ludolab
import numpy as np
from ludolab.sb3 import LudoVecEnv
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.vec_env import VecCheckNan, VecMonitor, VecNormalize

FEATURES = ["captures", "risk_before", "risk_after", "enters"]


def test_a_masked_agent_learns_to_beat_random_and_plays_as_a_strategy():
    env = LudoVecEnv(64, ["random"], features=FEATURES, rules="trouble")
    model = MaskablePPO("MlpPolicy", env, n_steps=64, batch_size=512, learning_rate=3e-3, seed=1).learn(
        60_000
    )
    assert len(model.ep_info_buffer) > 0
    assert (
        ludolab.run([env.as_strategy(model), "random"], 4000, rules="trouble", seed=2).players[0].ci_low > 0.5
    )
    assert 0 < evaluate_policy(model, VecMonitor(env), 64)[0] < 1


def test_unmasked_algorithms_and_wrappers_take_it():
    env = LudoVecEnv(4, max_episode_steps=5)
    for model in (
        PPO("MlpPolicy", VecNormalize(VecCheckNan(env, raise_exception=True)), n_steps=16, seed=1),
        DQN("MlpPolicy", env, learning_starts=10, buffer_size=100, seed=1),
    ):
        model.learn(64)
        assert {episode["l"] for episode in model.ep_info_buffer} == {5}
        assert ludolab.run([env.as_strategy(model), "random"], 4, players=4).games == 4


def test_a_seed_repeats_the_games_and_a_game_that_ends_keeps_its_last_observation():
    def play():
        env = LudoVecEnv(3, ["random"], rules="trouble", settings={"pieces": 2})
        env.seed(5)
        seen = [env.reset()]
        for _ in range(60):
            new, rewards, ended, infos = env.step(env.action_masks().argmax(axis=1))
            assert [("terminal_observation" in info) for info in infos] == list(ended)
            assert not any(info["TimeLimit.truncated"] or info["illegal"] for info in infos)
            seen += [new, *(infos[index]["terminal_observation"][None] for index in np.flatnonzero(rewards))]
        return np.concatenate(seen)

    first = play()
    assert len(first) > 3 * 61 and (first == play()).all()
