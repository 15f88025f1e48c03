"""What the program says of rankings, starts and players, Python says too."""

import ludolab
import pytest


def test_the_seats_of_one_strategy_count_as_one():
    assert ludolab.run(["random", "chaser"], players=4, games=2400, seed=1).ahead == "chaser"


def test_a_sweep_across_fair_shares_is_ranked_by_rating():
    found = ludolab.sweep(["chaser", "random"], {"players": [2, 4]}, 2400, seed=1)
    ratings = [cell.rating.value for cell in found.cells]
    assert (found.ranked_by, found.best.cell) == ("rating", ratings.index(max(ratings)))


def test_a_start_that_is_not_beaten_is_the_result():
    found = ludolab.tune("tuned", against="textbook", games=70_000, seed=1)
    assert found.change.start_kept and found.win_rate == found.change.before.value
    assert found.strategy.weights == ludolab.strategy("tuned").weights


def test_a_target_out_of_reach_makes_no_strategy_and_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ludolab.InputError, match="only from about"):
        ludolab.weaken("tuned", 0.9, rules="trouble", players=2, games=9600, seed=1)
    assert not list(tmp_path.iterdir())


def test_notes_name_the_edition_and_the_rules_that_a_strategy_was_tuned_for():
    found = ludolab.run(["version = 1\nbase = 'champion'", "tuned"], 24, rules="indian", seed=1)
    assert "plays as champion-1" in found.notes[0] and "tuned for classic" in found.notes[1]


def test_a_name_with_two_meanings_is_refused_unless_it_is_a_default(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("random", "classic", "champion"):
        (tmp_path / name).write_text("base = 'fast'")
    with pytest.raises(ludolab.InputError, match="builtin:random"):
        ludolab.run(["random", "chaser"], 24)
    assert ludolab.compare("fast", "chaser", games=24).against == "random"
    assert ludolab.advise("y,y,8,30/y,y,y,10", 6).rollouts is None


def test_an_instruction_set_is_checked():
    with pytest.raises(ludolab.InputError, match="unknown instruction set"):
        ludolab.run(games=24, instruction_set="abacus")
