"""A function is asked each position of a set once, whatever it does."""

import time

import ludolab
import pytest

SET = {"rules": "trouble", "judge": "champion-2", "positions": 6}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_an_exception_or_an_illegal_or_late_answer_is_the_worst_move():
    asked = []

    def model(decision):
        asked.append(decision)
        if len(asked) == 1:
            raise ConnectionError("no credit")
        if len(asked) == 3:
            time.sleep(0.55)
        return "resign" if len(asked) == 2 else decision.moves[0]

    found = ludolab.grade(model, bot_timeout=0.5, out="model.csv", **SET)
    assert (len(asked), found.positions, found.illegal, found.late) == (6, 6, 2, 1)
    assert "ConnectionError: no credit" in found.answers[0].problem
    assert all(answer.loss == answer.worst_loss > 0 for answer in found.answers[:3])
    assert len(found.to_pandas()) == 6


def test_a_batched_function_that_raises_is_not_asked_again():
    asked = []

    def model(batch):
        asked.append(batch)
        raise ConnectionError

    assert ludolab.grade(ludolab.batched(model), **SET).illegal == len(asked) == 6


def test_ctrl_c_in_a_function_keeps_its_answers():
    asked = []

    def model(decision):
        asked.append(decision)
        if len(asked) == 1:
            raise ConnectionError
        if len(asked) == 4:
            raise KeyboardInterrupt
        return decision.moves[0]

    with pytest.raises(KeyboardInterrupt) as raised:
        ludolab.grade(model, **SET)
    found = ludolab.resume(raised.value.kept, [model])
    assert (len(asked), found.positions, found.illegal, found.complete) == (7, 6, 1, True)
