"""A policy that was trained in an environment plays as a strategy."""

import pickle

import ludolab
import ludolab.pettingzoo
import numpy as np
import pytest
from ludolab.gymnasium import LudoEnv, LudoVectorEnv

FEATURES = ["captures", "lead", "risk_after"]
RULES = {"rules": "danish", "settings": {"pieces": 3}}


def careless(seen, masks):
    """It depends on all that it sees, and is often illegal."""
    return (np.abs(seen) * 1000).astype(int).sum(axis=1) % 4


def test_a_policy_sees_and_does_as_a_strategy_just_what_it_did_in_its_environment():
    env = LudoEnv(["chaser", "fast"], features=FEATURES, **RULES)
    in_training, in_play = [], []
    seen, info = env.reset(seed=1)
    for _ in range(6):
        over = False
        while not over:
            in_training.append((seen.tobytes(), info["action_mask"].tobytes()))
            seen, _, over, _, info = env.step(careless(seen[None], None)[0])
        seen, info = env.reset()

    def watched(seen, masks):
        in_play.extend((row.tobytes(), mask.tobytes()) for row, mask in zip(seen, masks, strict=True))
        return careless(seen, masks)

    ludolab.run([env.as_strategy(watched), "chaser", "fast"], 6, seed=1, **RULES)
    assert sorted(in_play) == sorted(in_training)


def test_every_environment_has_the_same_scales_and_makes_a_strategy_that_pickles():
    environments = [
        LudoEnv(features=FEATURES),
        LudoVectorEnv(2, features=FEATURES),
        ludolab.pettingzoo.env(features=FEATURES),
    ]
    throws = set()
    for env in environments:
        assert env.feature_scales == pytest.approx([1 / 4, 1 / 104, 1 / 104])
        agent = pickle.loads(pickle.dumps(env.as_strategy(careless)))
        throws.add(ludolab.run([agent, "random"], 12, players=4, seed=1).mean_throws)
    assert len(throws) == 1


def test_scores_are_masked_and_a_model_is_given_masks_if_it_takes_them():
    class Model:
        def predict(self, seen, deterministic=False, action_masks=None):
            assert deterministic
            return 3 - action_masks[:, ::-1].argmax(axis=1), None

    env = LudoEnv(["random"])
    last = [
        env.as_strategy(Model()),
        env.as_strategy(lambda seen, masks: np.tile(np.arange(4.0), (len(seen), 1))),
    ]
    throws = {
        ludolab.run([each, "random"], 12, seed=1).mean_throws for each in [*last, lambda it: it.moves[-1]]
    }
    assert len(throws) == 1


def test_a_policy_at_another_table_or_with_a_wrong_answer_is_told_why():
    env = LudoEnv(["random"])
    with pytest.raises(ludolab.InputError, match="as many players and pieces"):
        ludolab.run([env.as_strategy(careless), "random"], 2, players=3)
    with pytest.raises(ludolab.LudoError, match="whole actions, or scores"):
        ludolab.run([env.as_strategy(lambda seen, masks: 0), "random"], 2)
