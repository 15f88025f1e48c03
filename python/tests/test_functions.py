"""Python functions as strategies."""

import traceback

import ludolab
import numpy as np
import pytest


def leader(decision):
    return max(decision.legal)


def leader_by_features(decision):
    return max(decision.moves, key=lambda move: move.features["progress"])


def leaders(batch):
    mine = batch.pieces[np.arange(len(batch)), batch.seat]
    assert (batch.features[..., ludolab.FEATURES.index("gain")] == (batch.ends - mine) * batch.legal).all()
    return np.where(batch.legal, mine, -2).argmax(axis=1)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("strategy", [leader, leader_by_features, ludolab.batched(leaders)])
def test_a_function_plays_the_same_games_as_the_weights_that_it_copies(strategy, threads):
    theirs = ludolab.run(["fast", "chaser", "random"], games=600, seed=1)
    mine = ludolab.run([strategy, "chaser", "random"], games=600, seed=1, threads=threads)
    assert [player.wins for player in mine.players] == [player.wins for player in theirs.players]
    assert mine.throws == theirs.throws


class Mine(Exception):
    pass


def fails_on_four(decision):
    if np.any(decision.die == 4):
        raise Mine("a four")
    return leaders(decision) if isinstance(decision, ludolab.Batch) else leader(decision)


@pytest.mark.parametrize("strategy", [fails_on_four, ludolab.batched(fails_on_four)])
def test_its_exception_arrives_with_its_traceback_and_the_position(strategy):
    with pytest.raises(Mine, match="a four") as caught:
        ludolab.compare(strategy, "random", seed=1)
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "fails_on_four"
    (note,) = caught.value.__notes__
    assert "throw 4" in note
    assert len(ludolab.Game(position=note.split("`")[1], die=4).legal) > 1


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda decision: 99, "returned 99 in game .* legal moves"),
        (lambda decision: None, "returned None"),
        (ludolab.batched(lambda batch: [9] * len(batch)), "chose piece 9 in game"),
        (ludolab.batched(lambda batch: batch.legal), "integers, a piece for each"),
    ],
)
def test_a_wrong_answer_is_explained(strategy, message):
    with pytest.raises(ludolab.LudoError, match=message):
        ludolab.run([strategy, "random"], games=100, seed=1)
