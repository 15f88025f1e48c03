"""A real scheduler and two worker processes, on the loopback address."""

import os
import signal
import subprocess
import sys

import ludolab
import ludolab.dask
import pytest
from distributed import Client, LocalCluster

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster():
    """Without nannies, so that a killed worker stays dead."""
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet) as local,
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
