"""Runs and tournaments on a Dask cluster, with exactly the result of one machine."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Unpack

from distributed import Client, as_completed

from . import _native, results
from ._options import Count, Options, count, setup_from, table_size, watcher
from ._strategies import StrategyLike, load_all
from ._studies import DEFAULT_TABLE

# Enough that workers finish together, and that little is lost with one of them.
_SHARDS_PER_THREAD = 8
_LEAST_SHARDS = 64
_MAX_SHARDS = 100_000


def _begin(kind: str, *arguments: Any) -> _native.Job:
    job: _native.Job = getattr(_native.Job, kind)(*arguments)
    return job


def _play_shard(index: int, begin: Callable[[], _native.Job], shards: int, threads: int, engine: str) -> str:
    job = begin()
    job.restrict(index, shards)
    job.play(_native.Machine(threads, engine, None))
    return job.forms()[3]


def _spread(
    client: Client, begin: Callable[[], _native.Job], shards: int | None, options: Options
) -> _native.Job:
    whole = begin()
    if shards is None:
        shards = max(_LEAST_SHARDS, _SHARDS_PER_THREAD * sum(client.nthreads().values()))
    elif not 1 <= shards <= _MAX_SHARDS:
        raise _native.InputError(f"`shards` must be from 1 to {_MAX_SHARDS}, not {shards}")
    shards = min(shards, whole.progress()[1])
    # Dask already runs a task on each of a worker's threads.
    threads, engine = options.get("threads", 1), options.get("engine", "auto")
    play = partial(_play_shard, begin=begin, shards=shards, threads=threads, engine=engine)
    futures = client.map(play, range(shards), key="ludo-shard", pure=False)
    try:
        with watcher(options.get("progress", False)) as show:
            for future in as_completed(futures):
                whole.merge(future.result())
                if show:
                    show(*whole.progress())
    finally:
        client.cancel(futures)
    return whole


def run(
    client: Client,
    strategies: Iterable[StrategyLike] = DEFAULT_TABLE,
    games: Count = 1_000_000,
    *,
    shards: int | None = None,
    **options: Unpack[Options],
) -> results.Run:
    """Like `ludolab.run`, as `shards` ranges of games on the client's workers.

    Rules, weights, networks and functions are sent to the workers. Tables and outside bots must be
    at the same paths there. A range whose worker dies is played again by another.
    """
    begin = partial(_begin, "run", setup_from(options), load_all(strategies), count(games))
    return results.Run._from_forms(*_spread(client, begin, shards, options).forms())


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
    arguments = (setup_from(options), load_all(strategies), table_size(players), count(games))
    begin = partial(_begin, "tournament", *arguments)
    return results.Tournament._from_forms(*_spread(client, begin, shards, options).forms())
