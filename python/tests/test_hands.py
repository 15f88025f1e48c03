"""Hands of moves, six seats and the apps' modes from Python."""

import pickle

import ludolab
import ludolab.gymnasium
import ludolab.pettingzoo
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

with_a_hand = pytest.mark.parametrize("rules", ["banked", "two-dice", "parchis", "parcheesi"])
LAPS = {"base": "six-arms", "capture_before_home": True, "pieces": 2}


def lengths(player, rules):
    return ludolab.run([player, "random"], rules=rules, games=6, seed=1).throws


@with_a_hand
def test_a_function_a_batch_and_an_agent_that_choose_alike_play_the_same_games(rules):
    def function(decision):
        assert decision.legal == [(move.start, move.value) for move in decision.moves]
        return list(max(decision.legal, key=lambda name: name[1]))

    @ludolab.batched
    def batch(decisions):
        assert (decisions.legal == (decisions.values > 0)).all() and decisions.hand[:, 0].all()
        return decisions.values.argmax(axis=1)

    env = ludolab.gymnasium.LudoEnv(["random"], rules=rules)
    agent = env.as_strategy(lambda seen, masks: seen[:, -3 * masks.shape[1] :][:, 2::3])
    assert lengths(function, rules) == lengths(batch, rules) == lengths(agent, rules)


@with_a_hand
def test_a_game_has_the_throws_of_its_run_and_survives_a_pickle_in_mid_hand(rules):
    game, twins = ludolab.Game(2, rules=rules, seed=1), 0
    while not game.over:
        game.step(ludolab.choose("fast", game))
        if not game.dice and twins < 3:
            twins += 1
            assert pickle.loads(pickle.dumps(game.moves)) == game.moves
            assert game.fork(1).legal == ludolab.Game(position=game.position, die=0, rules=rules).legal
            game = pickle.loads(pickle.dumps(game))
    assert twins and game.throws == ludolab.run(["fast"] * 2, rules=rules, games=1, seed=1).mean_throws


@pytest.mark.parametrize("die", [(3, 4), [4, 3], np.array([3, 4]), "3-4", 43])
def test_two_dice_are_a_hand_whose_moves_are_named_by_start_and_value(die):
    game = ludolab.Game(position="y,y,8,53/y,y,y,y", die=die, rules="two-dice")
    assert (game.die, game.dice, game.hand) == (43, [4, 3], [3, 4])
    assert (game.legal, [move.action for move in game.moves]) == ([(8, 3), (53, 3), (8, 4)], [2, 3, 6])
    with pytest.raises(ludolab.InputError, match=r"throw 4-3; the legal moves are \[\[8, 3\], "):
        game.step(8)
    game.step(53)
    assert (game.die, game.dice, game.hand, game.throws) == (0, [], [4], 1)
    assert repr(ludolab.choose("fast", game.position, rules="two-dice")) == "<Move 8 to 12 with the 4>"


def test_decisions_and_batches_keep_their_hand_and_captures_in_a_pickle():
    shown = {}

    def keep(decision):
        shown[type(decision)] = decision
        return decision.legal[0]

    def keep_batch(batch):
        shown[type(batch)] = batch
        return batch.legal.argmax(axis=1)

    ludolab.run([keep, ludolab.batched(keep_batch)], rules=LAPS | {"dice": 2}, games=2, seed=1)
    for original in shown.values():
        twin = pickle.loads(pickle.dumps(original))
        assert np.any(twin.hand) and np.shape(twin.captures)[-1] == 2
        for field in (name for name in dir(original) if not name.startswith("_")):
            assert np.array_equal(getattr(twin, field), getattr(original, field)), field

    restore, (arrays, _) = shown[ludolab.Batch].__reduce__()
    of_the_release = restore(arrays)
    assert of_the_release.values.shape == of_the_release.legal.shape and not of_the_release.hand.any()


@pytest.mark.parametrize("jumps", [[[4, 14]], ((4, 14),), {(4, 14)}, np.array([[4, 14]])])
def test_jumps_are_any_pairs(jumps):
    for options in [{"settings": {"jumps": jumps}}, {"rules": {"base": "indian", "jumps": jumps}}]:
        assert ludolab.Game(position="y,y,y,1/y,y,y,y", die=3, **options).moves[0].end == 14


def test_jumps_are_swept():
    grid = ludolab.sweep(["fast", "random"], {"jumps": [[], [(4, 14), (20, 2)]]}, games=4, seed=1)
    assert [cell.values["jumps"] for cell in grid.cells] == [[], [[4, 14], [20, 2]]]


@pytest.mark.parametrize("players", [5, 6])
def test_results_have_every_seat(ludo, players):
    found = ludolab.run(["fast"], players=players, rules="six-arms", games=12, seed=1, per_game=True)
    assert found.to_dict() == ludo(f"run fast --players {players} --rules six-arms --games 12 --seed 1")
    assert len(found.to_pandas()) == len(found.by_throwing_order) == players
    assert len(ludolab.chances("fast", ludolab.Game(players, rules="six-arms"), games=6)) == players
    with pytest.raises(ludolab.InputError, match="six-arms"):
        ludolab.Game(players)


def test_a_replay_is_stepped_through_by_its_names():
    replay = ludolab.replay(["fast", "random"], rules="parcheesi", seed=1, seating="fixed")
    game = ludolab.Game(2, rules="parcheesi", seed=1)
    for line in replay.throws():
        if "from" in line:
            while not game.legal:
                game.step()
            assert sorted(map(list, game.legal)) == sorted(line["legal"])
            game.step([line["from"], line["value"]])
    assert game.over and replay.moves()["chosen"].any()


@pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo advises against its own way of giving masks.
@pytest.mark.parametrize(("rules", "players"), [("parchis", 3), ("parcheesi", 4), ("banked", 2), (LAPS, 6)])
def test_the_environments_pass_their_libraries_checks(rules, players):
    api_test(ludolab.pettingzoo.env(players, rules=rules, features=["gain"]), num_cycles=200)
    opponents = ["random"] * (players - 1)
    env = ludolab.gymnasium.LudoEnv(opponents, rules=rules, features=ludolab.FEATURES)
    check_env(env, skip_render_check=True)
    twin = pickle.loads(pickle.dumps(env))
    assert np.array_equal(env.step(0)[0], twin.step(0)[0])


def test_a_hand_is_advised_on_without_a_throw():
    advice = ludolab.advise("y,y,8,30/y,y,y,y hand=20", rules="parchis", judge="fast", games=10)
    assert sorted((move.start, move.end) for move in advice.moves) == [(8, 28), (30, 50)]
