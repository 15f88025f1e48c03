"""Stable-Baselines3 trains in the vector environment as it is. It needs PyTorch: see scripts/test_sb3.sh."""

import gymnasium
import ludolab
import numpy as np
from ludolab.sb3 import LudoVecEnv
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv, VecCheckNan, VecMonitor, VecNormalize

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
        assert max(episode["l"] for episode in model.ep_info_buffer) == 5
        assert ludolab.run([env.as_strategy(model), "random"], 4, players=4).games == 4


def test_a_game_is_cut_short_at_the_limit_and_ends_sooner_only_when_it_is_over():
    env = LudoVecEnv(64, max_episode_steps=5)
    env.seed(1)
    env.reset()
    infos = [info for _ in range(50) for info in env.step(env.action_masks().argmax(axis=1))[3]]
    ends = [info for info in infos if "episode" in info]
    assert {info["episode"]["l"] for info in ends if info["TimeLimit.truncated"]} == {5}
    early = [info["terminal_observation"] for info in ends if info["episode"]["l"] < 5]
    # An observation begins with each seat's four pieces, which are at 1 when they are home.
    assert early and all((seen[:16].reshape(4, 4) == 1).all(axis=1).any() for seen in early)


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


def test_an_algorithm_takes_the_environment_by_its_name():
    check_env(gymnasium.make("Ludo-v0", render_mode="rgb_array").unwrapped, skip_render_check=False)
    for algorithm in (PPO, MaskablePPO):
        model = algorithm("MlpPolicy", "Ludo-v0", n_steps=256, n_epochs=1, seed=1).learn(256)
        assert len(model.ep_info_buffer) > 0
        assert model.get_env().render().shape == (480, 480, 3)


def test_make_vec_env_makes_it_here_and_in_other_processes():
    for name, kind in [("Ludo-v0", None), ("ludolab.gymnasium:Ludo-v0", SubprocVecEnv)]:
        env = make_vec_env(name, 2, seed=1, vec_env_cls=kind, env_kwargs={"opponents": ["chaser"]})
        model = MaskablePPO("MlpPolicy", env, n_steps=128, n_epochs=1, seed=1).learn(256)
        assert len(model.ep_info_buffer) > 0
        first, second = env.get_images()
        assert (first != second).any()
        env.close()


def test_its_boards_are_tiled_for_a_video():
    env = LudoVecEnv(4)
    env.reset()
    assert env.render().shape == (960, 960, 3)
