"""What a Dask worker does for `ludolab.dask`. Each of its calls has a name, by which its ranges are known."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress

from distributed import Reschedule, get_worker

from . import _native
from ._options import instruction_set

# Held while a range with a Python function is played.
_FUNCTIONS_LOCK = threading.Lock()
_GLANCE_SECONDS = 0.05

_halted_calls: set[str] = set()
_calls_under_way: dict[_native.Machine, str] = {}


class _Halted(Exception):
    """The client wants the games so far."""


def halt(call: str) -> None:
    _halted_calls.add(call)


def pace(call: str) -> float:
    """The games that this worker plays each second, as far as it knows."""
    return sum(machine.pace or 0 for machine, its_call in _calls_under_way.copy().items() if its_call == call)


def _stop_if_unwanted(call: str) -> None:
    """Dask never interrupts a task: it only marks it, when it is cancelled or its client has gone."""
    if call in _halted_calls:
        raise _Halted
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    if task is None or task.state == "cancelled":
        # Unlike an error, this does no harm if the scheduler has just asked for the task again.
        raise Reschedule


@contextmanager
def _sole_use_of_functions(call: str) -> Iterator[None]:
    while not _FUNCTIONS_LOCK.acquire(timeout=_GLANCE_SECONDS):
        _stop_if_unwanted(call)
    try:
        yield
    finally:
        _FUNCTIONS_LOCK.release()


def play(
    games: tuple[int, int],
    call: str,
    record: str,
    strategies: Sequence[_native.Strategy],
    threads: int,
    engine: str,
    instructions: str | None,
    alone: bool,
) -> str | None:
    """The record of a range of games, or of as many as were played before the call was halted."""
    if call in _halted_calls:
        return None
    task = _native.Task.of_games(record, strategies, *games)
    machine = _native.Machine(threads, engine, None, lambda: _stop_if_unwanted(call))
    _calls_under_way[machine] = call
    try:
        with (
            suppress(_Halted),
            instruction_set(instructions),
            _sole_use_of_functions(call) if alone else nullcontext(),
        ):
            task.play(machine)
    finally:
        del _calls_under_way[machine]
    return task.record()
