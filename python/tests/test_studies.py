"""The module gives the program's results, and behaves as a Python library should."""

import dataclasses
import doctest
import json
import os
import pickle
import signal
import threading

import ludolab
import pandas
import pytest

TWO = {"rules": "trouble", "settings": {"pieces": 2}}
TWO_FLAGS = "--rules trouble --set pieces=2"

CASES = {
    "compare aggressive chaser --seed 1 --margin 7 --no-worse": lambda: ludolab.compare(
        "aggressive", "chaser", seed=1, margin=7, no_worse=True
    ),
    "run chaser random --games 50_000 --seed 1": lambda: ludolab.run(
        ["chaser", "random"], games=50_000, seed=1
    ),
    "run --games 1e3 --seed 2 --places --seating fixed --first 1 --set enter_on=[1,6] --set home=slots": (
        lambda: ludolab.run(
            games=1e3,
            seed=2,
            places=True,
            seating="fixed",
            first=1,
            settings={"enter_on": (1, 6), "home": "slots"},
        )
    ),
    "compare fast aggressive --players 3 --seed 1": lambda: ludolab.compare(
        "fast", "aggressive", players=3, seed=1
    ),
    "tournament --games 240 --seed 1": lambda: ludolab.tournament(games=240, seed=1),
    "tune chaser --fix captures --against fast --against random --games 200k --seed 1": lambda: ludolab.tune(
        "chaser", fix="captures", against=["fast", "random"], games="200k", seed=1
    ),
    f"tune --plain 2 --players 2 --games 20k --seed 1 {TWO_FLAGS}": lambda: ludolab.tune(
        plain=2, players=2, games="20k", seed=1, **TWO
    ),
    f"solve best fast {TWO_FLAGS}": lambda: ludolab.solve("best", "fast", **TWO),
    "luck --players 3 --games 120 --seed 1": lambda: ludolab.luck(players=3, games=120, seed=1),
}


def without_none(value):
    if isinstance(value, dict):
        return {key: without_none(item) for key, item in value.items() if item is not None}
    return [without_none(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("line", CASES)
def test_each_function_gives_the_programs_result(ludo, tmp_path, line):
    result, printed = CASES[line](), ludo(line)
    assert result.to_dict() == printed
    assert without_none(dataclasses.asdict(result)) == without_none(printed)
    assert str(result) == ludo(line, parsed=False).stdout
    assert len(result.to_pandas()) >= 1

    result.save(tmp_path / "mine.csv")
    assert ludo("report mine.json")["page"] == "mine.html"


def test_results_go_into_pandas_and_pickles():
    result = ludolab.run([ludolab.strategy("chaser", name="=1+1"), "random"], games=100, seed=1)
    for frame in (result.to_pandas(), pandas.DataFrame(result.players)):
        assert list(frame.strategy) == ["=1+1", "random"]
        assert frame.wins.sum() == 100
    assert pickle.loads(pickle.dumps(result)) == result


def test_what_is_tuned_or_solved_plays_and_saves(ludo, tmp_path):
    for made in (ludolab.tune(games=70_000, players=2, seed=1, **TWO), ludolab.solve(**TWO)):
        made.strategy.save(tmp_path / "made")
        wins = ludolab.run([made.strategy, "random"], games=2000, seed=1, **TWO).players[0].wins
        assert wins > 1000
        assert ludo(f"run ./made random --games 2000 --seed 1 {TWO_FLAGS}")["players"][0]["wins"] == wins


def test_saving_never_replaces_an_input_or_a_file_that_was_not_named(tmp_path):
    mine, game = tmp_path / "mine.toml", tmp_path / "game.toml"
    mine.write_text("[weights]\nprogress = 1\n")
    game.write_text('base = "trouble"\npieces = 2\n')
    tuned = ludolab.tune(mine, rules=game, players=2, games=70_000, seed=1)
    (tmp_path / "link.csv").symlink_to(mine)
    (tmp_path / "notes.json").write_text("{}")
    for save, name in [
        (tuned.strategy.save, "game.toml"),
        (tuned.save, "link.csv"),
        (tuned.save, "notes.csv"),
    ]:
        with pytest.raises(ludolab.InputError, match="is an input|would also replace"):
            save(tmp_path / name)
    tuned.strategy.save(mine)
    assert ludolab.strategy(mine).weights == tuned.strategy.weights


def test_what_could_change_a_conclusion_is_said():
    found = ludolab.compare("chaser", "fast", max_throws=20, seed=2**64 - 1)
    assert (found.verdict, found.seed_text) == ("inconclusive", "18446744073709551615")
    assert "limit of 20 throws" in found.caveats[0]
    with pytest.warns(ludolab.RulesWarning, match="no square is safe") as caught:
        ludolab.run(games=24, settings={"safe": "repel"})
    assert caught[0].filename == __file__


def test_weights_are_a_strategy_and_namesakes_are_told_apart():
    fast, slow = {"progress": 1}, {"progress": -1}
    result = ludolab.run([fast, slow, fast], games=500, seed=1)
    assert [player.strategy for player in result.players] == ["weights", "weights 2", "weights"]
    assert result.players[0].wins == ludolab.run(["fast", slow, "fast"], games=500, seed=1).players[0].wins


def test_errors_have_the_programs_messages(ludo):
    for line, call in {
        "run chasr random": lambda: ludolab.run(["chasr", "random"]),
        "run chaser": lambda: ludolab.run(["chaser"]),
        "run --set pieces=9": lambda: ludolab.run(settings={"pieces": 9}),
    }.items():
        with pytest.raises(ValueError) as caught:
            call()
        assert ludo(line, parsed=False).stderr == f"error: {caught.value}\n"
    with pytest.raises(ludolab.InputError, match="from 1 to 1e12, not 0; try `games` set to 1M$"):
        ludolab.run(games=0)
    for call in (
        lambda: ludolab.run("chaser"),
        lambda: ludolab.run(games=-1),
        lambda: ludolab.luck(players=-1),
    ):
        with pytest.raises(ludolab.InputError):
            call()
    with pytest.raises(TypeError, match="'sead'"):
        ludolab.run(sead=1)


def test_an_argument_that_is_none_has_the_programs_default(ludo):
    found = ludolab.compare("chaser", "random", against=None, players=None, margin=None, games=None, seed=1)
    assert found.to_dict() == ludo("compare chaser random --seed 1")
    assert ludolab.solve(second="fast", **TWO).to_dict() == ludo(f"solve best fast {TWO_FLAGS}")


@pytest.mark.parametrize(
    ("call", "phrase"),
    [
        (lambda: ludolab.run(games="--places"), "`games`: `--places` is not a count"),
        (lambda: ludolab.run(seating="round"), "`seating`"),
        (lambda: ludolab.weaken("fast", 40), "`target`: write a percentage"),
        (lambda: ludolab.tune(against=[]), "`against` is empty"),
        (lambda: ludolab.tune(judge="champion"), "`discover`"),
        (lambda: ludolab.train(any_rules=True, edition=1), "edition 1 plays one rule set"),
        (lambda: ludolab.sweep(["fast"], {"rules": ["madn"]}, rules="madn"), "`rules` would be ignored"),
    ],
)
def test_a_refusal_names_the_keyword_and_not_the_flag(call, phrase):
    with pytest.raises(ludolab.InputError, match=phrase):
        call()


def test_progress_ends_at_the_total(capsys):
    seen = []
    ludolab.run(games=1000, progress=lambda done, total: seen.append((done, total)))
    assert seen[-1] == (1000, 1000)
    ludolab.run(games=1000, progress=True)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("call", [ludolab.run, ludolab.tournament, ludolab.tune, ludolab.luck])
def test_a_long_call_lets_other_threads_run_and_obeys_ctrl_c(call):
    began = threading.Event()

    def interrupt():
        began.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        call(games=1e9, progress=lambda *_: began.set())


def test_a_game_is_the_one_that_the_program_replays(ludo):
    lines = ludo("replay fast chaser random --rules danish --seed 3 --game 7 --json", parsed=False).stdout
    game = ludolab.Game(3, rules="danish", seed=3, game=7)
    for throw in map(json.loads, lines.splitlines()):
        assert (game.seat, game.die, sorted(game.legal)) == (throw["seat"], throw["die"], throw["legal"])
        game.step(throw["from"])
        assert game.pieces == throw["pieces"]
    assert (game.over, game.winner, game.legal) == (True, throw["seat"], [])


def finished(game):
    while not game.over:
        game.step(max(game.moves, key=lambda move: move.end, default=None))
    return game.position, game.throws


def test_copies_and_pickles_go_on_alike_and_forks_do_not():
    game = ludolab.Game(position="y,3,9,20/y,y,0,5 turn=1", die=6, seed=1)
    with pytest.raises(ludolab.InputError, match=r"4 is not a legal move.*\[-?\d"):
        game.step(4)
    game.step(5)
    others, fork = [game.copy(), pickle.loads(pickle.dumps(game))], game.fork(2)
    assert (fork.position, fork.die) == (game.position, game.die)
    assert [finished(other) for other in others] == [finished(game)] * 2
    assert finished(fork)[0] != game.position


def test_the_examples_in_docstrings_run():
    for module in (ludolab, ludolab._game):
        failed, tried = doctest.testmod(module)
        assert (failed, tried > 0) == (0, True)


def test_luck_is_subtracted_on_request_and_the_result_says_so():
    small = {"rules": "trouble", "seed": 1}
    plain = ludolab.run(["tuned", "random"], 200, **small)
    less_luck = ludolab.run(["tuned", "random"], 200, subtract_luck=True, **small)
    assert (plain.luck_subtracted, less_luck.luck_subtracted.judge) == (None, "champion")
    before, after = plain.players[0], less_luck.players[0]
    assert after.wins == before.wins
    assert after.ci_high - after.ci_low < (before.ci_high - before.ci_low) / 2
    compared = ludolab.compare("tuned", "random", players=2, subtract_luck=True, **small)
    assert compared.verdict == "better"
    assert "Dice luck was subtracted" in compared.caveats[0]
    with pytest.raises(ludolab.InputError, match="subtract_luck=True"):
        ludolab.run(judge="champion")
