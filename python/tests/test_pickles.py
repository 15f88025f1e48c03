"""Pickles and deep copies go on as their originals do."""

import copy
import pickle
from pathlib import Path

import gymnasium
import ludolab
import ludolab.gymnasium
import ludolab.pettingzoo
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

ONE_PIECE = {"settings": {"pieces": 1}}
SMALL = {"rules": "trouble", "settings": {"pieces": 2}}


@pytest.fixture(params=["pickle", "deepcopy"])
def twin_of(request):
    return copy.deepcopy if request.param == "deepcopy" else lambda value: pickle.loads(pickle.dumps(value))


class Alternating:
    """It has state, so a copy that asked it about the past again would go astray."""

    asked = 0

    def __call__(self, decision):
        self.asked += 1
        return decision.moves[self.asked % 2]


def play_single(env, steps):
    for step in range(steps):
        result = env.step(step % 4)
        yield result, env.render()
        if result[2] or result[3]:
            yield env.reset()


def play_vector(env, steps):
    for step in range(steps):
        yield env.step(np.full(env.num_envs, step % 4)), env.render()


def play_pettingzoo(env, steps):
    for _ in range(steps):
        if not env.agents:
            env.reset()
        seen, _, terminated, truncated, _ = last = env.last()
        yield env.agent_selection, last, env.render()
        env.step(None if terminated or truncated else seen["action_mask"].argmax())


@pytest.mark.parametrize("steps_before", [0, 17, 130])
@pytest.mark.parametrize("form", ["single", "vector", "pettingzoo"])
def test_an_environment_is_copied_in_mid_game(twin_of, form, steps_before):
    options = {"rules": "indian", "features": ["captures"], "render_mode": "ansi"}
    against = {"opponents": [Alternating(), "random"], "max_episode_steps": 50, **options}
    env, play = {
        "single": (gymnasium.make("Ludo-v0", **against), play_single),
        "vector": (gymnasium.make_vec("Ludo-v0", 3, **against), play_vector),
        "pettingzoo": (ludolab.pettingzoo.env(2, **options), play_pettingzoo),
    }[form]
    env.reset(seed=1)
    list(play(env, steps_before))
    twin = twin_of(env)
    assert data_equivalence(list(play(twin, 150)), list(play(env, 150)), exact=True)


def test_moves_decisions_and_batches_are_copied(twin_of):
    game = ludolab.Game(position="y,3,9,20/y,y,0,5", die=6, seed=1)
    move = twin_of(game.moves[2])
    assert (move.piece, move.start, move.end, move.features) == (3, 20, 26, game.moves[2].features)
    assert move in set(game.moves) and move != game.moves[1]
    game.step(move)
    assert game.pieces[0] == [-1, 3, 9, 26]

    shown = {}

    def keep(decision):
        return shown.setdefault(type(decision), decision) and decision.legal[0]

    def keep_batch(batch):
        shown[type(batch)] = batch
        return batch.legal.argmax(axis=1)

    ludolab.run([keep, ludolab.batched(keep_batch)], games=4, seed=1)
    assert len(shown) == 2
    for original in shown.values():
        twin = twin_of(original)
        for field in (name for name in dir(original) if not name.startswith("_")):
            assert np.array_equal(getattr(twin, field), getattr(original, field)), field


def test_a_strategy_solved_on_the_spot_is_copied(twin_of, tmp_path):
    solution = ludolab.solve(residual=1e-2, **SMALL)
    perfect = solution.strategy.named("mine")
    played = [
        ludolab.run([each, "random"], games=300, seed=1, **SMALL) for each in (perfect, twin_of(perfect))
    ]
    assert played[0] == played[1]
    solution.strategy.save(tmp_path / "a.table")
    twin_of(solution).strategy.save(tmp_path / "b.table")
    assert (tmp_path / "a.table").read_bytes() == (tmp_path / "b.table").read_bytes()
    assert len(pickle.dumps(ludolab.strategy(tmp_path / "a.table"))) < 1000


def test_a_damaged_table_in_a_pickle_is_refused():
    pickled = bytearray(pickle.dumps(ludolab.solve(**ONE_PIECE).strategy))
    pickled[-100] ^= 1
    with pytest.raises(ludolab.InputError, match="checksum is wrong"):
        pickle.loads(pickled)


def test_pickles_of_the_release_load():
    """The file was made by release 0.1.0, with the results that it gave, and is never made again."""
    old = pickle.loads((Path(__file__).parent / "samples/0.1.0.pickle").read_bytes())
    game = old["game"]
    while not game.over:
        game.step(max(game.legal, default=None))
    assert (game.position, game.throws) == old["game_ending"]
    again = ludolab.run(old["strategies"], games=200, seed=1)
    assert [(each.strategy, each.wins) for each in again.players] == [
        (each.strategy, each.wins) for each in old["run"].players
    ]
    assert old["tuning"].strategy.weights == old["tuned_weights"]
    assert old["solution"].strategy.name == "perfect"
    assert old["bot"].name == "cmd:python3 bot.py"
