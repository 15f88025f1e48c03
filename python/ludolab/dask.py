"""Runs, sweeps and tournaments on a Dask cluster, with exactly the result of one machine."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, Unpack

from distributed import Client, Reschedule, as_completed, get_worker

from . import _native, results
from ._options import Count, Options, TableOptions, count, seats_from, setup_from, table_size, watcher
from ._strategies import StrategyLike, load_all, load_table
from ._studies import Vary, judge_of_luck, sweep_arguments
from ._warnings import RulesWarning, warn

# Enough that workers finish together, and that little is lost with one of them.
_SHARDS_PER_THREAD = 8
_LEAST_SHARDS = 64
_MAX_SHARDS = 100_000

# Held on a worker while a range with a Python function is played.
_FUNCTIONS_LOCK = threading.Lock()
_GLANCE_SECONDS = 0.05


def _begin(kind: str, *arguments: Any) -> _native.Job:
    job: _native.Job = getattr(_native.Job, kind)(*arguments)
    return job


def _stop_if_cancelled() -> None:
    """Dask never interrupts a task: it only marks it, when it is cancelled or its client has gone."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    if task is None or task.state == "cancelled":
        # Unlike an error, this does no harm if the scheduler has just asked for the task again.
        raise Reschedule


@contextmanager
def _sole_use_of_functions() -> Iterator[None]:
    while not _FUNCTIONS_LOCK.acquire(timeout=_GLANCE_SECONDS):
        _stop_if_cancelled()
    try:
        yield
    finally:
        _FUNCTIONS_LOCK.release()


def _play_shard(
    index: int, begin: Callable[[], _native.Job], shards: int, threads: int, engine: str, *, alone: bool
) -> str:
    job = begin()
    job.restrict(index, shards)
    with _sole_use_of_functions() if alone else nullcontext():
        job.play(_native.Machine(threads, engine, None, _stop_if_cancelled))
    return job.forms()[3]


def _spread(
    client: Client,
    begin: Callable[[], _native.Job],
    seated: Sequence[_native.Strategy],
    shards: int | None,
    options: Options,
) -> _native.Job:
    if client.asynchronous:
        raise _native.InputError("this client is asynchronous; give one made without `asynchronous=True`")
    whole = begin()
    for note in whole.notes:
        warn(note, RulesWarning)
    if shards is None:
        shards = max(_LEAST_SHARDS, _SHARDS_PER_THREAD * sum(client.nthreads().values()))
    elif not 1 <= shards <= _MAX_SHARDS:
        raise _native.InputError(f"`shards` must be from 1 to {_MAX_SHARDS}, not {shards}")
    shards = min(shards, whole.progress()[1])
    # Dask already runs a task on each of a worker's threads.
    threads = options.get("threads", 1)
    engine = options.get("engine", "auto")
    alone = threads == 1 and any(strategy._is_python for strategy in seated)
    play = partial(_play_shard, begin=begin, shards=shards, threads=threads, engine=engine, alone=alone)
    futures = client.map(play, range(shards), key="ludo-shard", pure=False)
    try:
        with watcher(options.get("progress", False)) as show:
            for future in as_completed(futures, loop=client.loop):
                whole.merge(future.result())
                if show:
                    show(*whole.progress())
    finally:
        client.cancel(futures)
    return whole


def run(
    client: Client,
    strategies: Iterable[StrategyLike] | None = None,
    games: Count = 1_000_000,
    *,
    shards: int | None = None,
    subtract_luck: bool = False,
    judge: StrategyLike | None = None,
    **options: Unpack[TableOptions],
) -> results.Run:
    """Like `ludolab.run`, as `shards` ranges of games on the client's workers.

    Rules, weights, networks, functions and what `solve` made are sent to the workers. Table files and
    outside bots must be at the same paths there. A range whose worker dies is played again by another.
    Ctrl-C, or an error, stops the workers too.
    """
    seated = load_table(strategies)
    setup = setup_from(options, TableOptions)
    judged_by = judge_of_luck(subtract_luck, judge)
    begin = partial(_begin, "run", setup, seated, seats_from(options), count(games), judged_by)
    return results.Run._from_forms(*_spread(client, begin, seated, shards, options).forms())


def sweep(
    client: Client,
    strategies: Iterable[StrategyLike],
    vary: Vary,
    games: Count = 100_000,
    *,
    shards: int | None = None,
    **options: Unpack[TableOptions],
) -> results.Sweep:
    """Like `ludolab.sweep`, spread as `run` is. The workers too need any rules files that it varies."""
    seated = load_all(strategies)
    begin = partial(_begin, "sweep", *sweep_arguments(seated, vary, games, options))
    return results.Sweep._from_forms(*_spread(client, begin, seated, shards, options).forms())


def tournament(
    client: Client,
    strategies: Iterable[StrategyLike] = (),
    *,
    players: int = 4,
    games: Count = 96_000,
    shards: int | None = None,
    **options: Unpack[Options],
) -> results.Tournament:
    """Like `ludolab.tournament`, spread as `run` is."""
    pool = load_all(strategies)
    begin = partial(_begin, "tournament", setup_from(options), pool, table_size(players), count(games))
    return results.Tournament._from_forms(*_spread(client, begin, pool, shards, options).forms())
