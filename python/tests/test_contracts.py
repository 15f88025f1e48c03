"""What Gymnasium and PettingZoo document, beyond what their own checkers try."""

import copy

import gymnasium
import ludolab
import ludolab.pettingzoo
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from ludolab.gymnasium import LudoEnv, LudoVectorEnv

GYMNASIUM_FORMS = [LudoEnv, lambda **options: LudoVectorEnv(2, **options)]
FIRST_PIECES = np.zeros(4, int)


def openings(env, seed=None):
    return np.array([env.reset(seed=None if episode else seed)[0] for episode in range(8)]).tolist()


@pytest.mark.parametrize("limit", [None, 40])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_form_behaves_as_gymnasiums_own(mode, limit):
    options = {"opponents": ["chaser"], "max_episode_steps": limit}
    ours = gymnasium.make_vec("Ludo-v0", 1, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec("Ludo-v0", 1, "sync", {"autoreset_mode": mode}, **options)
    assert ours.metadata["autoreset_mode"] is mode
    assert data_equivalence(ours.reset(seed=1), theirs.reset(seed=1), exact=True)
    endings = set()
    for step in range(600):
        *results, info = ours.step([step % 4])
        *expected, expected_info = theirs.step(np.array([step % 4]))
        assert data_equivalence(results, expected, exact=True)
        assert data_equivalence({key: info[key] for key in expected_info}, expected_info, exact=True)
        _, _, (terminated,), (truncated,) = results
        endings |= {"terminated"} if terminated else {"truncated"} if truncated else set()
        if (terminated or truncated) and mode is AutoresetMode.DISABLED:
            with pytest.raises(gymnasium.error.ResetNeeded):
                ours.step([0])
            resets = [env.reset(options={"reset_mask": np.array([True])}) for env in (ours, theirs)]
            assert data_equivalence(*resets, exact=True)
    assert endings == ({"terminated", "truncated"} if limit else {"terminated"})


@pytest.mark.parametrize("seed", [None, 9])
def test_a_reset_mask_replaces_only_its_games_and_restarts_their_clocks(seed):
    env = RecordEpisodeStatistics(LudoVectorEnv(4, max_episode_steps=3))
    env.reset(seed=1)
    before = env.step(FIRST_PIECES)[0]
    untouched = copy.deepcopy(env)
    mask = np.array([False, True, False, True])
    seen, info = env.reset(seed=seed, options={"reset_mask": mask})
    dealt = LudoVectorEnv(6).reset(seed=seed or 1)[0]
    assert (seen[mask] == (dealt[:2] if seed else dealt[4:])).all()
    assert (seen[~mask] == before[~mask]).all() and (info["_action_mask"] == mask).all()
    assert (env.step(FIRST_PIECES)[0][~mask] == untouched.step(FIRST_PIECES)[0][~mask]).all()
    assert (env.step(FIRST_PIECES)[3] == ~mask).all()
    assert env.step(FIRST_PIECES)[4]["episode"]["l"].tolist() == [0, 3, 0, 3]


def test_wrong_arguments_are_named():
    for mask in ([True], [1, 0], [False, False]):
        with pytest.raises(ludolab.InputError, match="`reset_mask` must be 2 booleans"):
            LudoVectorEnv(2).reset(options={"reset_mask": np.array(mask)})
    for steps in (0, 2.5, 2**32):
        with pytest.raises(ludolab.InputError, match="`max_episode_steps` must be"):
            LudoVectorEnv(2, max_episode_steps=steps)
    with pytest.raises(ludolab.InputError, match="choose from: NextStep"):
        LudoVectorEnv(2, autoreset_mode="never")
    with pytest.raises(ludolab.InputError, match="from 0 up, not -1"):
        ludolab.pettingzoo.env().reset(seed=-1)


@pytest.mark.parametrize("make", GYMNASIUM_FORMS)
def test_np_random_decides_the_games(make):
    def assigned(seed):
        env = make()
        env.reset(seed=1)
        env.np_random = np.random.default_rng(seed)
        return openings(env)

    assert assigned(5) == assigned(5) != assigned(6)
    unseeded = make()
    assert openings(unseeded) == openings(make(), unseeded.np_random_seed)


def test_copies_made_before_the_first_reset_play_different_games():
    def pettingzoo_openings(env):
        return [(env.reset(), env.last()[0]["observation"].tolist()) for _ in range(20)]

    for env, play in [(LudoVectorEnv(4), openings), (ludolab.pettingzoo.env(), pettingzoo_openings)]:
        assert play(copy.deepcopy(env)) != play(env)


@pytest.mark.parametrize("make", [*GYMNASIUM_FORMS, ludolab.pettingzoo.env])
def test_each_render_mode_does_what_is_documented(make, capsys):
    silent, text, human = (make(render_mode=mode) for mode in (None, "ansi", "human"))

    def check_that_the_board_was_printed():
        frames = text.render()
        assert capsys.readouterr().out == "\n".join([frames] if isinstance(frames, str) else frames) + "\n"

    for env in (silent, text, human):
        started = env.reset(seed=1)
    check_that_the_board_was_printed()
    mask = (started[1] if started else text.last()[0])["action_mask"]
    for env in (silent, text, human):
        env.step(mask.argmax(axis=-1))
    check_that_the_board_was_printed()
    assert human.render() is None
    with pytest.warns(UserWarning, match="render_mode"):
        assert silent.render() is None


@pytest.mark.parametrize("make", [*GYMNASIUM_FORMS, ludolab.pettingzoo.env])
@pytest.mark.parametrize("rules", ["classic", "madn", "pachisi", "sorry"])
def test_a_picture_shows_every_seat_and_changes_with_the_board(make, rules):
    def picture():
        frames = env.render()
        return frames[0] if isinstance(frames, tuple) else frames

    env = make(render_mode="rgb_array", rules=rules)
    started = env.reset(seed=1)
    before = picture()
    assert before.dtype == np.uint8 and before.shape[2] == 3 and before.shape[0] % 16 == 0
    for colour in [(213, 94, 0), (0, 158, 115), (240, 228, 66), (0, 114, 178)]:
        assert (before == colour).all(axis=2).any()
    env.step((started[1] if started else env.last()[0])["action_mask"].argmax(axis=-1))
    assert picture().shape == before.shape and (picture() != before).any()
