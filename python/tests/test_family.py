"""Pachisi and Sorry! from Python."""

import pickle

import ludolab
import ludolab.gymnasium
import ludolab.pettingzoo
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

in_both_games = pytest.mark.parametrize("rules", ["pachisi", "sorry"])


def lengths(player, rules):
    return ludolab.run([player, "random"], rules=rules, games=24, seed=1).throws


@in_both_games
def test_a_function_a_batch_and_an_agent_that_choose_alike_play_the_same_games(rules):
    gain = ludolab.features(rules=rules).index("gain")

    def function(decision):
        return max(decision.moves, key=lambda move: move.features["gain"])

    @ludolab.batched
    def batch(decisions):
        return np.where(decisions.legal, decisions.features[:, :, gain], -999).argmax(axis=1)

    assert lengths(function, rules) == lengths(batch, rules)
    env = ludolab.gymnasium.LudoEnv(["random"], rules=rules)
    first = env.as_strategy(lambda seen, masks: masks.argmax(axis=1))
    assert lengths(first, rules) == lengths(lambda decision: 0, rules)


@in_both_games
def test_a_game_has_the_draws_of_its_run_and_survives_a_pickle(rules):
    game = ludolab.Game(4, rules=rules, seed=1)
    while not game.over:
        game.step(ludolab.choose("champion", game))
        if game.throws == 50:
            assert pickle.loads(pickle.dumps(game.moves)) == game.moves
            game = pickle.loads(pickle.dumps(game))
    assert game.throws == ludolab.run(["champion"] * 4, rules=rules, games=1, seed=1).mean_throws


def test_a_card_has_choices_with_legs_and_advice():
    options = {"rules": "sorry", "settings": {"pieces": 1}}
    game = ludolab.Game(position="57/40", die=11, **options)
    assert (game.legal, [move.legs for move in game.moves]) == ([0, 1], [[(0, 57, 10), (1, 40, 27)], []])
    assert ludolab.advise(game).moves[0].text == "pass"
    assert repr(ludolab.choose("fast", "y/40", "sorry", **options)) == "<Move enters on 10>"
    assert ludolab.chances("fast", "64/y", games=400, **options)[0] > 0.8
    with pytest.raises(ludolab.InputError, match="a card is one of"):
        ludolab.Game(die=6, **options)


@in_both_games
def test_luck_and_data_sets(rules):
    luck = ludolab.luck(rules=rules, players=2, strongest=f"tuned-{rules}", games=48, seed=1)
    assert (luck.field, luck.strongest) == ("capture-then-lead", f"tuned-{rules}")
    moves = ludolab.replay(["fast", "random"], rules=rules, seed=1).moves()
    assert moves["chosen"].sum() == (moves["choice"] == 0).sum() > 0


@pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo advises against its own way of giving masks.
@in_both_games
def test_the_environments_pass_their_libraries_checks(rules):
    api_test(ludolab.pettingzoo.env(4, rules=rules, features=["gain", "waits"]), num_cycles=300)
    env = ludolab.gymnasium.LudoEnv(rules=rules, features=ludolab.features(rules=rules))
    check_env(env, skip_render_check=True)
    twin = pickle.loads(pickle.dumps(env))
    assert np.array_equal(env.step(0)[0], twin.step(0)[0])
    with pytest.raises(ludolab.InputError, match="no feature `forms_pair`"):
        ludolab.gymnasium.LudoEnv(rules=rules, features=["forms_pair"])


def test_results_name_sides_and_partners():
    players = ludolab.run(rules="pachisi", games=24, seed=1).players
    assert (players[1].side, players[1].partner) == (1, "avoid-danger-zone")
