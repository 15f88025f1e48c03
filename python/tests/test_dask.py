"""A real scheduler and workers, on the loopback address."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import ludolab
import ludolab.dask
import pytest
from distributed import Client, LocalCluster
from waiting import wait_until

QUIET = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cluster():
    """Without nannies, so that a killed worker stays dead."""
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=QUIET) as local,
        Client(local) as client,
    ):
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        workers = [subprocess.Popen([*worker, *LOOPBACK, "--no-nanny", "--nthreads", "1"]) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            yield client, workers
        finally:
            for process in workers:
                process.kill()
                process.wait()


def test_a_sweep_is_the_local_one(cluster):
    asked = (["chaser", "random"], {"captures": range(3), "players": "2..4"}, 101)
    spread = ludolab.dask.sweep(cluster[0], *asked, shards=7, seed=1)
    assert spread == ludolab.sweep(*asked, seed=1) and spread.best is not None


def test_luck_is_subtracted_as_it_is_locally(cluster):
    asked = {"games": 30, "rules": "trouble", "seed": 1, "subtract_luck": True}
    spread = ludolab.dask.run(cluster[0], ["fast", "random"], shards=3, **asked)
    assert spread == ludolab.run(["fast", "random"], **asked) and spread.luck_subtracted is not None


def test_the_result_is_the_local_one_even_when_a_worker_is_killed(cluster):
    client, (victim, survivor) = cluster
    table, killed_at = ["champion", "chaser", {"captures": 1}], []

    def kill_once(done, total):
        if not killed_at and done > total / 8:
            os.kill(victim.pid, signal.SIGKILL)
            killed_at.append(done / total)

    spread = ludolab.dask.run(client, table, games=20_011, seed=1, progress=kill_once)
    assert killed_at[0] < 0.5 and victim.wait() == -signal.SIGKILL and survivor.poll() is None
    assert spread == ludolab.run(table, games=20_011, seed=1)


def test_a_tournament_with_a_python_function_and_its_errors(cluster):
    client, _ = cluster
    pool, options = ["fast", lambda decision: min(decision.legal)], {"games": 101, "seed": 1, "rules": "madn"}
    assert ludolab.dask.tournament(client, pool, shards=7, **options) == ludolab.tournament(pool, **options)
    with pytest.raises(ZeroDivisionError):
        ludolab.dask.run(client, ["fast", lambda decision: 1 // 0], games=10)
    with pytest.raises(ludolab.LudoError, match="returned 99"):
        ludolab.dask.run(client, ["fast", lambda decision: 99], games=10)


@pytest.fixture
def threaded():
    """One worker of three threads in this process, and a client that is not the default one."""
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": QUIET}
    with (
        LocalCluster(n_workers=1, threads_per_worker=3, processes=False, protocol="tcp", **options) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


def busy_threads(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())


@pytest.mark.parametrize("strategy", ["champion", lambda decision: decision.legal[0]])
def test_ctrl_c_stops_the_workers(cluster, strategy):
    client, _ = cluster

    def interrupt():
        wait_until(lambda: busy_threads(client) == 2)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        ludolab.dask.run(client, [strategy, "random"], games=1e12, seed=1)
    wait_until(lambda: busy_threads(client) == 0)
    assert ludolab.dask.run(client, games=100, seed=1, shards=2) == ludolab.run(games=100, seed=1)


def test_a_function_is_never_called_twice_at_once_on_a_worker(threaded, tmp_path):
    def exclusive(batch):
        (tmp_path / "busy").mkdir()
        time.sleep(0.001)
        (tmp_path / "busy").rmdir()
        return batch.legal.argmax(axis=1)

    table = [ludolab.batched(exclusive), "random"]
    assert ludolab.dask.run(threaded, table, games=12, seed=1, shards=6) == ludolab.run(
        table, games=12, seed=1
    )


def test_a_strategy_solved_on_the_spot_travels(threaded):
    rules = {"rules": "trouble", "settings": {"pieces": 2}}
    table = [ludolab.solve(residual=1e-2, **rules).strategy, "random"]
    spread = ludolab.dask.run(threaded, table, games=200, seed=1, shards=3, **rules)
    assert spread == ludolab.run(table, games=200, seed=1, **rules)


def test_games_in_mid_range_are_kept_and_the_work_goes_on_to_the_same_result(threaded, ludo):
    # A range must last well beyond the time that it takes the client to notice the end of the first.
    asked = {"strategies": ["champion", "fast"], "games": 60_000, "seed": 1, "rules": "trouble"}

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="make the same call with out=") as raised:
        ludolab.dask.run(threaded, **asked, shards=5, progress=interrupt)
    kept = raised.value.kept
    played = json.loads(kept.read_text())["work"]["tally"]["games"]
    assert 12_000 < played < 60_000
    whole = ludolab.run(**asked)
    assert ludo(f"resume {kept} --out other.csv") == whole.to_dict()
    seen = []
    out = kept.with_suffix(".csv")
    assert ludolab.dask.run(threaded, **asked, out=out, progress=lambda done, _: seen.append(done)) == whole
    assert seen[0] > played and ludolab.resume(kept) == whole


def test_long_ranges_are_forecast(threaded, monkeypatch):
    def interrupt(note):
        raise KeyboardInterrupt(note)

    monkeypatch.setattr(ludolab.dask, "tell", interrupt)
    with pytest.raises(KeyboardInterrupt, match="will take about") as raised:
        ludolab.dask.run(threaded, ["champion", "fast"], games=1e12, seed=1)
    assert json.loads(raised.value.kept.read_text())["work"]["tally"]["games"] > 0


def test_workers_with_different_programs_are_not_mixed(threaded):
    def write_bot(pick):
        example = Path(__file__).parents[2] / "examples/bots/bot.py"
        # A worker may be starting the bot, and must not find the file empty.
        Path("next.py").write_text(example.read_text().replace("top = max", f"top = {pick}"))
        os.replace("next.py", "bot.py")

    write_bot("max")
    table = [f"cmd:{sys.executable} -S bot.py", "random"]
    with pytest.raises((ludolab.InputError, ludolab.LudoError), match=r"not the same program|was edited"):
        ludolab.dask.run(threaded, table, games=200, seed=1, shards=20, progress=lambda *_: write_bot("min"))
