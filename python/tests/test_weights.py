"""Weights as optimisers give them."""

import pickle

import ludolab
import numpy as np
import pytest


@pytest.mark.parametrize(
    ("given", "kept", "said"),
    [
        ({"captures": 1.23456, "progress": -0.5}, {"captures": 1.235, "progress": -0.5}, "three decimals$"),
        ({"captures": np.float32(1 / 3)}, {"captures": 0.333}, "were rounded"),
        ({"captures": 2.0, "progress": 1e-12}, {"captures": 2.0}, "makes `progress` 0"),
        ({"captures": -4e-5, "progress": 1e-5}, {"captures": -1.0, "progress": 0.25}, "scaled up"),
        ({"captures": 5e-324}, {"captures": 1.0}, "scaled up"),
    ],
)
def test_fine_weights_are_rounded_with_a_warning_at_the_callers_line(given, kept, said):
    with pytest.warns(ludolab.RoundingWarning, match=said) as caught:
        assert ludolab.strategy(given).weights == kept
        ludolab.run([given, "random"], games=2, seed=1)
    assert [warning.filename for warning in caught] == [__file__] * 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (0.001, 0.001),
        (0.1 + 0.2, 0.3),
        (np.float32(0.1), 0.1),
        (np.array(0.1, np.float16), 0.1),
        (np.int8(3), 3),
    ],
)
def test_weights_that_fit_are_left_alone(given, kept):
    assert ludolab.strategy({"captures": given}).weights == {"captures": kept}


@pytest.mark.parametrize("weight", [1000.5, float("nan"), np.float32("inf")])
def test_weights_out_of_range_are_still_refused(weight):
    with pytest.raises(ludolab.InputError, match="`captures`: a weight must be a number from -1000 to 1000"):
        ludolab.strategy({"captures": weight, "progress": 1e-5})


CAREFUL = """
base = "chaser"
prefer = ["finishes"]
[params]
half = 26
[weights]
"threats_after * (progress > half)" = -8
"""


def test_formulas_play_alike_from_a_file_a_string_and_a_dict(tmp_path):
    (tmp_path / "careful.toml").write_text(CAREFUL)
    term = "threats_after * (progress > half)"
    as_dict = {"base": "chaser", "prefer": ["finishes"], "params": {"half": 26}, "weights": {term: -8}}

    def wins(source):
        return ludolab.run([source, "random"], games=2000, seed=1, engine="lanes").players[0].wins

    copy = pickle.loads(pickle.dumps(ludolab.strategy(as_dict)))
    assert (copy.weights[term], copy.params, copy.prefer) == (-8, {"half": 26}, ["finishes"])
    assert len({wins(source) for source in [tmp_path / "careful.toml", CAREFUL, as_dict, copy]}) == 1
    assert (
        wins(f"{tmp_path}/careful.toml:half=5") == wins({"base": copy, "params": {"half": 5}}) != wins(copy)
    )
    assert wins({"enters and lead < 0": 1}) != wins({"enters": 1})
    with pytest.raises(ludolab.InputError, match="at character 12.*did you mean `lead`"):
        ludolab.strategy({"enters and leed < 0": 1})


def test_a_param_is_tuned():
    found = ludolab.tune(CAREFUL, only="half", params={"half": (-1, 60)}, players=2, games=200_000, seed=1)
    assert found.strategy.params == found.params and found.params["half"] < 45
    assert found.strategy.weights == ludolab.strategy(CAREFUL).weights
