"""Forks, and environments in other processes."""

import gc
import multiprocessing
import os
import shlex
import sys
from functools import partial
from pathlib import Path

import ludolab
import numpy as np
import pytest
from gymnasium.vector import AsyncVectorEnv
from ludolab.gymnasium import LudoEnv, LudoVectorEnv

# It plays as `fast` does, and logs its own process and its parent for each message.
BOT = """
import json, os, sys
for line in sys.stdin:
    with open(sys.argv[1], "a") as log:
        print(os.getpid(), os.getppid(), file=log)
    asked = json.loads(line).get("decisions", [])
    moves = [max(move["from"] for move in each["moves"]) for each in asked]
    print(json.dumps({"moves": moves} if asked else {"protocol": 1, "features": []}), flush=True)
"""


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    return "cmd:" + shlex.join([sys.executable, "-S", str(tmp_path / "bot.py"), str(tmp_path / "log")])


def messages(folder: Path):
    return [tuple(map(int, line.split())) for line in (folder / "log").read_text().splitlines()]


def in_fork(work):
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    child = context.Process(target=lambda: results.put(work()))
    child.start()
    child.join()
    assert child.exitcode == 0
    return results.get()


def test_a_forked_child_has_its_own_bot_and_leaves_its_parents_alone(bot, tmp_path):
    held = [LudoVectorEnv(1, [bot])]
    held[0].reset(seed=1)

    def play():
        return [held[0].step([0])[0].tolist() for _ in range(12)]

    def play_and_let_go():
        seen = play()
        held.pop().close()
        return seen

    before = messages(tmp_path)
    (parents,) = set(before)
    in_fork(lambda: (held.clear(), gc.collect()))
    seen_by_child = in_fork(play_and_let_go)
    childs = messages(tmp_path)[len(before) :]
    assert childs and all(parent != os.getpid() for _, parent in childs)
    assert play() == seen_by_child
    assert set(messages(tmp_path)[len(before) + len(childs) :]) == {parents}


def test_a_bot_that_has_played_plays_the_same_run_after_a_fork(bot):
    loaded = ludolab.strategy(bot)

    def wins(strategy=loaded):
        return ludolab.run([strategy, "random"], games=48, seed=1, threads=1).players[0].wins

    assert wins() == in_fork(wins) == wins() == wins("fast")


@pytest.mark.parametrize("make", [LudoEnv, partial(LudoVectorEnv, 2)])
def test_closing_an_environment_ends_its_bot(make, bot, tmp_path):
    env = make([bot])
    ((pid, _),) = set(messages(tmp_path))
    assert Path(f"/proc/{pid}").exists() or sys.platform != "linux"
    env.close()
    env.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_forked_children_draw_different_seeds():
    seeds = [ludolab.Game().seed] + [in_fork(lambda: ludolab.Game().seed) for _ in range(2)]
    assert len(set(seeds)) == 3


def reinforce(env, features, steps):
    """Learns a weight for each feature, as the example does."""
    random = np.random.default_rng(1)
    weights = np.zeros(len(features))
    slopes = np.zeros((env.num_envs, len(features)))
    seen, info = env.reset(seed=1)
    for _ in range(steps):
        moves = seen[:, -4 * len(features) :].reshape(env.num_envs, 4, -1)
        scores = np.where(info["action_mask"], moves @ weights, -1e9)
        actions = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        slopes += moves[np.arange(env.num_envs), actions] - np.einsum("gp,gpf->gf", chances, moves)
        seen, rewards, terminated, truncated, info = env.step(actions)
        ended = terminated | truncated
        weights += 0.3 * (rewards[ended] - 0.6) @ slopes[ended]
        slopes[ended] = 0
    return weights


def test_an_agent_learns_the_same_through_forked_and_spawned_environments():
    features = ["captures"]  # These few games are too noisy to weigh more.
    template = LudoEnv(["random"], features=features)
    learnt = []
    for start in ("fork", "spawn"):
        env = AsyncVectorEnv([lambda: template] * 2, context=start)
        try:
            learnt.append(reinforce(env, features, steps=4000))
        finally:
            env.close()
    assert learnt[0].tolist() == learnt[1].tolist()
    weights = learnt[0] * LudoVectorEnv(1, ["random"], features=features).feature_scales
    with pytest.warns(ludolab.RoundingWarning):
        agent = ludolab.strategy(dict(zip(features, weights, strict=True)))
    assert ludolab.run([agent, "random"], games=5000, seed=2).players[0].ci_low > 0.55
