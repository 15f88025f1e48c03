"""Runs, sweeps and tournaments on a Dask cluster, with exactly the result of one machine."""

import itertools
import os
import time
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Unpack

from distributed import Client, Future, as_completed, wait

from . import _dask_worker, _native, results
from ._options import Count, Options, TableOptions, count, seats_from, setup_from, table_size, tell, watcher
from ._sitting import Out, keeping, ways_to_resume
from ._strategies import StrategyLike, load_all, load_table
from ._studies import Vary, judge_of_luck, sweep_arguments
from ._warnings import RulesWarning, SavingWarning, warn

# Enough that workers finish together, and that little is lost with one of them.
_SHARDS_PER_THREAD = 8
_LEAST_SHARDS = 64
_MAX_SHARDS = 100_000

_GLANCE_SECONDS = 0.02
_SAVE_SECONDS = 1
# When the workers are first asked their pace. They are asked again at growing intervals.
_FIRST_PACE_SECONDS = 2.5
# How long they have to hand over their games when the work is cut short.
_HAND_OVER_SECONDS = 5


def _begin(kind: str, *arguments: object) -> _native.Job:
    job: _native.Job = getattr(_native.Job, kind)(*arguments)
    return job


def _ranges(missing: Sequence[tuple[int, int]], shards: int) -> list[tuple[int, int]]:
    """The missing games in about as many ranges as `shards`."""
    total = sum(end - start for start, end in missing)
    ranges: list[tuple[int, int]] = []
    for start, end in missing:
        parts = min(end - start, -(-shards * (end - start) // total))
        ranges += itertools.pairwise(start + (end - start) * part // parts for part in range(parts + 1))
    return ranges


def _ways_to_go_on(kept: _native.Kept) -> str:
    again = f"make the same call with out={os.fspath(kept.out)!r}"
    return f"{again}\nOr on this machine alone: {ways_to_resume(kept)}"


class _Gathering:
    """Takes in the workers' games. `call` is the name by which they know this work."""

    def __init__(
        self, client: Client, sitting: _native.Sitting, call: str, futures: Iterable["Future[str | None]"]
    ) -> None:
        self.client, self.sitting, self.call = client, sitting, call
        self.pending = set(futures)

    def _merge(self, future: "Future[str | None]") -> None:
        record = future.result()
        self.pending.remove(future)
        if record:
            self.sitting.job.merge(record)

    def _forecast(self, pace_of_merging: float) -> None:
        """Long ranges tell their pace before they end."""
        paces = self.client.run(_dask_worker.pace, self.call, on_error="ignore").values()
        if forecast := self.sitting.forecast(max(sum(paces), pace_of_merging)):
            tell(forecast)

    def to_the_end(self, show: Callable[[int, int], object] | None) -> None:
        job = self.sitting.job
        ended = as_completed(self.pending, loop=self.client.loop)
        began, before = time.monotonic(), job.progress()[0]
        save_due, pace_due = 0.0, _FIRST_PACE_SECONDS
        while self.pending:
            for future in ended.next_batch(block=False):
                self._merge(future)
                if show:
                    show(*job.progress())
            seconds = time.monotonic() - began
            if self.pending and seconds >= save_due:
                # One that fails is made up for by the next.
                self.sitting.save()
                save_due = seconds + _SAVE_SECONDS
            if seconds >= pace_due:
                self._forecast((job.progress()[0] - before) / seconds)
                pace_due *= 1.5
            time.sleep(_GLANCE_SECONDS)

    def what_there_is(self) -> None:
        """Has the workers stop in mid-range. A worker that fails or is late loses only its own games."""
        with suppress(Exception, KeyboardInterrupt):
            self.client.run(_dask_worker.halt, self.call, on_error="ignore")
            with self.client.as_current():
                wait(self.pending, timeout=_HAND_OVER_SECONDS)
        for future in [future for future in self.pending if future.status == "finished"]:
            with suppress(Exception):
                self._merge(future)


def _spread(
    client: Client,
    begin: Callable[[], _native.Job],
    seated: Sequence[_native.Strategy],
    shards: int | None,
    out: Out,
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
    # Dask already runs a task on each of a worker's threads.
    threads = options.get("threads", 1)
    engine = options.get("engine", "auto")
    alone = threads == 1 and any(strategy._is_python for strategy in seated)
    call = uuid.uuid4().hex
    play = partial(
        _dask_worker.play,
        call=call,
        begin=begin,
        threads=threads,
        engine=engine,
        instructions=options.get("instruction_set"),
        alone=alone,
    )
    sitting = _native.Sitting(whole, out)
    with keeping(sitting, _ways_to_go_on):
        sitting.take_up(_native.Machine(1, "auto", None))
        futures = client.map(play, _ranges(whole.missing(), shards), key="ludo-shard", pure=False)
        gathering = _Gathering(client, sitting, call, futures)
        try:
            with watcher(options.get("progress", False)) as show:
                gathering.to_the_end(show)
        except BaseException:
            gathering.what_there_is()
            raise
        finally:
            client.cancel(futures)
        unsaved = sitting.save()
    if unsaved:
        warn(unsaved, SavingWarning)
    return whole


def run(
    client: Client,
    strategies: Iterable[StrategyLike] | None = None,
    games: Count = 1_000_000,
    *,
    shards: int | None = None,
    subtract_luck: bool = False,
    judge: StrategyLike | None = None,
    out: Out = None,
    **options: Unpack[TableOptions],
) -> results.Run:
    """Like `ludolab.run`, as `shards` ranges of games on the client's workers.

    Rules, weights, networks, functions and what `solve` made are sent to the workers. Table files and
    outside bots must be at the same paths there. A range whose worker dies is played again by another.
    Ctrl-C, or an error, stops the workers too, and the games so far are kept: the same call goes on from
    them, given their file as `out`.
    """
    seated = load_table(strategies)
    setup = setup_from(options, TableOptions, out)
    judged_by = judge_of_luck(subtract_luck, judge)
    begin = partial(_begin, "run", setup, seated, seats_from(options), count(games), judged_by)
    return results.Run._from_forms(*_spread(client, begin, seated, shards, out, options).forms())


def sweep(
    client: Client,
    strategies: Iterable[StrategyLike],
    vary: Vary,
    games: Count = 100_000,
    *,
    shards: int | None = None,
    out: Out = None,
    **options: Unpack[TableOptions],
) -> results.Sweep:
    """Like `ludolab.sweep`, spread as `run` is. The workers too need any rules files that it varies."""
    seated = load_all(strategies)
    begin = partial(_begin, "sweep", *sweep_arguments(seated, vary, games, out, options))
    return results.Sweep._from_forms(*_spread(client, begin, seated, shards, out, options).forms())


def tournament(
    client: Client,
    strategies: Iterable[StrategyLike] = (),
    *,
    players: int = 4,
    games: Count = 96_000,
    shards: int | None = None,
    out: Out = None,
    **options: Unpack[Options],
) -> results.Tournament:
    """Like `ludolab.tournament`, spread as `run` is."""
    pool = load_all(strategies)
    begin = partial(
        _begin, "tournament", setup_from(options, out=out), pool, table_size(players), count(games)
    )
    return results.Tournament._from_forms(*_spread(client, begin, pool, shards, out, options).forms())
