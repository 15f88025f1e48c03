"""Playing and reviewing games, and both ends of the bot protocol."""

import shlex
import sys

import ludolab
import pytest

SMALL = {"rules": "trouble", "settings": {"pieces": 2}}


def test_a_game_that_is_played_is_reviewed_alike_from_its_log_and_by_the_program(ludo, tmp_path):
    told = []
    log, page = tmp_path / "game.csv", tmp_path / "game.html"
    played = ludolab.play(["fast"], seed=3, out=log, tell=told.append, ask=lambda _: "1", **SMALL)
    assert sum(player.wins for player in played.players) == 1 and any("You throw" in text for text in told)
    assert ludolab.review(log, out=page, **SMALL) == played
    assert played.to_dict() == ludo(f"review {log} --rules trouble --set pieces=2")
    assert "The chances over time" in page.read_text()
    with pytest.raises(ludolab.InputError, match=r"line \d+"):
        ludolab.review(log, rules="madn")


def test_an_interrupted_game_keeps_its_log(tmp_path):
    answers = iter("11")

    def ask(_):
        if answer := next(answers, None):
            return answer
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ludolab.play(seed=1, out=tmp_path / "game.csv", tell=len, ask=ask)
    review = ludolab.review(tmp_path / "game.csv")
    assert (review.unfinished, review.players[0].choices) == (1, 2)


def test_a_strategy_is_served_as_a_bot_and_told_from_another():
    command = "cmd:" + shlex.join([sys.executable, "-c", "import ludolab; ludolab.bot('chaser')"])
    checks = ludolab.check_bot(command, same_as="chaser", **SMALL)
    assert [check.problem for check in checks] == [None] * 3
    assert "position" in ludolab.check_bot(command, same_as="fast", **SMALL)[-1].problem
