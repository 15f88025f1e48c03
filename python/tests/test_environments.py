"""The environments for reinforcement learning."""

import runpy
from pathlib import Path

import gymnasium
import ludolab
import ludolab.gymnasium
import ludolab.pettingzoo
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

OPTIONS = [{}, {"rules": "danish", "settings": {"pieces": 3}, "features": ludolab.FEATURES}]


@pytest.mark.filterwarnings("ignore::UserWarning")  # It advises against its own way of giving masks.
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("options", OPTIONS)
def test_pettingzoos_own_tests_pass(players, options):
    api_test(ludolab.pettingzoo.env(players, **options), num_cycles=500)
    seed_test(lambda: ludolab.pettingzoo.env(players, **options))
    render_test(lambda render_mode=None: ludolab.pettingzoo.env(players, render_mode=render_mode, **options))


def test_pettingzoo_asks_only_about_choices_and_rewards_the_winner():
    env, rewards = ludolab.pettingzoo.env(3), {}
    env.reset(seed=1)
    with pytest.raises(ludolab.InputError, match="action mask allows"):
        env.step(int(env.last()[0]["action_mask"].argmin()))
    for agent in env.agent_iter():
        seen, rewards[agent], terminated, _, _ = env.last()
        assert terminated or seen["action_mask"].sum() > 1
        if terminated:
            assert (seen["observation"][:4] == 1).all() == (rewards[agent] == 1)
        env.step(None if terminated else int(seen["action_mask"].argmax()))
    assert sorted(rewards.values()) == [-0.5, -0.5, 1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", OPTIONS)
def test_gymnasiums_checker_passes(options):
    check_env(gymnasium.make("Ludo-v0", opponents=["chaser", "champion"], **options).unwrapped)


def lead(seen, mask):
    return np.where(mask, seen[..., :4], -1).argmax(axis=-1)


def test_episodes_are_the_games_of_a_run():
    env, wins = ludolab.gymnasium.LudoEnv(["chaser", "random"], rules="indian"), 0
    for episode in range(300):
        (seen, info), terminated = env.reset(seed=None if episode else 4), False
        while not terminated:
            assert info["action_mask"].sum() > 1
            seen, reward, terminated, _, info = env.step(lead(seen, info["action_mask"]))
            assert not info["illegal"]
        wins += reward
    assert (
        wins == ludolab.run(["fast", "chaser", "random"], games=300, seed=4, rules="indian").players[0].wins
    )


def test_the_vector_form_resets_by_itself_and_wins_as_often():
    env = gymnasium.make_vec("Ludo-v0", 500, render_mode="ansi")
    assert isinstance(env, ludolab.gymnasium.LudoVectorEnv)
    (seen, info), ended, wins, games = env.reset(seed=1), np.zeros(500, bool), 0, 0
    for _ in range(2000):
        seen, rewards, terminated, truncated, info = env.step(lead(seen, info["action_mask"]))
        assert not (ended & terminated).any() and not truncated.any() and not info["illegal"].any()
        assert (info["action_mask"].any(axis=1) != terminated).all()
        ended, wins, games = terminated, wins + rewards.sum(), games + terminated.sum()
    assert env.observation_space.contains(seen) and "the agent is" in env.render()[499]
    expected = ludolab.run(["fast", "random", "random", "random"], games=200_000, seed=2).players[0].win_rate
    assert wins / games == pytest.approx(expected, abs=0.01)


def test_rules_without_choices_are_refused():
    for make in (ludolab.gymnasium.LudoEnv, ludolab.pettingzoo.env):
        with pytest.raises(ludolab.InputError, match="two pieces"):
            make(settings={"pieces": 1})


def test_the_example_agent_beats_the_fair_share():
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/train_agent.py"))
    agent = example["as_strategy"](example["train"](steps=400))
    assert ludolab.run([agent, "random", "random", "random"], games=2400, seed=2).players[0].ci_low > 0.25
