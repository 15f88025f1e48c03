"""Work that is cut short is kept, and goes on to the same result."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import ludolab
import pytest
from waiting import wait_until

ROOT = Path(__file__).parents[2]
SMALL = {"rules": "trouble", "settings": {"pieces": 2}, "threads": 1}
SEEDED = {**SMALL, "seed": 1}
SCALAR = {**SEEDED, "engine": "scalar"}

CALLS = {
    "run": lambda **more: ludolab.run(["fast", "random"], 100_000, **SCALAR, **more),
    "sweep": lambda **more: ludolab.sweep(["fast", "random"], {"players": [2, 3]}, 30_000, **SCALAR, **more),
    "compare": lambda **more: ludolab.compare("fast", "chaser", margin=1e-3, games=30_000, **SCALAR, **more),
    "tournament": lambda **more: ludolab.tournament(["fast", "chaser"], games=9600, **SCALAR, **more),
    "tune": lambda **more: ludolab.tune(games=70_000, players=2, **SCALAR, **more),
    "tune-plain": lambda **more: ludolab.tune(plain=2, games=70_000, players=2, **SCALAR, **more),
    "luck": lambda **more: ludolab.luck(games=480, players=2, strongest="champion", **SEEDED, **more),
    "grade": lambda **more: ludolab.grade("fast", games=240, **SEEDED, **more),
    "solve": lambda **more: ludolab.solve(**SMALL, **more),
    "weaken": lambda **more: ludolab.weaken("tuned", 0.3, games=24_000, **SCALAR, **more),
    "train": lambda **more: ludolab.train(players=2, games=160, **SEEDED, **more),
}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ctrl_c(done, total):
    if done:
        raise KeyboardInterrupt


@pytest.mark.parametrize("kind", CALLS)
def test_every_kind_of_work_is_kept_and_ends_as_it_would_have(kind):
    whole = CALLS[kind]()
    assert not os.listdir()
    with pytest.raises(KeyboardInterrupt) as raised:
        CALLS[kind](progress=ctrl_c)
    kept = raised.value.kept
    assert f"ludolab.resume('{kept}')" in str(raised.value) and f"ludo resume {kept}" in str(raised.value)
    assert ludolab.resume(kept, threads=1) == whole


def test_the_program_finishes_it_too_with_its_rows(ludo):
    with pytest.raises(KeyboardInterrupt) as raised:
        CALLS["run"](progress=ctrl_c, per_game="rows.csv")
    assert ludo(f"resume {raised.value.kept}") == CALLS["run"](per_game="whole.csv").to_dict()
    assert Path("rows.csv").read_text() == Path("whole.csv").read_text()


def test_with_out_the_same_call_goes_on_with_its_seed_and_all_its_rows(capsys):
    asked = {
        "strategies": ["fast", "random"],
        "games": 100_000,
        "engine": "scalar",
        "per_game": True,
        **SMALL,
    }
    with pytest.raises(KeyboardInterrupt, match=r"r\.json"):
        ludolab.run(**asked, out="r.csv", progress=ctrl_c)
    found = ludolab.run(**asked, out="r.csv")
    assert "Going on from r.json" in capsys.readouterr().err and sorted(os.listdir()) == ["r.csv", "r.json"]
    whole = ludolab.run(**asked, seed=found.seed)
    assert found == whole and found.per_game["throws"].tolist() == whole.per_game["throws"].tolist()


def function(pick, fails_at=None):
    def mine(decision):
        if decision.game == fails_at:
            raise ZeroDivisionError
        return pick(decision.legal)

    return mine


def test_a_function_that_failed_goes_on_once_it_is_mended_but_another_does_not():
    with pytest.raises(ZeroDivisionError) as raised:
        ludolab.run([function(max, fails_at=150), "random"], 200, **SEEDED)
    kept = raised.value.kept
    assert f"ludolab.resume('{kept}', [mine])" in raised.value.__notes__[-1]
    with pytest.raises(ludolab.InputError, match="`mine`; give it"):
        ludolab.resume(kept)
    with pytest.raises(ludolab.InputError, match="has changed"):
        ludolab.resume(kept, [function(min)])
    assert ludolab.resume(kept, [function(max)]) == ludolab.run([function(max), "random"], 200, **SEEDED)


def test_a_bot_that_failed_goes_on_only_if_it_is_allowed_to():
    table = [f"cmd:{sys.executable} -S {ROOT / 'tests/faulty_bot.py'} crash 150", "random"]
    with pytest.raises(ludolab.LudoError, match="allow_commands=True") as raised:
        ludolab.run(table, 200, **SEEDED)
    Path("cured").touch()
    with pytest.raises(ludolab.InputError, match="allow_commands"):
        ludolab.resume(raised.value.kept)
    assert ludolab.resume(raised.value.kept, allow_commands=True) == ludolab.run(table, 200, **SEEDED)


def test_ctrl_c_before_work_is_taken_up_leaves_its_record_alone():
    with pytest.raises(ZeroDivisionError):
        ludolab.run([function(max, fails_at=150), "random"], 200, out="r.csv", **SEEDED)
    record = Path("r.json").read_text()

    def mine(decision):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match=r"kept in r\.json"):
        ludolab.run([mine, "random"], 200, out="r.csv", **SEEDED)
    assert Path("r.json").read_text() == record


def test_work_that_is_refused_leaves_nothing():
    with pytest.raises(ludolab.InputError):
        ludolab.weaken("fast", 0.99, games=2400, **SEEDED)
    assert not os.listdir()


def test_a_result_is_returned_even_if_its_file_cannot_be_written():
    def block(*_):
        if Path("r.csv").is_file():
            Path("r.csv").chmod(0o444)

    with pytest.warns(ludolab.SavingWarning, match="r-2.csv"):
        found = CALLS["run"](out="r.csv", progress=block)
    assert ludolab.resume("r-2.json") == found


def python(code):
    return subprocess.Popen([sys.executable, "-c", f"import ludolab, time; {code}"], stderr=subprocess.PIPE)


def test_slow_work_says_how_long_it_will_take():
    with python("ludolab.run([lambda d: time.sleep(0.01) or d.legal[0], 'random'])") as child:
        said = child.stderr.readline().decode()
        child.kill()
    assert "will take" in said and "lower `games`" in said


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, check=False).stdout.strip()
    return bool(state) and not state.startswith(b"Z")


def test_a_bot_ends_with_a_python_that_is_ended_by_a_signal():
    bot = f"cmd:{sys.executable} -S {ROOT / 'tests/faulty_bot.py'} hang"
    with python(f"ludolab.run([{bot!r}, 'random'])") as child:
        wait_until(Path("hanging").exists)
        child.send_signal(signal.SIGTERM)
    wait_until(lambda: not any(map(is_running, Path("pids").read_text().split())))
